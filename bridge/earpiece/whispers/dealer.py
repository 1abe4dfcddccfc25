"""Dealing from the tables without repeats."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar
from zlib import crc32

from earpiece.banter.content_filter import ContentFilter
from earpiece.rules.refusals import AgainstTheRules

_REMEMBERED = 2000
_SLOT = re.compile(r"\{(\w+)\}")
_T = TypeVar("_T")


@dataclass
class Dealer:
    random: Random
    dealt: list[int] = field(default_factory=list)  # the mark of each entry, the longest ago first
    content_filter: ContentFilter = field(default_factory=ContentFilter)
    heard: Collection[int] = ()  # the marks of what the players have been told

    def deal(self, *piles: Sequence[_T]) -> _T:
        """Something new from the first pile that has any. When all are spent, the oldest that was not told."""
        fresh = (entry for pile in piles for entry in self.random.sample(pile, len(pile)) if self.is_new(entry))
        if (entry := self._first_allowed(fresh)) is None:
            age = {dealt: (dealt in self.heard, place) for place, dealt in enumerate(self.dealt)}
            spent = sorted(
                (entry for pile in piles for entry in pile), key=lambda entry: age.get(mark(entry), (False, -1))
            )
            if (entry := self._first_allowed(spent)) is None:
                raise AgainstTheRules("Everything of that kind touches a topic that is off limits at this table.")
        latest = mark(entry)
        self.dealt[:] = [*(dealt for dealt in self.dealt if dealt != latest), latest][-_REMEMBERED:]
        return entry

    def is_new(self, entry: object) -> bool:
        return mark(entry) not in self.dealt

    def _first_allowed(self, entries: Iterable[_T]) -> _T | None:
        topics = self.content_filter.off_limits  # the tables are fit for any tone
        return next((entry for entry in entries if not topics or self.content_filter.allows(str(entry))), None)


def mark(entry: object) -> int:
    """It outlasts a restart, and an edit to the rest of the table."""
    return crc32(repr(entry).encode(errors="replace"))


def slots_of(line: str) -> set[str]:
    return set(_SLOT.findall(line))


def filled(line: str, slots: Mapping[str, str]) -> str:
    """In one pass, so that a name with braces in it stays a name."""
    return _SLOT.sub(lambda slot: slots.get(slot[1], slot[0]), line)
