"""The server's page, on several phones in a real headless Chromium."""

import re

import attrs
import pytest
import segno
from playwright.sync_api import expect

from war_engine import (
    PRESETS,
    Rules,
    describe,
    explain_result,
    finish,
    new_game,
    play,
    standings,
    view,
)
from war_engine.live import LiveGame

from hosting import bad_network
from pages import seed_of_an_early_war
from phones import AT_BATTLE, NAMES, button, dealt, shoot
from support import game

pytestmark = pytest.mark.browser


def cards(page, part):
    """Return the words and cards that each seat shows in a picture, after its name."""
    seats = page.locator(f"{part} .picture > svg > g").all()
    return [" ".join(seat.locator("text").all_text_contents()[1:]) for seat in seats]


def test_three_and_a_spectator_play_into_a_rematch_on_a_bad_network_and_a_killed_server(
    server, phone
):
    start = new_game(2, rules=Rules(players=3, deck="2S 2H 3S 3H 9S 9H KS KH AS", face_down=1))
    end, names = finish(start), NAMES[:3]
    assert end.wars
    with bad_network(server) as network:
        game_id, links = dealt(server, start, address=network.address)
        *players, watcher = pages = [*map(phone, [*links[:3], links[0].partition("&")[0]])]
        for battle, (_, events) in enumerate(play(start), 1):
            awaited = server.secret(game_id).to_flip
            for seat in awaited:
                button(players[seat], "Flip").tap()
                if battle == 3 and seat == awaited[0]:
                    server.__exit__()
                    expect(watcher.get_by_role("alert")).to_contain_text("Offline")
                    server.__enter__()
            # Each player tapped once, so a tap that was lost or doubled would show here.
            verdict = next(e for e in events if type(e).__name__ in ("Captured", "WarDeclared"))
            for page in pages:
                page.wait_for_function(AT_BATTLE, arg=battle + 1)
                expect(page.locator("#story")).to_contain_text(describe(verdict, names))
            assert all(cards(page, "#last") == cards(watcher, "#last") for page in pages)
            assert server.secret(game_id).snapshot.version % 100 == (
                battle == end.rounds + end.wars
            )
        assert server.secret(game_id).state == end
        ranked = [f"{s.place}. {names[s.seat]}{s.cards}" for s in standings(view(end), end.rules)]
        result = explain_result(view(end), end.rules, names)
        for page in pages:
            expect(page.get_by_role("status")).to_have_text(" ".join(result))
            expect(page.locator("#standings li")).to_have_text(ranked)
        assert watcher.get_by_role("button").count() == 0
        button(players[2], "Rematch").tap()
        for page in pages:
            expect(page.locator("#story")).to_have_text(f"Last game: {result[0]}")
        button(players[1], "Flip").tap()
        expect(watcher.locator("#awaited")).to_have_text("Waiting for Ada, Zoë")
        expect(players[0].locator("#awaited")).to_have_text("Waiting for you, Zoë")
        assert server.secret(game_id).battle == battle + 2
    moves = {fate for fate, path in network.log if path.endswith("/flips")}
    assert moves >= {"drop", "lose reply", "delay", "repeat"}
    assert not [path for _, path in network.log if links[0].rpartition("=")[2] in path]


def test_the_host_deals_hands_out_links_finds_them_again_and_flips_for_others(server, phone):
    host = phone(server.address)
    host.get_by_label("Players").fill("Ada")
    button(host, "Deal").tap()
    expect(host.get_by_role("alert")).to_have_text("Type 2 to 8 names, one on each line.")
    host.get_by_label("Players").fill("Ada\n" + "B" * 41)
    button(host, "Deal").tap()
    expect(host.get_by_role("alert")).to_contain_text("at most 40 characters")
    host.get_by_label("Players").fill("Sam\n sam")
    button(host, "Deal").tap()
    expect(host.get_by_role("alert")).to_have_text(
        "Sorry: the names 'Sam' and 'sam' look the same."
    )
    host.get_by_label("Players").fill(" Ada\n\nBen\nZoë\n")
    host.get_by_role("combobox", name="Rules").select_option("life_and_death")
    shoot(host, "lobby")
    button(host, "Deal").dblclick()
    expect(host.locator("#links a")).to_have_text(["Ada", "Ben", "Zoë", "Watch"])
    expect(host.get_by_text("work only on this computer")).to_be_visible()
    shoot(host, "links")
    ((game_id,),) = server.sql("SELECT id FROM games")
    assert server.secret(game_id).state.rules == attrs.evolve(
        PRESETS["life_and_death"], players=3, max_rounds=100, at_limit="most_cards"
    )
    links = [link.get_attribute("href") for link in host.locator("#links a").all()]
    codes = [code.get_attribute("src") for code in host.locator("#links img").all()]
    assert codes == [segno.make_qr(link).svg_data_uri(scale=4, light="#fff") for link in links]
    ben, watcher = phone(links[1]), phone(links[3])
    expect(ben.locator("#who")).to_have_text("You are Ben")
    expect(watcher.locator("#who")).to_have_text("You are watching")
    host.goto(server.address)
    host.get_by_role("link", name="Ada, Ben, Zoë").tap()
    expect(host).to_have_url(f"{links[3]}&key={server.host_key(game_id)}")
    expect(host.locator("#links a").first).to_have_attribute("href", links[0])
    button(host, "Flip for Zoë").tap()
    expect(ben.locator("#awaited")).to_have_text("Waiting for Ada, you")
    shoot(host, "host")
    button(host, "Flip for all").tap()
    ben.wait_for_function(AT_BATTLE, arg=2)


