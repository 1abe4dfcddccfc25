"""Lines that were written ahead, and which to write next."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from earpiece.banter.briefs import Brief
from earpiece.banter.forecast import Odds

_ROOM = 200
_UNLIKELY = 0.0005
# A more pointed line is written when it is this likely to be said soon. The bar drops while little has been wasted.
_LIKELY, _LIKELY_ENOUGH = 0.3, 0.08
_THRIFT = 2.4  # lines written for each one said
# The narrator's lines about a spy stay good all evening, so they are seldom wasted.
_LIKELY_FOR_NARRATOR = 0.04


class Shelf:
    """A line is kept under the brief that it was written for, so it lasts as long as that brief is true."""

    def __init__(self) -> None:
        self._lines: dict[Brief, str] = {}
        self._written = 0
        self._taken = 0

    def put(self, rung: Brief, text: str) -> None:
        self._lines[rung] = text
        self._written += 1
        if len(self._lines) > _ROOM:
            del self._lines[next(iter(self._lines))]

    def holds(self, text: str) -> bool:
        return text in self._lines.values()

    def peek(self, brief: Brief) -> str | None:
        return next((brief.readdressed(self._lines[rung], rung) for rung in self._stocked(brief)), None)

    def take(self, brief: Brief) -> str | None:
        for rung in self._stocked(brief):
            self._taken += 1
            return brief.readdressed(self._lines.pop(rung), rung)
        return None

    def wanted(
        self, ladders: Mapping[Brief, list[Brief]], likely: Mapping[Brief, Odds], *, polish: bool
    ) -> dict[Brief, float]:
        """What is worth writing, and how much. With `polish`, that includes better lines for moments that have one."""
        odds: dict[Brief, Odds] = defaultdict(Odds)
        for brief, ladder in ladders.items():
            for rung in ladder:
                odds[rung].add(likely[brief])
        wanted: dict[Brief, float] = defaultdict(float)
        for brief, ladder in ladders.items():
            covered = next((place for place, rung in enumerate(ladder) if rung in self._lines), None)
            best = next((rung for rung in ladder[:covered] if self._worth_it(rung, odds[rung])), None)
            if covered is None and not brief.fresh:
                wanted[best or ladder[-1]] += likely[brief].urgency
            elif best and (polish or best.words):
                wanted[best] += likely[brief].urgency / (1 if best.words else 50)
        return {rung: worth for rung, worth in wanted.items() if odds[rung].urgency > _UNLIKELY}

    def _worth_it(self, rung: Brief, odds: Odds) -> bool:
        if rung.words or rung.callback:  # soon out of date
            chance = odds.next + odds.soon / 3
        elif rung.narrated:
            return odds.soon >= _LIKELY_FOR_NARRATOR
        else:
            chance = odds.soon
        return chance >= (_LIKELY_ENOUGH if rung.words or self._written < _THRIFT * self._taken else _LIKELY)

    def _stocked(self, brief: Brief) -> Iterator[Brief]:
        return (rung for rung in (brief.ladder() if self._lines else ()) if rung in self._lines)
