"""How many tokens have been used, and how many may be."""

from contextlib import suppress

from earpiece.rules.refusals import NotSaved
from earpiece.rules.state import Json
from earpiece.tables.store import Store


def estimate(characters: int) -> int:
    """For servers that do not count, and for replies that were cut short."""
    return -(-characters // 4)


class Tokens:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._counts: Json = store.setting("tokens", {"read": 0, "written": 0, "cap": None})

    @property
    def spent(self) -> bool:
        counts = self._counts
        return counts["cap"] is not None and counts["read"] + counts["written"] >= counts["cap"]

    def shown(self) -> Json:
        return dict(self._counts)

    def count(self, read: int, written: int) -> None:
        with suppress(NotSaved):  # a full disk is reported by the next command
            self.set(read=self._counts["read"] + read, written=self._counts["written"] + written)

    def set(self, **counts: int | None) -> None:
        self._counts |= counts
        with self._store.jotting():
            self._store.set_setting("tokens", self._counts)
