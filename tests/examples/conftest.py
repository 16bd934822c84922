"""The browser example, to point a real headless Chromium at."""

import json
import runpy
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from support import ROOT, give_up, without_the_kernel

# Pyodide takes seconds to start, for every page that is loaded. So unless a test is marked
# `pyodide`, this worker has the same game.py answer in the tests' Python. It gives odds, which keep
# a core busy, only to a test that is marked `odds`.
BRIDGE = """
onmessage = async ({ data, ports: [reply] }) => {
    if (data.startsWith('["odds"') && !wantsOdds) return;
    reply.postMessage(await (await fetch("handle", { method: "POST", body: data })).text());
};"""


@pytest.fixture(scope="session")
def handle():
    """Give the entry of the page's Python half."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(ROOT / "docs/examples/browser")
        return runpy.run_path(ROOT / "docs/examples/browser/game.py")["handle"]


@pytest.fixture(scope="module")
def host(browser, handle):
    """Serve the built folder as any static host might: under a sub-path, knowing nothing of it."""
    if not (ROOT / "docs/examples/browser/runtime/pyodide").exists():
        give_up("Pyodide is missing: run python docs/examples/browser/serve.py --build-only")

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def do_POST(self):
            reply = handle(self.rfile.read(int(self.headers["Content-Length"])).decode())
            self.send_response(200)
            self.end_headers()
            self.wfile.write(reply.encode())

        def copyfile(self, source, target):
            """Send a file, or half of the one that a test wants cut."""
            data = source.read()
            is_cut = server.cut and self.path.endswith(server.cut)
            target.write(data[: len(data) // 2] if is_cut else data)

    files = partial(Quiet, directory=ROOT / "docs")
    with without_the_kernel(), ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        server.handle_error = lambda *_: None  # A page that closes drops its downloads.
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


@pytest.fixture
def visit(browser, host, request):
    from playwright.sync_api import expect

    address, host.cut = f"http://127.0.0.1:{host.server_port}/examples/browser/", None
    size = {"width": 360, "height": 700}
    context = browser.new_context(viewport=size, reduced_motion="reduce", has_touch=True)
    if not request.node.get_closest_marker("pyodide"):
        wants_odds = json.dumps(bool(request.node.get_closest_marker("odds")))
        script = {
            "body": f"const wantsOdds = {wants_odds};{BRIDGE}",
            "content_type": "text/javascript",
        }
        context.route("**/worker.js", lambda route: route.fulfill(**script))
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
