"""What a returning enemy says first."""

from collections.abc import Container, Iterator
from random import Random

from earpiece.banter.cleanup import LONGEST
from earpiece.banter.slots import SLOT, fill
from earpiece.banter.topics import topics_in
from earpiece.missions.campaign.fugitives import Career
from earpiece.missions.campaign.wording import words
from earpiece.missions.recap import Moment

_MOST_TRIED = 5  # memories
_MOST_QUOTED = 100
_POINTED = ("{thing}", "{words}", "{invoked}")


def entrances(earlier: Career, spies: Container[str], tone: str, random: Random) -> Iterator[str]:
    """Every line that fits, the most pointed first."""
    lines = words("entrances")[tone]
    occasions = [(moment.cue.result, _slots(moment)) for moment in earlier.sore_points(spies)[:_MOST_TRIED]]
    for kind, slots in (*occasions, ("anything", {"place": earlier.foe.scene.title})):
        fitting = [line for line in lines[kind] if all(slots.get(slot) for slot in SLOT.findall(line))]
        random.shuffle(fitting)
        # Not every scene's title is a place, so those lines come last.
        fitting.sort(key=lambda line: [*(slot not in line for slot in _POINTED), "{place}" in line])
        yield from (text for line in fitting if len(text := fill(line, slots)) <= LONGEST)


def _slots(moment: Moment) -> dict[str, str]:
    other = moment.foe.name if moment.foe else ""
    return {
        "spy": moment.spy_name,
        "place": moment.scene,
        "comrade": other,
        "invoked": moment.invoked,
        "thing": topics_in(moment.words, (moment.spy_name, other)).get("thing", ""),
        "words": moment.words.rstrip(" .!?") if len(moment.words) <= _MOST_QUOTED else "",
    }
