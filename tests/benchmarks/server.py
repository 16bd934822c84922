"""Moves a second of `war serve`, over those of a bare route that commits one row.

Fifty tables play at once, each with four open streams and one move in flight. The bare route uses
the server's own connection and thread, and so its journal mode and its `synchronous`.

Run: python tests/benchmarks/server.py
"""

import asyncio
import json
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles

TABLES, STREAMS, SECONDS, TURNS, LEAST = 50, 4, 4, 5, 0.3

BARE = """
import socket, sys, uvicorn
from fastapi import FastAPI
from war_engine.server._storage import Storage

app, storage = FastAPI(), Storage(sys.argv[-1])
database = storage._writer

@app.post("/games/{game}/flips")
async def flip(game: str):
    row = [game, "x" * 2000, str(database.total_changes)]
    await storage.in_turn(lambda: database.execute("REPLACE INTO games VALUES (?, ?, ?)", row))
    return {}

listener = socket.create_server(("127.0.0.1", 0))
listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
print(f":{listener.getsockname()[1]}/", flush=True)
uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
"""


# The client shares the machine with the server, so it speaks as little HTTP as it can.
async def post(connection, path, body, key=""):
    reader, writer = connection
    text = json.dumps(body)
    writer.write(
        f"POST {path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {key}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(text)}\r\n\r\n{text}".encode()
    )
    head = await reader.readuntil(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 20"), head
    return json.loads(await reader.readexactly(int(head.split(b"content-length:")[1].split()[0])))


async def hear(stream):
    await stream[0].readuntil(b"data:")
    await stream[0].readuntil(b"\n\n")


async def bare_table(port, number, start, waits):
    connection = await asyncio.open_connection("127.0.0.1", port)
    await start.wait()
    end = time.perf_counter() + SECONDS
    while (then := time.perf_counter()) < end:
        await post(connection, f"/games/{number}/flips", {"seat": 0, "battle": 1})
        waits.append(time.perf_counter() - then)
    connection[1].close()


async def real_table(port, number, start, waits):
    """Note the time from each tap until it is answered and all four streams have told of it."""
    connection, *streams = [
        await asyncio.open_connection("127.0.0.1", port) for _ in range(1 + STREAMS)
    ]
    table = game = await post(connection, "/games", {"names": ["Ada", "Ben", "Cy"]})
    for stream in streams:
        stream[1].write(f"GET /games/{game['id']}/news HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        await hear(stream)
    await start.wait()
    end = time.perf_counter() + SECONDS
    while (then := time.perf_counter()) < end:
        seat = {"seat": table["to_flip"][0]} if table["to_flip"] else {}
        path = f"/games/{game['id']}/{'flips' if seat else 'rematches'}"
        key = game["keys"][seat.get("seat", 0)]
        table = await post(connection, path, seat | {"battle": table["battle"]}, key)
        for stream in streams:
            await hear(stream)
        waits.append(time.perf_counter() - then)
    for _, writer in (connection, *streams):
        writer.close()


def waits_of(table, port, tables=TABLES):
    async def run():
        start = asyncio.Barrier(tables)
        await asyncio.gather(*(table(port, number, start, waits) for number in range(tables)))

    waits = []
    asyncio.run(run())
    return waits


def main():
    with ExitStack() as stack:
        folder, ports = stack.enter_context(tempfile.TemporaryDirectory()), []
        for program in (["-m", "war_engine", "serve", "--port=0", "--database"], ["-c", BARE]):
            command = [sys.executable, *program, Path(folder, f"{len(ports)}.sqlite")]
            process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
            stack.enter_context(process)
            stack.callback(process.kill)
            ports.append(int(process.stdout.readline().rpartition(":")[2].strip("/\n")))
        real, bare = ports
        turns = [(waits_of(real_table, real), waits_of(bare_table, bare)) for _ in range(TURNS)]
        alone = waits_of(real_table, real, tables=1)
    ratio = median(len(ours) / len(theirs) for ours, theirs in turns)
    rate = median(len(ours) for ours, _ in turns) / SECONDS
    print(f"{rate:,.0f} moves a second, {ratio:.2f} times the bare route  (at least {LEAST})")
    for name, waits in (("50 tables", [w for ours, _ in turns for w in ours]), ("1 table", alone)):
        usual, worst = median(waits) * 1e3, quantiles(waits, n=100)[-1] * 1e3
        print(f"{name}: a tap reaches all streams in {usual:.1f} ms, and 99% in {worst:.1f} ms")
    return ratio < LEAST


if __name__ == "__main__":
    sys.exit(main())
