"""Finding the model servers that are running on this computer."""

import asyncio
import os

from msgspec import Struct

from earpiece.llm.connection import Connection
from earpiece.llm.faults import Fault
from earpiece.llm.listing import ranked
from earpiece.llm.presets import LOCAL, Preset
from earpiece.llm.providers import Provider, is_address
from earpiece.rules.refusals import Malformed


class Found(Struct):
    name: str
    url: str
    model: str  # empty if it has none for chat


async def nearby() -> list[Found]:
    return [found for found in await asyncio.gather(*map(_look, _places())) if found]


def _places() -> list[Preset]:
    given = os.environ.get("EARPIECE_LOCAL_SERVERS", "").strip()
    if not given:
        return list(LOCAL)
    pairs = [] if given == "none" else [entry.partition("=") for entry in given.split(",")]
    places = [Preset(name.strip(), url.strip().rstrip("/")) for name, _, url in pairs]
    if not all(is_address(place.url) for place in places):
        raise Malformed('EARPIECE_LOCAL_SERVERS must be "none", or look like Ollama=http://127.0.0.1:11434/v1.')
    return places


async def _look(place: Preset) -> Found | None:
    """Asks only for its list, with no key. Whatever else is on that port will not answer with one."""
    connection = Connection(Provider(place.url))
    try:
        models = ranked(await connection.listing(), "chat")
    except Fault:
        return None
    finally:
        await connection.close()
    return Found(place.name, place.url, models[0].name if models else "")
