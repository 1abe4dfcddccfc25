"""How near two texts are in meaning, where they share no word. prompts/people/meanings.py makes the data."""

import math
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from operator import mul

from msgspec import msgpack

from earpiece.people.vocabulary import FOLDER, stems

_ZERO = 7.5  # each part of a stem's direction is one hexadecimal digit
_SAID = 0.6  # what a topic says counts for less than what it is about

Direction = tuple[float, ...]  # of length 1, or empty where no word is known


def nearness(asked: frozenset[str], about: str, said: str) -> float:
    """Of a question's stems to a topic: about 0 for strangers, and at most 1."""
    return float(sum(map(mul, _of_stems(asked), _of_topic(about, said))))


@lru_cache(maxsize=256)
def _of_topic(about: str, said: str) -> Direction:
    return _joined([_of_stems(stems(about)), [_SAID * part for part in _of_stems(stems(said))]])


@lru_cache(maxsize=8)
def _of_stems(some: frozenset[str]) -> Direction:
    return _joined([int(digit, 16) - _ZERO for digit in _directions().get(stem, b"").hex()] for stem in some)


def _joined(directions: Iterable[Sequence[float]]) -> Direction:
    total = [sum(parts) for parts in zip(*filter(None, directions), strict=True)]
    length = math.hypot(*total) or 1
    return tuple(part / length for part in total)


@cache
def _directions() -> dict[str, bytes]:
    return msgpack.decode((FOLDER / "meanings.msgpack").read_bytes(), type=dict[str, bytes])
