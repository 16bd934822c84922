"""How long 50 clients wait when they all step one 200-card game on the example server.

Run: python tests/benchmarks/server.py
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

SERVER = Path(__file__).parents[2] / "docs/examples/server/server.py"
CLIENTS, REQUESTS = 50, 2_000


def post(address, path, body=None):
    start = time.perf_counter()
    with closing(HTTPConnection(urlsplit(address).netloc, timeout=60)) as connection:
        connection.request("POST", path, body)
        reply = json.load(connection.getresponse())
    return time.perf_counter() - start, reply


def waits(address):
    for _ in range(5):  # A random deal may end before the requests do.
        game = post(address, "/games", json.dumps({"deck": [*map(str, range(200))]}))[1]["id"]
        with ThreadPoolExecutor(CLIENTS) as clients:
            done = list(
                clients.map(post, [address] * REQUESTS, [f"/games/{game}/steps"] * REQUESTS)
            )
        if not any("error" in reply for _, reply in done):
            return [seconds for seconds, _ in done]
    raise SystemExit("Every run met an error.")


def main():
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, SERVER, "--port", "0", "--database", Path(folder, "games")]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                seconds = waits(server.stdout.readline().split()[-1])
            finally:
                server.kill()
    median, worst = statistics.median(seconds), max(seconds)
    print(f"median {median:.2f} s, worst {worst:.2f} s, or {worst / median:.1f} times the median")


if __name__ == "__main__":
    main()
