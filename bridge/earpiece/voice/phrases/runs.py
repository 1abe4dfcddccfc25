"""Following listed terms through a phrase, in one pass whose work grows only with the phrase's length."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from earpiece.voice.phrases.lexicon import Branch

_BEAM = 16  # unfinished terms that are followed past any one word
_MOST_GLUE = 2  # small words between two of a term's own
_VOUCHED = 0.6


class Run(NamedTuple):
    """Words in a row, heard as listed ones."""

    start: int
    end: int
    distance: float = 0  # from what is listed
    exact: bool = False  # one of its words was heard as it is listed
    far: bool = False  # too far-fetched to stand alone
    vouched: bool = False  # a word heard well vouches for its neighbour: "and the fight" will do for "end the fight"

    @property
    def cost(self) -> float:
        return self.distance * (_VOUCHED if self.vouched else 1)

    def then(self, more: "Run") -> "Run":
        exact, far, vouched = self.exact or more.exact, self.far or more.far, self.vouched or more.vouched
        return Run(self.start, more.end, self.distance + more.distance, exact, far, vouched)


def runs_of(
    roots: Sequence[Branch], heard: Sequence[Mapping[str, list[Run]]], glue: Sequence[bool]
) -> Iterator[tuple[Run, Branch]]:
    """Each run that spells whole terms. `heard` has the listed words that may start at each place."""
    waiting: defaultdict[int, dict[tuple[Run, Branch], None]] = defaultdict(dict)
    for place, words in enumerate(heard):
        unfinished = sorted(waiting[place], key=lambda pair: (pair[0].cost, pair[0].start))[:_BEAM]
        for run, branch in [*((Run(place, place), root) for root in roots), *unfinished]:
            for word in filter(branch.next.__contains__, words):
                for more in words[word]:
                    longer, further = run.then(more), branch.next[word]
                    if further.terms:
                        yield longer, further
                    for after in range(more.end, min(more.end + _MOST_GLUE + 1, len(heard))) if further.next else ():
                        waiting[after][longer, further] = None
                        if not glue[after]:
                            break
