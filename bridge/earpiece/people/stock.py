"""What people say when their mission has not written it."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

from earpiece.banter.content_filter import ContentFilter
from earpiece.people.vocabulary import FOLDER

_random = Random()


@dataclass(frozen=True, slots=True)
class Stock:
    """For one speaker."""

    tone: str
    persona: str
    content_filter: ContentFilter
    said: Sequence[str]  # at this table, oldest first

    def line(self, kind: str, own: Sequence[str] = ()) -> str:
        """Their `own` lines, then their persona's, then anyone's. When all are used, the one said longest ago."""
        general = _lines()[self.tone]
        pools = own, general.get(self.persona, {}).get(kind, ()), general[kind]
        lines = [line for pool in pools for line in _random.sample(pool, len(pool)) if line]
        return min(filter(self.content_filter.allows, lines), key=self._last_said, default="Hm.")

    def _last_said(self, line: str) -> int:
        opening = line.partition("{")[0]
        return max((place for place, text in enumerate(self.said) if opening in text), default=-1)


@cache
def _lines() -> dict[str, Any]:
    return tomllib.loads((FOLDER / "lines.toml").read_text(encoding="utf-8"))
