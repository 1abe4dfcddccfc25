"""The missions that a table has opened, which its log holds word for word."""

from msgspec import json

from earpiece.rules.state import Json
from earpiece.tables.table import Table


def played_at(table: Table) -> list[Json]:
    """The newest first, and none twice."""
    bodies = (body for body, _ in table.store.entries(table.label.key, 1, table.log.seq) if b'"open_mission"' in body)
    commands = [json.decode(body)["command"] for body in bodies]
    opened = [command["mission"] for command in reversed(commands) if command["type"] == "open_mission"]
    return [mission for place, mission in enumerate(opened) if mission not in opened[:place]]
