"""A real headless Chromium, and the browser example to point it at."""

import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from support import ROOT

expect.set_options(timeout=60_000)

# The odds load a second Python and keep a core busy, so they go unanswered unless a test asks.
NO_ODDS = """{
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (request, ports) {
        if (!request.startsWith('["odds"')) post.call(this, request, ports);
    };
}"""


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
    """Serve the built folder as any static host might: under a sub-path, knowing nothing of it."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=ROOT / "docs")) as server:
        server.handle_error = lambda *_: None  # A page that closes drops its downloads.
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/examples/browser/"
        server.shutdown()


@pytest.fixture
def visit(browser, address, request):
    size = {"width": 360, "height": 700}
    context = browser.new_context(viewport=size, reduced_motion="reduce", has_touch=True)
    if not request.node.get_closest_marker("odds"):
        context.add_init_script(NO_ODDS)
    errors = []
    context.on("weberror", lambda error: errors.append(error.error))

    def visit(query, page=None, base=address):
        page = page or visit.page
        page.goto(base + query)
        expect(page.locator("#banner")).not_to_be_empty()
        return page

    visit.context, visit.page, visit.address = context, context.new_page(), address
    yield visit
    context.close()
    assert errors == []