def test_the_deciding_cards_stay_when_a_quick_player_has_flipped_again(server, phone):
    game_id, links = dealt(server, new_game(7))
    ada, ben = map(phone, links[:2])
    button(ada, "Flip").tap()
    expect(ben.locator("#awaited")).to_have_text("Waiting for you")
    assert cards(ben, "#now") == ["7 ♦ 26 cards", "26 cards"]
    button(ben, "Flip").tap()
    button(ada, "Flip").tap()
    expect(ben.locator("#now")).to_contain_text("♣")
    assert (cards(ben, "#last"), cards(ben, "#now")) == (
        ["7 ♦", "K ♠ +2"],
        ["9 ♣ 25 cards", "27 cards"],
    )
    assert (
        ben.inner_text("#story")
        == "Ben takes 2 cards. The highest card wins: a king beats a seven."
    )
    assert server.secret(game_id).to_flip == (1,)


def test_a_double_tap_that_decides_a_battle_plays_no_card_of_the_next(server, phone):
    game_id, links = dealt(server, new_game(7))
    server.rig(game_id, LiveGame(new_game(7)).flip(0, battle=1).game)
    ben = phone(links[1])
    expect(button(ben, "Flip")).to_be_enabled()
    # The second tap comes the moment that the next battle is drawn.
    ben.evaluate("""() => {
        const [wait, flip] = [setTimeout, document.querySelector("#flip")];
        self.setTimeout = (job, time) => wait(job, time === 500 ? 3000 : time); // Slow machines.
        const observer = new MutationObserver(() => flip.click());
        observer.observe(document.querySelector("#story"), {childList: true});
        flip.click();
    }""")
    ben.wait_for_function(AT_BATTLE, arg=2)
    expect(button(ben, "Flip")).to_be_enabled()
    assert (server.secret(game_id).battle, server.secret(game_id).to_flip) == (2, (0, 1))


def test_a_tap_made_offline_survives_a_reload(server, phone):
    with bad_network(server) as network:
        network.fate = lambda method, path: "drop" if path.endswith("/flips") else ""
        game_id, links = dealt(server, new_game(7), address=network.address)
        ada = phone(links[0])
        place = button(ada, "Flip").bounding_box()
        button(ada, "Flip").tap()
        expect(ada.get_by_role("alert")).to_contain_text("Offline")
        assert button(ada, "Flip").bounding_box() == place  # Or a tap in progress would miss it.
        ada.reload()
        expect(button(ada, "Flip")).to_be_disabled()
        assert server.secret(game_id).to_flip == (0, 1)
        network.fate = lambda *_: ""
        expect(ada.locator("#awaited")).to_have_text("Waiting for Ben")
        expect(ada.get_by_role("alert")).to_be_hidden()


