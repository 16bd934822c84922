"""`war serve` as a real process on loopback, and a bad network to put in front of it."""

import json
import os
import random
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle

from war_engine.live import LiveGame

from support import WAR


class Server:
    def __init__(self, database, before="", port=0):
        """`before` is Python that runs in the process first, such as a lower limit."""
        self.database, self.before, self.port = database, before, port

    def __enter__(self):
        code = f"{self.before}\nfrom war_engine.cli import run; run()"
        program = [sys.executable, "-c", code] if self.before else WAR
        self.process = subprocess.Popen(
            [*program, "serve", f"--port={self.port}", f"--database={self.database}"],
            stdout=subprocess.PIPE,
            text=True,
            preexec_fn=hear_ctrl_c if os.name == "posix" else None,
        )
        self.address = self.process.stdout.readline().split()[-1]
        self.port = int(self.address.rpartition(":")[2].strip("/"))
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def connect(self):
        return HTTPConnection("127.0.0.1", self.port, timeout=60)

    def call(self, method, path, body=None, key=None, kind="application/json"):
        headers = {"Content-Type": kind} | ({"Authorization": f"Bearer {key}"} if key else {})
        text = body if isinstance(body, str | bytes | None) else json.dumps(body)
        with closing(self.connect()) as connection:
            connection.request(method, path, text, headers)
            response = connection.getresponse()
            is_json = response.getheader("Content-Type") == "application/json"
            return response.status, json.load(response) if is_json else response.read()

    @contextmanager
    def stream(self, game):
        """Give the tables of a game's news, as they come."""
        with closing(self.connect()) as connection:
            connection.request("GET", f"/games/{game}/news")
            with connection.getresponse() as lines:
                assert lines.getheader("Content-Type").startswith("text/event-stream")
                yield (json.loads(line[5:]) for line in lines if line.startswith(b"data:"))

    def sql(self, *statement):
        """Go behind the server's back."""
        with closing(sqlite3.connect(self.database)) as connection, connection:
            return connection.execute(*statement).fetchall()

    def secret(self, game):
        return LiveGame.loads(self.sql("SELECT save FROM games WHERE id = ?", [game])[0][0])

    def host_key(self, game):
        return json.loads(self.sql("SELECT details FROM games WHERE id = ?", [game])[0][0])[
            "host_key"
        ]

    def rig(self, game, live):
        self.sql("UPDATE games SET save = ? WHERE id = ?", [live.dumps(), game])


@contextmanager
def bad_network(server, seed=0):
    """Give a proxy that drops, repeats and delays what the page says, and cuts its streams.

    Its `fate` may be replaced by a function that chooses for each method and path.
    """
    chance = random.Random(seed)

    class Proxy(BaseHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            fate = proxy.fate(self.command, self.path) if self.path.startswith("/games/") else ""
            proxy.log.append((fate, self.path))
            time.sleep(0.3 if fate == "delay" else 0)
            with suppress(OSError, HTTPException), closing(server.connect()) as connection:
                if fate != "drop":
                    self.relay(connection, body, fate)

        def do_POST(self):
            self.do_GET()

        def relay(self, connection, body, fate):
            request = (self.command, self.path, body, dict(self.headers))
            connection.request(*request)
            response = connection.getresponse()
            if fate != "lose reply":
                self.send_response(response.status)
                self.send_header("Content-Type", response.getheader("Content-Type"))
                self.end_headers()
                while piece := response.read1():
                    if self.path.endswith("/news") and proxy.fate("NEWS", self.path) == "drop":
                        return
                    self.wfile.write(piece)
            if fate == "repeat" and self.command == "POST":  # Perhaps in a later battle or game.
                key = self.headers["X-War-Key"]
                threading.Timer(chance.random() * 2, repeat, [self.path, body, key]).start()

    def repeat(*request):
        with suppress(OSError, HTTPException):
            server.call("POST", *request)

    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        fates = ["drop", "lose reply", "delay", "repeat", "repeat", *[""] * 7]
        # Threads draw in any order, so flips take the fates in turn, to be sure of meeting each.
        in_turn, proxy.log = cycle(chance.sample(fates, len(fates))), []
        proxy.fate = lambda _, path: next(in_turn) if "flips" in path else chance.choice(fates)
        proxy.address = f"http://127.0.0.1:{proxy.server_port}/"
        threading.Thread(target=proxy.serve_forever).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()


def hear_ctrl_c():
    """For a new process, since a test runner may be ignoring the signal."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
