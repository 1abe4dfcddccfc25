"""Which of a person's topics a question is about."""

from collections import Counter
from collections.abc import Container, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz, process

from earpiece.people.meanings import nearness
from earpiece.people.vocabulary import notions, stems
from earpiece.questions.stems import bare
from earpiece.rules.mission.people import Topic

_NAMED, _ALIKE = 3.0, 2.0  # what a word or phrase counts for, if it or its like is in a topic's `about`
_IN_TITLE = 1.3  # times that
_MENTIONED = 0.6  # more, if it is in what the topic says
_NEAR = 0.4  # how near in meaning a guess must be
_ECHO = 0.3  # nearer, if the topic says every word of the question
_MISSPELT, _LONG = 82, 5  # how like a word a slip must be, out of 100, and how long
_ALREADY_HEARD = 0.9  # of two that fit alike, the news wins


class Match(NamedTuple):
    topic: Topic
    plain: bool  # the question asks for this and little else
    guessed: bool = False  # by meaning alone


def best_match(
    question: str, open_: Sequence[Topic], hidden: Sequence[Topic], *, name: str = "", heard: Container[str] = ()
) -> Match | None:
    """A hidden topic is found by its `about` and its evasion, so that guessing at its answer confirms nothing."""
    said = {topic: topic.says for topic in open_} | {topic: topic.evades for topic in hidden}
    known = {stem for topic in said for stem in stems(topic.about)}
    asked = frozenset(_respelt(stem, known) for stem in stems(question) - stems(name))
    signs = {topic: _signs(question, asked, topic, said[topic]) for topic in said}
    rivals = Counter(sign for found in signs.values() for sign, weight in found.items() if weight >= _ALIKE)

    def covered(topic: Topic) -> float:
        return len(asked & {word for sign in signs[topic] for word in sign.split()}) / len(asked) if asked else 1

    def score(topic: Topic) -> float:
        total: float = sum(weight / max(rivals[sign], 1) ** 0.5 for sign, weight in signs[topic].items())
        return total * (1 + nearness(asked, topic.about, said[topic])) * (_ALREADY_HEARD if topic.says in heard else 1)

    def likeness(topic: Topic) -> float:
        return nearness(asked, topic.about, said[topic]) + _ECHO * covered(topic)

    if named := [topic for topic, found in signs.items() if max(found.values(), default=0) >= _ALIKE]:
        best = max(named, key=score)
        return Match(best, plain=covered(best) >= 0.5)
    guess = max(said, key=likeness, default=None)
    return Match(guess, plain=False, guessed=True) if guess and likeness(guess) > _NEAR else None


def _signs(question: str, asked: frozenset[str], topic: Topic, said: str) -> dict[str, float]:
    """The words and phrases of the question that point to this topic, and how strongly."""
    signs: dict[str, float] = {}
    for text, emphasis in ((topic.about, 1), (topic.title, _IN_TITLE)):
        for weight, found in ((_ALIKE, _alike(question, text)), (_NAMED, asked & stems(text))):
            signs |= {sign: max(signs.get(sign, 0), weight * emphasis) for sign in found}
    whole = (phrase for phrase in map(bare, topic.about.split(",")) if " " in phrase)
    signs |= {phrase: _NAMED for phrase in whole if f" {phrase} " in f" {bare(question)} "}
    return signs | {sign: signs.get(sign, 0) + _MENTIONED for sign in _alike(question, said) | (asked & stems(said))}


def _alike(question: str, text: str) -> set[str]:
    """The question's words and phrases that share a list with one of the text's."""
    theirs = frozenset[int]().union(*notions(text).values())
    return {sign for sign, lists in notions(question).items() if lists & theirs}


def _respelt(stem: str, known: set[str]) -> str:
    near = len(stem) >= _LONG and process.extractOne(stem, sorted(known), scorer=fuzz.ratio, score_cutoff=_MISSPELT)
    return near[0] if near else stem
