"""Running the bridge on a data folder."""

import asyncio
import errno
import gc
import os
import secrets
import signal
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from aiohttp import web

from earpiece.tables.folder import claim
from earpiece.tables.lobby import Lobby
from earpiece.tables.store import Store
from earpiece.web.app import make_app
from earpiece.web.bridge import Bridge

HOST = "127.0.0.1"


class CannotServe(Exception):
    pass


@asynccontextmanager
async def serving(folder: Path, port: int) -> AsyncIterator[str]:
    """Serve for as long as the block lasts. Yields the link to the browser table, which is also the pairing code."""
    with claim(folder) as store, _listen(port) as listener:
        port, token = listener.getsockname()[1], token_of(store)
        if store.setting("port") != port:
            with store.saving():
                store.set_setting("port", port)  # for `earpiece doctor`
        runner = web.AppRunner(make_app(Bridge(folder, Lobby(store), token)), access_log=None, shutdown_timeout=2)
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            yield link_to(port, token)
        finally:
            await runner.cleanup()


def link_to(port: int, token: str) -> str:
    return f"http://{HOST}:{port}/#token={quote(token, safe='')}"


def token_of(store: Store) -> str:
    token: str = os.environ.get("EARPIECE_TOKEN", "").strip() or store.setting("token")
    if not token:
        token = secrets.token_urlsafe(24)
        with store.saving():
            store.set_setting("token", token)
    return token


async def serve(folder: Path, port: int, on_ready: Callable[[str], None]) -> None:
    stopped = asyncio.Event()
    with suppress(NotImplementedError):  # Windows has only Ctrl+C, which cancels this task
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopped.set)
    async with serving(folder, port) as link:
        gc.freeze()  # or each full collection would stall a click while it walks every imported module
        on_ready(link)
        await stopped.wait()


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = "is in use by another program" if error.errno == errno.EADDRINUSE else f"cannot be used ({error})"
        raise CannotServe(f"Port {port} {cause}. Choose another with --port.") from error
