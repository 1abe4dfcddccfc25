"""Lines that need no model: choosing one that fits the moment and has not been heard yet."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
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
from earpiece.banter.topics import TOPICS
from earpiece.banter.wording import is_plural, phrases

COMMON = "common"
GASP = "gasp"  # a file of lines, but no game's cue
REMEMBERED = 3000  # lines; more than any evening holds

_SHIPPED = ASSETS / "prompts" / "lines"
_DETAILS = ("look", "weapon", "comrade", "earlier", "rival")
_PULL = {"comrade": 5, "earlier": 25, "rival": 25, "heckler": 200}
_IN_THEIR_WORDS = frozenset({*TOPICS, "description", "simon"})
_BOSSY = ("boss", "boast", "rattled", "bargain")
_NOUNS = ("thing", "prop", "scenery", "belonging", "part", "move", "earlier")
_SINGULAR = r"\b((was|is) (the|my)|(an?|one|that|this)( (?!the|my)\w+,?)*) {0}|{0}.*\b(is|was|it|that)\b"
_RECENT = 3  # lines, within which a detail is not read out twice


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

    def pick(self, moment: Moment, content_filter: ContentFilter, said: Sequence[str], random: Random) -> str | None:
        """A line that is not among those `said`, or failing that the one said longest ago."""
        slots, tone = tidy(moment.slots), content_filter.tone
        names = [as_addressed(slots[slot]) for slot in NAMES if slot in slots]
        recent = "\n".join(said[-_RECENT:]).casefold()
        stale = frozenset(slot for slot in _DETAILS if slot in slots and slots[slot][-12:].casefold() in recent)
        occasion = _Occasion(moment.game, moment.cue, moment.persona, moment.situations, tone, frozenset(slots), stale)
        # A shuffle in which heavier lines tend to come first.
        draws = {line: random.expovariate(weight) for line, weight in self._suited(occasion).items()}
        fitting = (line for line in sorted(draws, key=draws.__getitem__) if _is_called_for(line, moment))
        texts = (fill(line.template, slots) for line in _unheard_first(fitting, said))
        return next((text for text in texts if len(text) <= LONGEST and content_filter.allows(text, names)), None)

    def all_for(self, moment: Moment, tone: str) -> list[str]:
        """With their slots unfilled."""
        occasion = _Occasion(moment.game, moment.cue, moment.persona, moment.situations, tone, frozenset(SLOTS))
        return [line.template for line in self._suited(occasion)]

    def _weigh(self, occasion: _Occasion) -> dict[StockLine, float]:
        # Our common lines are comic, which would not suit a game that has a cast of its own.
        shared = not has_own_personas(occasion.game)
        common = [line for line in self.lines.get((COMMON, occasion.cue), ()) if line.own or shared]
        lines = [*self.lines.get((occasion.game, occasion.cue), ()), *common]
        lines = [line for line in lines if _fits(line, occasion)]
        if occasion.persona in self._inhuman and occasion.cue != GASP:
            # A comedy can give a turret most of a guard's lines. A thriller cannot.
            lines = [line for line in lines if line.personas or line.own or (shared and _suits_a_beast(line))] or lines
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


def _fits(line: StockLine, occasion: _Occasion) -> bool:
    return (
        (not line.personas or occasion.persona in line.personas)
        and line.situations <= occasion.situations
        # Other lines would credit the spy with what the enemy did to itself.
        and ("backfire" in line.situations or "backfire" not in occasion.situations or occasion.cue == "joker")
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


def _unheard_first(lines: Iterable[StockLine], said: Sequence[str]) -> Iterator[StockLine]:
    """And then the rest, from the one said longest ago."""
    transcript, heard = "\n".join(["", *said[-REMEMBERED:], ""]), {}
    for line in lines:
        if (place := _last_heard(line, transcript)) < 0:
            yield line
        else:
            heard[line] = place
    yield from sorted(heard, key=heard.__getitem__)


def _last_heard(line: StockLine, transcript: str) -> int:
    """Where the line last comes in the transcript, whatever was in its slots, or -1."""
    clue, end = max(line.prose, key=len), len(transcript) - 1
    while (found := transcript.rfind(clue, 1, end)) > 0:
        end = transcript.rfind("\n", 0, found)
        if _is_filling(line, transcript[end + 1 : transcript.index("\n", found)]):
            return end
    return -1


def _is_filling(line: StockLine, text: str) -> bool:
    if not line.slots:
        return text == line.prose[0]
    first, *middle, last = line.prose
    rest = text[len(first) : len(text) - len(last)]
    for piece in filter(None, middle):
        _, found, rest = rest.partition(piece)
        if not found:
            return False
    return text.startswith(first) and text.endswith(last)
