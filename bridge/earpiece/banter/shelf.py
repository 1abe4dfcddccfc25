"""Lines that were written ahead, and which to write next."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping

from earpiece.banter.briefs import STAND_IN, Brief
from earpiece.banter.forecast import Odds

_ROOM = 200
# What a line adds to a stock one, by what it was written for.
_ON_WORDS, _REMEMBERING, _FOR_THE_SPY, _FOR_ANY_SPY = 1.6, 1.15, 1.0, 0.15
# A guess must promise this much. The price rises as lines go unsaid, which holds an evening to its thrift.
_PRICE = 0.04
_THRIFT = 2.5  # lines written for each one said
_SLACK = 12  # lines
_LASTS = 0.85  # the chance that one of the narrator's lines about a spy is said before the evening ends


class Shelf:
    """A line is kept under the brief that it was written for, so it lasts as long as that brief is true."""

    def __init__(self) -> None:
        self._lines: dict[Brief, str] = {}
        self._overspent = 0.0  # lines

    def put(self, rung: Brief, text: str) -> None:
        self._lines[rung] = text
        self._overspent = min(self._overspent + 1, 2 * _SLACK)
        if len(self._lines) > _ROOM:
            del self._lines[next(iter(self._lines))]

    def earn(self, *, asked_for: bool) -> None:
        """For each line that is said."""
        self._overspent = max(self._overspent + asked_for - _THRIFT, -2 * _SLACK)

    def holds(self, text: str) -> bool:
        return text in self._lines.values()

    def peek(self, brief: Brief) -> str | None:
        return next((brief.readdressed(self._lines[rung], rung) for rung in self._stocked(brief)), None)

    def take(self, brief: Brief) -> str | None:
        return next((brief.readdressed(self._lines.pop(rung), rung) for rung in self._stocked(brief)), None)

    def wanted(self, likely: Mapping[Brief, Odds], asked: Container[Brief], most: int) -> list[Brief]:
        """The lines that are worth their price, the best first, besides those that have been `asked` for."""
        ladders = {brief: brief.ladder() for brief in likely}
        chosen: list[Brief] = []
        while len(chosen) < most:
            gains: dict[Brief, float] = defaultdict(float)
            said: dict[Brief, float] = defaultdict(float)
            for brief, ladder in ladders.items():
                held = [rung for rung in ladder if rung in self._lines or rung in asked or rung in chosen]
                for rung in ladder:
                    gains[rung] += likely[brief].urgency * (_worth(rung) - max(map(_worth, held), default=0))
                    said[rung] += likely[brief].soon
            value = {rung: gain / _waste(rung, said[rung]) for rung, gain in gains.items()}
            best = max(value, key=value.__getitem__, default=None)
            if best is None or value[best] < _PRICE * 3 ** ((self._overspent + len(chosen)) / _SLACK):
                break
            chosen.append(best)
        return chosen

    def _stocked(self, brief: Brief) -> Iterator[Brief]:
        if self._lines:
            yield from (rung for rung in brief.ladder() if rung in self._lines)
            if brief.fresh:
                yield from (rung for rung in reversed(self._lines) if rung.words and brief.is_met_by(rung))


def _worth(rung: Brief) -> float:
    if rung.words or rung.simon:
        return _ON_WORDS
    return _REMEMBERING if rung.callback or rung.running else _FOR_ANY_SPY if rung.spy == STAND_IN else _FOR_THE_SPY


def _waste(rung: Brief, soon: float) -> float:
    """The chance that a line is never said."""
    if _worth(rung) > _FOR_THE_SPY:  # soon out of date
        return 1 - min(soon, _LASTS)
    return 1 - (_LASTS if rung.narrated else min(2 * soon, _LASTS))