def test_a_locked_phone_catches_up_and_learns_who_won_and_so_does_a_silent_stream(server, phone):
    game_id, links = dealt(server, game("9 8", "2 3"))
    ada, host = phone(links[0]), links[2].rpartition("=")[2]
    lock = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange", {bubbles: true}));
    }"""
    expect(button(ada, "Flip")).to_be_enabled()
    ada.evaluate(lock, True)
    for battle, route in enumerate(["steps", "steps", "rematches"], 1):
        assert server.call("POST", f"/games/{game_id}/{route}", {"battle": battle}, host)[0] == 200
    ada.evaluate(lock, False)
    expect(ada.locator("#story")).to_have_text("Last game: Ada wins with 4 cards.")
    server.rig(game_id, server.secret(game_id).flip(0, battle=4).game)  # No stream hears of this.
    expect(ada.locator("#awaited")).to_have_text("Waiting for Ben")


def test_resigning_needs_a_confirmation(server, phone):
    game_id, links = dealt(server, new_game(7, rules=Rules(players=3)))
    ada, ben = map(phone, links[:2])
    ada.once("dialog", lambda dialog: dialog.dismiss())
    button(ada, "Resign").tap()
    button(ada, "Flip").tap()
    expect(ben.locator("#awaited")).to_have_text("Waiting for you, Zoë")
    assert server.secret(game_id).leaving == ()
    ada.once("dialog", lambda dialog: dialog.accept())
    button(ada, "Resign").tap()
    expect(ada.locator("#who")).to_have_text("You are Ada (left)")
    expect(ben.locator("#story")).to_contain_text("Ada resigned.")
    expect(button(ada, "Resign")).to_be_disabled()


def test_a_bad_link_says_what_is_wrong_with_it(server, phone):
    _, (link, *_) = dealt(server, new_game(7))
    for bad, cause in [
        (link[:-1], "this key is not one of this game's"),
        (link.replace("game=", "game=0"), "there is no such game"),
        (link.replace("&", "&amp;"), "part of it is missing or changed"),
        (link.partition("key=")[0] + "key=", "part of it is missing or changed"),
        (link + "ë", "part of it is missing or changed"),
        (server.address + "#game=../presets", "part of it is missing or changed"),
    ]:
        page = phone(bad)
        expect(page.get_by_role("alert")).to_contain_text(f"This link does not work: {cause}.")
        assert page.get_by_role("button").count() == 0


def test_names_stay_text(server, phone):
    names = ["<img src=x onerror=alert(1)>", "</text><b>&amp;\"'"]
    host = phone(server.address)
    host.get_by_label("Players").fill("\n".join(names))
    button(host, "Deal").tap()
    button(host, f"Flip for {names[0]}").tap()
    button(host, f"Flip for {names[1]}").tap()
    expect(host.locator("#story")).to_contain_text(re.compile("|".join(map(re.escape, names))))
    expect(host.locator("#links a")).to_have_text([*names, "Watch"])
    assert host.locator("#now svg > g").last.locator("text").first.text_content() == names[1]
    assert (host.locator("img").count(), host.locator("#table b").count()) == (3, 2)
    host.goto(server.address)
    expect(host.locator("#hosted a")).to_have_text(", ".join(names))


# Lists each text of these parts that is not whole, uncovered, in the window and large enough.
UNREADABLE = """parts => [...document.querySelectorAll(parts)].filter(element => {
    const range = document.createRange();
    range.selectNodeContents(element);
    const isDrawn = element.matches("text");
    const {left, right, top, bottom} = (isDrawn ? element : range).getBoundingClientRect();
    const owner = element.closest(".picture > svg > g")?.firstElementChild ?? element;
    const box = owner.getBoundingClientRect();
    const {a, b} = element.getScreenCTM?.() ?? {a: 1, b: 0};
    const size = parseFloat(getComputedStyle(element).fontSize) * Math.hypot(a, b);
    const isOnTop = y => {
        const found = document.elementFromPoint((left + right) / 2, y);
        return element.contains(found) || (isDrawn && found?.matches("text"));
    };
    const isUnscrolled = isDrawn || element.scrollHeight <= element.clientHeight + 1;
    return !(size >= 10 && isUnscrolled && left >= box.left - 2 && right <= box.right + 2
        && isOnTop(top + 4) && isOnTop(bottom - 4));
}).map(element => element.textContent).concat(
    document.documentElement.scrollWidth > innerWidth ? ["the page is too wide"] : [])"""


@pytest.mark.parametrize("players", range(2, 9))
def test_every_preset_can_be_read_on_a_small_phone(server, phone, players):
    game_id, links = dealt(server, new_game(0, rules=Rules(players=players)))
    page, live, found = phone(links[0]), server.secret(game_id), []
    expect(button(page, "Flip")).to_be_enabled()

    def look(live, name, parts):
        server.rig(game_id, live)
        page.evaluate("dispatchEvent(new Event('online'))")
        page.wait_for_function(AT_BATTLE, arg=live.battle)
        found.extend(
            (name, text) for text in page.evaluate(UNREADABLE, f"#who, #story:not(:empty), {parts}")
        )
        shoot(page, f"{players}-{name}")

    for name, preset in PRESETS.items():
        rules = attrs.evolve(preset, players=players, max_rounds=300)
        start = new_game(seed_of_an_early_war(name, players), rules=rules)
        live = live.restart(start, battle=live.battle)
        look(live, f"{name}-start", "text, #introduction, #progress, #flip")
        for battle in range(3):
            live = live.flip_all(battle=live.battle).game if live.to_flip else live
            if len(live.to_flip) > 1 and battle:
                live = live.flip(live.to_flip[-1], battle=live.battle).game
            if live.to_flip:
                look(live, f"{name}-{battle}", "text, #awaited, #flip")
        *_, before, _ = [start, *(state for state, _ in play(start))]
        live = live.restart(before, battle=live.battle)
        live = live.flip_all(battle=live.battle).game
        look(live, f"{name}-end", "#last text, #result, #standings li, #rematch")
    assert found == []
    page.evaluate("document.querySelector('#last .picture svg').style.width = '150px'")
    assert page.evaluate(UNREADABLE, "#last text")  # The sweep does notice small print.
