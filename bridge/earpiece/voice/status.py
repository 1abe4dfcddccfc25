"""How an engine is getting on."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct


class Status(Struct, frozen=True):
    state: Literal["off", "asleep", "absent", "downloading", "loading", "ready", "failed"]
    message: str
    progress: float | None = None


Report = Callable[[Status], None]

READY = Status("ready", "Ready to listen.")
