"""The floor for a command: a bare aiohttp handler that does one durable SQLite commit."""

import json
import socket
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from aiohttp import web


@contextmanager
def floor(folder: Path) -> Iterator[int]:
    """Runs it in a process of its own. Yields its port."""
    with subprocess.Popen([sys.executable, __file__, folder / "floor.sqlite3"], stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout
            yield int(process.stdout.readline())
        finally:
            process.terminate()


def _serve(file: str) -> None:
    db = sqlite3.connect(file)
    db.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
        "CREATE TABLE IF NOT EXISTS commands (body)"
    )

    async def commit(request: web.Request) -> web.Response:
        body = json.dumps(await request.json())
        with db:
            return web.json_response({"seq": db.execute("INSERT INTO commands VALUES (?)", (body,)).lastrowid})

    app = web.Application()
    app.router.add_post("/", commit)
    listener = socket.create_server(("127.0.0.1", 0))
    web.run_app(app, sock=listener, access_log=None, print=lambda _: print(listener.getsockname()[1], flush=True))


if __name__ == "__main__":
    _serve(sys.argv[1])
