"""Fetch Pyodide, build the wheels, and serve this folder as static files on loopback."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

HERE = Path(__file__).resolve().parent
RUNTIME = HERE / "runtime"
PYODIDE = "pyodide@314"


class Files(SimpleHTTPRequestHandler):
    """Serves static files."""

    def handle(self) -> None:
        """Answer a request. A tab that closes in mid-download is no error."""
        with suppress(ConnectionError):
            super().handle()


def build() -> None:
    """Fill `runtime/`. After that, any static host can serve this folder."""
    with tempfile.TemporaryDirectory() as scratch:
        if not (RUNTIME / "pyodide").exists():
            npm = shutil.which("npm") or sys.exit("Fetching Pyodide needs npm, from Node.js.")
            subprocess.run([npm, "install", "--silent", "--prefix", scratch, PYODIDE], check=True)
            RUNTIME.mkdir(exist_ok=True)
            shutil.move(Path(scratch, "node_modules", "pyodide"), RUNTIME)
        # Pyodide's npm package has no wheels, so attrs is served beside war-engine.
        pip = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
        subprocess.run([*pip, "wheel", "-q", "-w", scratch, HERE.parents[2]], check=True)
        wheels = [Path(shutil.copy(wheel, RUNTIME)).name for wheel in Path(scratch).glob("*.whl")]
    (RUNTIME / "wheels.json").write_text(json.dumps(wheels))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")
    parser.add_argument("--build-only", action="store_true", help="fill runtime/ and stop")
    arguments = parser.parse_args()
    build()
    if not arguments.build_only:
        handler = partial(Files, directory=HERE)
        try:
            server = ThreadingHTTPServer(("127.0.0.1", arguments.port), handler)
        except OSError as error:
            sys.exit(f"Cannot use port {arguments.port} ({error.strerror}); try another --port.")
        print(f"Open http://127.0.0.1:{server.server_port}/", flush=True)
        with server, suppress(KeyboardInterrupt):
            server.serve_forever()
