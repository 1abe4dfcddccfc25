"""Fetching Piper's voices."""

import os
from collections.abc import Callable
from pathlib import Path

import aiohttp

from earpiece.llm import Fault


async def fetch_voice(name: str, folder: Path, on_progress: Callable[[float], object]) -> None:
    """A file appears under its own name only once it is whole."""
    locale, speaker, quality = name.split("-")
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    shelf = f"{hub}/rhasspy/piper-voices/resolve/main/{locale.partition('_')[0]}/{locale}/{speaker}/{quality}"
    patience = aiohttp.ClientTimeout(sock_connect=20, sock_read=60)
    try:
        async with aiohttp.ClientSession(timeout=patience, raise_for_status=True, trust_env=True) as session:
            await _fetch(session, f"{shelf}/{name}.onnx.json", folder, lambda _: None)
            await _fetch(session, f"{shelf}/{name}.onnx", folder, on_progress)
    except (aiohttp.ClientError, TimeoutError) as error:
        cause = f"The voice {name} could not be fetched ({getattr(error, 'status', None) or 'no connection'})."
        raise Fault("down", f"{cause} Check the connection and press Test, or put its two files in {folder}.") from None
    except OSError as error:
        raise Fault("down", f"The voice {name} cannot be saved in {folder}: {error.strerror}.") from None


async def _fetch(
    session: aiohttp.ClientSession, url: str, folder: Path, on_progress: Callable[[float], object]
) -> None:
    path = folder / url.rpartition("/")[2]
    part = path.with_name(f"{path.name}.part")
    part.parent.mkdir(parents=True, exist_ok=True)
    try:
        async with session.get(url) as response:
            with part.open("wb") as file:
                async for data in response.content.iter_chunked(1 << 16):
                    file.write(data)
                    on_progress(file.tell() / response.content_length if response.content_length else 0)
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)
