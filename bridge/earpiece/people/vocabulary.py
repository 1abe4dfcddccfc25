"""What words mean, as far as a conversation needs to know. The lists are in prompts/people/words.toml."""

import re
import tomllib
from functools import cache, lru_cache
from typing import Literal

from msgspec import Struct, convert

from earpiece.assets import ASSETS
from earpiece.banter.wording import runs, words
from earpiece.questions.stems import bare, stem
from earpiece.rules.mission.playbook import Pressure

FOLDER = ASSETS / "prompts" / "people"
SmallTalk = Literal["greeting", "farewell", "wants", "hiding", "more"]


class Patterns(Struct):
    preamble: str
    question: str
    speaks_to: str
    musing: str
    approaches: str
    of_the_game: str
    of_the_room: str


class Signs(Struct):
    described: str
    said: str


class Vocabulary(Struct):
    filler: str
    not_names: str
    alike: list[str]
    irregular: dict[str, str]
    patterns: Patterns
    small_talk: dict[SmallTalk, str]
    pressure: dict[Pressure, Signs]


@cache
def vocabulary() -> Vocabulary:
    return convert(tomllib.loads((FOLDER / "words.toml").read_text(encoding="utf-8")), Vocabulary)


def small_talk(text: str) -> SmallTalk | None:
    return next((kind for kind, shape in vocabulary().small_talk.items() if re.fullmatch(shape, bare(text))), None)


def pressure_in(speech: str) -> Pressure | None:
    return next((how for how, signs in vocabulary().pressure.items() if re.search(signs.said, bare(speech))), None)


@lru_cache(maxsize=1024)
def stems(text: str) -> frozenset[str]:
    """Of the words that say what a text is about."""
    return frozenset(_stem(word) for word in words(text) if word not in _filler() and _stem(word) not in _filler())


@lru_cache(maxsize=1024)
def notions(text: str) -> frozenset[int]:
    """The lists of like words that a text draws on."""
    return frozenset(notion for run in runs([*map(_stem, words(text))]) for notion in _notions().get(run, ()))


def _stem(word: str) -> str:
    return stem(vocabulary().irregular.get(word, word))


@cache
def _filler() -> frozenset[str]:
    return frozenset(words(vocabulary().filler))


@cache
def _notions() -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for notion, listed in enumerate(vocabulary().alike):
        for entry in listed.split(","):
            found.setdefault(" ".join(map(_stem, words(entry))), []).append(notion)
    return found
