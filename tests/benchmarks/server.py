"""How long 50 clients wait when they all step one 200-card game on the example server.

Clients keep their connections, as browsers do. A lone client also compares that with new ones.

Run: python tests/benchmarks/server.py
"""

import json
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from itertools import chain
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

SERVER = Path(__file__).parents[2] / "docs/examples/server/server.py"
CLIENTS, REQUESTS = 50, 2_000


def connect(address):
    return closing(HTTPConnection(urlsplit(address).netloc, timeout=60))


def post(connection, path, body=None):
    start = time.perf_counter()
    connection.request("POST", path, body)
    reply = json.load(connection.getresponse())
    return time.perf_counter() - start, reply


def client(address, path, requests):
    with connect(address) as connection:
        return [post(connection, path) for _ in range(requests)]


def waits(address, clients, connections, requests):
    """Return how long each request took, with this many connections and requests on each."""
    for _ in range(5):  # A random deal may end before the requests do.
        with connect(address) as connection:
            game = post(connection, "/games", json.dumps({"deck": [*map(str, range(200))]}))[1]
        job = partial(client, address, f"/games/{game['id']}/steps")
        with ThreadPoolExecutor(clients) as pool:
            done = list(chain(*pool.map(job, [requests] * connections)))
        if not any("error" in reply for _, reply in done):
            return [seconds for seconds, _ in done]
    raise SystemExit("Every run met an error.")


def main():
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, SERVER, "--port", "0", "--database", Path(folder, "games")]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = server.stdout.readline().split()[-1]
                kept, new = median(waits(address, 1, 1, 200)), median(waits(address, 1, 200, 1))
                crowd = waits(address, CLIENTS, CLIENTS, REQUESTS // CLIENTS)
            finally:
                server.kill()
    print(f"alone: {kept * 1e3:.1f} ms, or {kept / new:.2f} times a new connection  (at most 1.5)")
    print(f"{CLIENTS} clients: median {median(crowd):.2f} s, worst {max(crowd):.2f} s")
    return kept / new > 1.5


if __name__ == "__main__":
    sys.exit(main())
