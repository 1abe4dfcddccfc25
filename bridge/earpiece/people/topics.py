"""Which of a person's topics a question is about."""

from collections import Counter
from collections.abc import Container, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz, process

from earpiece.people.vocabulary import notions, stems
from earpiece.questions.stems import bare
from earpiece.rules.mission.people import Topic

_NAMED, _IN_TITLE, _ALIKE, _MENTIONED = 3.0, 1.0, 2.0, 1.0
_MISSPELT, _LONG = 82, 5  # how like a word a slip must be, out of 100, and how long
_ALREADY_HEARD = 0.9  # of two that fit alike, the news wins


class Match(NamedTuple):
    topic: Topic
    plain: bool  # the question asks for this and little else


def best_match(
    question: str, open_: Sequence[Topic], hidden: Sequence[Topic], *, name: str = "", heard: Container[str] = ()
) -> Match | None:
    """A hidden topic is found by its `about` and its evasion, so that guessing at its answer confirms nothing."""
    topics = [*open_, *hidden]
    known = {stem for topic in topics for stem in stems(topic.about)}
    asked = {_respelt(stem, known) for stem in stems(question) - stems(name)}
    signs = [_signs(question, asked, topic, secret=place >= len(open_)) for place, topic in enumerate(topics)]
    shared = Counter(sign for found in signs for sign in found)

    def score(place: int) -> float:
        total: float = sum(weight / shared[sign] ** 0.5 for sign, weight in signs[place].items())
        return total * (_ALREADY_HEARD if topics[place].says in heard else 1)

    place = max(range(len(topics)), key=score, default=None)
    if place is None or not signs[place]:
        return None
    topic, named = topics[place], max(signs[place].values()) >= _ALIKE
    covered = len([sign for sign in signs[place] if " " not in str(sign)])
    if not named and covered * 3 < len(asked):  # one word in passing
        return None
    return Match(topic, named and covered * 2 >= len(asked))


def _signs(question: str, asked: set[str], topic: Topic, *, secret: bool) -> dict[str | int, float]:
    said = topic.evades if secret else topic.says
    mentioned: set[str | int] = {*(asked & stems(said)), *(notions(question) & notions(said))}
    signs = dict.fromkeys(mentioned, _MENTIONED)
    signs |= dict.fromkeys(notions(question) & notions(topic.about), _ALIKE)
    signs |= {stem: _NAMED + _IN_TITLE * (stem in stems(topic.title)) for stem in asked & stems(topic.about)}
    whole = (phrase for phrase in map(bare, topic.about.split(",")) if " " in phrase)
    return signs | {phrase: _NAMED for phrase in whole if f" {phrase} " in f" {bare(question)} "}


def _respelt(stem: str, known: set[str]) -> str:
    near = len(stem) >= _LONG and process.extractOne(stem, sorted(known), scorer=fuzz.ratio, score_cutoff=_MISSPELT)
    return near[0] if near else stem
