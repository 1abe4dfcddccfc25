"""How much has been used, and how much may be."""

import time
from contextlib import suppress

from msgspec import Struct, convert, field, to_builtins

from earpiece.llm.settings import Settings
from earpiece.rules.refusals import NotSaved
from earpiece.rules.state import Json

_BETWEEN_EVENINGS = 6 * 3600  # seconds with no request


def estimate(characters: int) -> int:
    """For servers that do not count, and for replies that were cut short."""
    return -(-characters // 4)


class Used(Struct):
    read: int = 0
    written: int = 0
    requests: int = 0


class Counts(Used):
    cap: int | None = None
    evening: Used = field(default_factory=Used)
    last_asked: int = 0  # Unix time


class Tokens:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._counts = convert(settings.setting("tokens", {}), Counts)

    @property
    def counts(self) -> Counts:
        if time.time() - self._counts.last_asked > _BETWEEN_EVENINGS:
            self._counts.evening = Used()
        return self._counts

    @property
    def spent(self) -> bool:
        counts = self._counts
        return counts.cap is not None and counts.read + counts.written >= counts.cap

    def shown(self) -> Json:
        counts: Json = to_builtins(self.counts)
        del counts["last_asked"]
        return counts

    def count(self, read: int, written: int) -> None:
        counts = self.counts
        counts.last_asked = int(time.time())
        for used in (counts, counts.evening):
            used.read += read
            used.written += written
            used.requests += 1
        with suppress(NotSaved):  # a full disk is reported by the next command
            self._keep()

    def cap(self, tokens: int | None) -> None:
        self._counts.cap = tokens
        self._keep()

    def reset(self) -> None:
        self._counts = Counts(cap=self._counts.cap)
        self._keep()

    def _keep(self) -> None:
        with self._settings.jotting():
            self._settings.set_setting("tokens", to_builtins(self._counts))
