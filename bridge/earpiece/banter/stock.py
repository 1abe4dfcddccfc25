"""Lines that need no model: choosing one that fits the moment and has not been heard yet."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from pathlib import Path
from random import Random
from typing import NamedTuple

from earpiece.assets import ASSETS
from earpiece.banter.cleanup import LONGEST
from earpiece.banter.content_filter import TONES, ContentFilter
from earpiece.banter.english import listed
from earpiece.banter.personas import has_own_personas, persona_problems, ready_personas
from earpiece.banter.slots import NAMES, SLOTS, as_addressed, fill, tidy
from earpiece.banter.stock_files import StockLine, read_lines, unknown
from earpiece.banter.stock_index import StockIndex
from earpiece.banter.topics import TOPICS
from earpiece.banter.wording import is_plural, phrases

COMMON = "common"
GASP = "gasp"  # a file of lines, but no game's cue

_SHIPPED = ASSETS / "prompts" / "lines"
_DETAILS = ("look", "weapon", "comrade", "earlier", "rival")
_PULL = {"comrade": 5, "earlier": 25, "rival": 25, "heckler": 200}
_IN_THEIR_WORDS = frozenset({*TOPICS, "description", "simon"})
_BOSSY = ("boss", "boast", "rattled", "bargain")
_NOUNS = ("thing", "prop", "scenery", "belonging", "part", "move", "earlier")
_SINGULAR = r"\b((was|is) (the|my)|(an?|one|that|this)( (?!the|my)\w+,?)*) {0}|{0}.*\b(is|was|it|that)\b"


LastHeard = Mapping[StockLine, int]  # a higher number is more recent


@dataclass(frozen=True, slots=True)
class Moment:
    game: str
    cue: str
    persona: str = ""
    slots: Mapping[str, str] = field(default_factory=dict)
    situations: frozenset[str] = frozenset()


class _Occasion(NamedTuple):
    """A moment without its names, which is the same time and again."""

    game: str
    cue: str
    persona: str
    situations: frozenset[str]
    tone: str
    slots: frozenset[str]
    typed: frozenset[str]  # the slots that hold anything, fit to be read out or not
    stale: frozenset[str] = frozenset()  # slots that were read out just now


class Stock:
    def __init__(self, own: Path | None = None) -> None:
        """Our lines, and the GM's from the `own` folder. A mistake costs only its own line or file."""
        self.problems = persona_problems(own) if own else []
        self.lines: dict[tuple[str, str], list[StockLine]] = defaultdict(list)  # by folder and cue
        self._suited = lru_cache(maxsize=256)(self._weigh)
        personas = ready_personas(own)
        self._inhuman = {key for key, persona in personas.items() if not persona.human}
        for path in sorted(_SHIPPED.glob("*/*.txt")):
            self.lines[path.parent.name, path.stem] += read_lines(path, personas, self.problems, own=False)
        if own:
            for path in sorted((own / "lines").rglob("*")):
                if place := self._place(path, own / "lines"):
                    self.lines[place] += read_lines(path, personas, self.problems, own=True)
        self._index = StockIndex(chain(*self.lines.values()))

    def heard_in(self, said: Iterable[str], first: int = 0) -> dict[StockLine, int]:
        """Where each line last comes among these texts, counting from `first`."""
        return {line: place for place, text in enumerate(said, first) for line in self._index.sources(text)}

    def pick(
        self, moment: Moment, content_filter: ContentFilter, heard: LastHeard, random: Random, just_said: str = ""
    ) -> str | None:
        """A line that has not been `heard`, or failing that the one heard longest ago."""
        slots, recent = tidy(moment.slots), just_said.casefold()
        names = [as_addressed(slots[slot]) for slot in NAMES if slot in slots]
        typed = frozenset(slot for slot, text in moment.slots.items() if text)
        stale = frozenset(slot for slot in _DETAILS if slot in slots and slots[slot][-12:].casefold() in recent)
        suited = self._suited(_occasion(moment, content_filter.tone, frozenset(slots), typed, stale))
        fitting = (line for line in _in_turn(suited, heard, random) if _is_called_for(line, moment))
        texts = (fill(line.template, slots) for line in fitting)
        return next((text for text in texts if len(text) <= LONGEST and content_filter.allows(text, names)), None)

    def all_for(self, moment: Moment, tone: str) -> list[str]:
        """With their slots unfilled."""
        return [line.template for line in self._suited(_occasion(moment, tone, frozenset(SLOTS), frozenset(SLOTS)))]

    def _weigh(self, occasion: _Occasion) -> dict[StockLine, float]:
        # Our common lines are comic, which would not suit a game that has a cast of its own.
        shared = not has_own_personas(occasion.game)
        common = [line for line in self.lines.get((COMMON, occasion.cue), ()) if line.own or shared]
        lines = [*self.lines.get((occasion.game, occasion.cue), ()), *common]
        lines = [line for line in lines if _fits(line, occasion)]
        if occasion.persona in self._inhuman and occasion.cue != GASP:
            # A comedy can give a turret most of a guard's lines. A thriller cannot.
            lines = [line for line in lines if line.personas or line.own or (shared and _suits_a_beast(line))] or lines
        lines = [line for line in lines if all(slot in occasion.typed for slot, _ in line.mentions)]
        return {line: _weight(line, occasion.stale) for line in lines}

    def _place(self, path: Path, top: Path) -> tuple[str, str] | None:
        """The folder and cue that one of the GM's files is for."""
        parts = path.relative_to(top).parts
        if path.is_dir() or path.name.endswith(("~", ".bak", ".ini")) or any(part[0] in ".~" for part in parts):
            return None
        folder = re.sub("[ _]", "-", "/".join(parts[:-1]).casefold()) or COMMON
        # Windows hides extensions, so "dodge.txt.txt" is common.
        cue = re.sub("[ -]", "_", path.name.casefold().partition(".")[0])
        folders, cues = ({place[side] for place in self.lines} for side in (0, 1))
        if path.suffix.casefold() != ".txt":
            self.problems.append(f"{path}: save this as a plain text file whose name ends in .txt.")
        elif folder not in folders:
            self.problems.append(f"{path}: {unknown('folder of lines', folder, folders)}")
        elif cue not in cues:
            self.problems.append(f"{path}: {unknown('cue', cue, cues)}")
        else:
            return folder, cue
        return None


