"""Finding the bridge that is already running on a data folder."""

import asyncio
from contextlib import suppress
from pathlib import Path

import aiohttp

from earpiece import __version__
from earpiece.tables.folder import peek
from earpiece.tables.store import StoreError
from earpiece.web.server import HOST, link_to, token_of

_PATIENCE = 15  # seconds, since it may have been started only a moment ago


async def find_running(folder: Path) -> str | None:
    """Its link, unless it does not answer, is another version, or was given another token."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_PATIENCE), aiohttp.ClientSession() as session:
            while True:
                await asyncio.sleep(0.25)
                with suppress(StoreError, aiohttp.ClientError, ValueError), peek(folder) as store:
                    if port := store.setting("port"):
                        health = await session.get(f"http://{HOST}:{port}/api/health", allow_redirects=False)
                        if await health.json() != {"name": "earpiece", "version": __version__}:
                            return None
                        token = token_of(store)
                        headers = {"Authorization": f"Bearer {token}"}
                        async with session.get(f"http://{HOST}:{port}/api/pairings", headers=headers) as reply:
                            return link_to(port, token) if reply.ok else None
    return None
