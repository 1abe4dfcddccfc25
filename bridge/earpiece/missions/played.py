"""The missions that a table has opened, which its log holds word for word."""

import asyncio

from msgspec import json

from earpiece.rules.state import Json
from earpiece.tables.table import Table

_PAGE = 500  # entries searched between two turns of the event loop


async def missions_played(table: Table) -> list[Json]:
    """The newest first, and none twice. One that was undone counts: this may be its only copy."""
    opened: list[Json] = []
    for first in range(1, table.log.seq + 1, _PAGE):
        page = table.store.entries(table.label.key, first, first + _PAGE - 1)
        commands = [json.decode(body)["command"] for body, _ in page if b'"open_mission"' in body]
        for mission in (command["mission"] for command in commands if command["type"] == "open_mission"):
            opened = [mission, *(other for other in opened if other != mission)]
        await asyncio.sleep(0)
    return opened