def _occasion(moment: Moment, tone: str, *slots: frozenset[str]) -> _Occasion:
    return _Occasion(moment.game, moment.cue, moment.persona, moment.situations, tone, *slots)


def _fits(line: StockLine, occasion: _Occasion) -> bool:
    return (
        (not line.personas or occasion.persona in line.personas)
        and line.situations <= occasion.situations
        # Other lines would credit the spy with what the enemy did to itself.
        and ("backfire" in line.situations or "backfire" not in occasion.situations)
        and TONES.index(line.tone) <= TONES.index(occasion.tone)
        and occasion.slots.issuperset(line.slots)
    )


def _suits_a_beast(line: StockLine) -> bool:
    return line.situations.isdisjoint(_BOSSY) and listed("human").isdisjoint(phrases(line.template))


def _is_called_for(line: StockLine, moment: Moment) -> bool:
    """A line about frogs waits for a frog, and "Was the {move} necessary?" for a move that is not a plural."""
    plurals = (slot for slot in line.slots if slot in _NOUNS and is_plural(moment.slots[slot]))
    if any(re.search(_SINGULAR.format(f"{{{slot}}}"), line.template, re.IGNORECASE) for slot in plurals):
        return False
    return all(not wanted.isdisjoint(_named(slot, moment.slots.get(slot, ""))) for slot, wanted in line.mentions)


def _named(slot: str, text: str) -> frozenset[str]:
    """A pool cue is no pool."""
    return phrases(text.rpartition(" ")[2] if slot in _NOUNS else text)


def _weight(line: StockLine, stale: frozenset[str]) -> float:
    """The fewer moments a line fits, the more it should be used when one comes."""
    weight = 35.0 if line.personas else 1.0
    weight *= 30 if line.situations - {"crowd"} else 1
    weight *= 5 if line.situations & {"rattled", "bargain"} else 1
    weight *= 30 if line.mentions else 1
    weight *= 10 if line.own else 1
    weight *= (1, 1.5, 6)[TONES.index(line.tone)]
    for slot in set(line.slots):
        weight *= 0.1 if slot in stale else _PULL.get(slot, 2)
    used = {*line.slots, *(slot for slot, _ in line.mentions)}
    weight *= 100 if "slip" in used else 1
    # A player who has described something is answered first, and by a line about it before one that quotes it.
    return weight * (1 if used.isdisjoint(_IN_THEIR_WORDS) else 50 if "description" in line.slots else 20_000)


def _in_turn(weights: Mapping[StockLine, float], heard: LastHeard, random: Random) -> Iterator[StockLine]:
    """The unheard lines, shuffled so that heavier ones tend to come first. Then the rest, the oldest first."""
    draws = {line: random.expovariate(weight) for line, weight in weights.items() if line not in heard}
    yield from sorted(draws, key=draws.__getitem__)
    yield from sorted(filter(heard.__contains__, weights), key=heard.__getitem__)
