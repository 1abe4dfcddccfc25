"""What the routes share."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path

from aiohttp import web

from earpiece.rules.state import Json, Player
from earpiece.tables.hall import Hall
from earpiece.tables.table import Table
from earpiece.web.throttle import Throttle


@dataclass
class Bridge:
    folder: Path
    hall: Hall
    token: str
    origins: set[str]  # the Foundry servers that have been paired
    throttle: Throttle = field(default_factory=Throttle)
    # Each adds its feature's fields to the first message of a stream.
    greeters: list[Callable[[Table, Player], Json]] = field(default_factory=list)
    # Each reports on one feature as {name, ok, message}, for the connection check and `earpiece doctor`.
    checkups: list[Callable[[], Awaitable[Json]]] = field(default_factory=list)


BRIDGE = web.AppKey("bridge", Bridge)
