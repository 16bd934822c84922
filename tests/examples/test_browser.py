"""The browser example, in a real headless Chromium."""

import os
import re
import shutil

import attrs
import pytest
from playwright.sync_api import expect, sync_playwright

from war_engine import PRESETS, finish, loads, new_game

from support import ROOT, after, serving

pytestmark = pytest.mark.browser
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    give_up = pytest.fail if os.environ.get("WAR_REQUIRE_BROWSER") else pytest.skip
    if not chromium:
        give_up("chromium is not on the PATH")
    if not (ROOT / "docs/examples/browser/runtime/pyodide").exists():
        give_up("Pyodide is missing: run python docs/examples/browser/serve.py --build-only")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])


@pytest.fixture(scope="module")
def address(browser):
    with serving("browser/serve.py") as address:
        yield address


@pytest.fixture
def visit(browser, address):
    context = browser.new_context(viewport={"width": 360, "height": 700})
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))

    def visit(query):
        page.goto(address + query)
        expect(page.locator("#banner")).not_to_be_empty()
        return page

    visit.context = context
    yield visit
    context.close()
    assert errors == []


def press(page, key, times, score):
    for _ in range(times):
        page.keyboard.press(key)
    expect(page.locator("#score")).to_have_text(score)


def stored(page):
    return loads(page.evaluate("JSON.parse(localStorage.war).save"))


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_seed_7_ends_as_it_does_in_cpython(visit):
    page = visit("?seed=7")
    press(page, "Space", 484 + 29, "484 rounds, 29 wars")
    expect(page.locator("#banner")).to_have_text("Player 1 wins with all the cards.")
    assert stored(page) == finish(new_game(7))
    expect(page.locator("#odds")).to_have_attribute("aria-label", re.compile("Player 1 100%"))


def test_a_reload_in_mid_war_resumes(visit):
    page = visit("?seed=7")
    press(page, "Space", 5, "5 rounds, 0 wars")
    page.reload()
    expect(page.locator("#banner")).to_have_text("War!")
    expect(page.locator(".card .rank")).to_have_text(["Q", "Q"])
    page.get_by_role("button", name="Battle").click()
    expect(page.locator("#story")).to_contain_text("Player 2 takes 10 cards.")
    expect(page.locator(".card")).to_have_count(10)
    assert stored(page) == after(6, new_game(7))
    assert fits(page)


def test_a_bad_seed_gets_a_message_and_costs_no_game(visit):
    press(visit("?seed=7"), "b", 3, "3 rounds, 0 wars")
    page = visit("?seed=<b>x</b>")
    expect(page.get_by_role("alert")).to_contain_text("seed must be a whole number, not '<b>x</b>'")
    expect(visit(f"?seed={2**64}").get_by_role("alert")).to_contain_text("from 0 to 18,446,")
    expect(visit("").locator("#score")).to_have_text("3 rounds, 0 wars")


def test_running_on_undo_and_the_odds(visit):
    page = visit("?seed=7")
    label = re.compile(r"Player 1 [1-9]\d%, Player 2 [1-9]\d%")
    expect(page.locator("#odds")).to_have_attribute("aria-label", label)
    page.keyboard.press("r")
    expect(page.locator("#score")).to_have_text(re.compile("^([3-9]|..) rounds"))
    page.get_by_role("button", name="Pause").click()
    expect(page.get_by_role("button", name="Run on")).to_be_visible()
    paused = stored(page)
    page.wait_for_timeout(1000)
    assert stored(page) == paused
    press(page, "u", 40, "0 rounds, 0 wars")
    assert stored(page) == new_game(7)


def test_chosen_rules_and_players_are_in_the_shared_link(visit):
    visit.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page = visit("")
    page.get_by_label("Rules").select_option("drunkard")
    page.get_by_label("Players").select_option("8")
    expect(page.locator(".seat")).to_have_count(8)
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("alert")).to_contain_text("Link copied")
    link, start = page.evaluate("navigator.clipboard.readText()"), stored(page)
    assert start.rules == attrs.evolve(PRESETS["drunkard"], players=8)
    assert fits(page)
    page.evaluate("localStorage.clear()")
    page = visit(link[link.index("?") :])
    page.keyboard.press("f")
    expect(page.locator("#banner")).to_have_class("over")
    assert stored(page) == finish(start)


def test_a_damaged_stored_game_is_dealt_again(visit):
    page = visit("?seed=7")
    page.evaluate("localStorage.war = JSON.stringify({link: location.search, save: '{'})")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("dealt again, since the save is cut short")
    assert stored(page) == new_game(7)


def test_a_missing_wheel_gets_a_message(visit):
    visit.context.route("**/attrs-*.whl", lambda route: route.fulfill(status=404))
    expect(visit("").get_by_role("alert")).to_contain_text(re.compile("attrs-.* did not load"))
