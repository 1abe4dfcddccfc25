"""What words mean, as far as a conversation needs to know. The lists are in prompts/people/."""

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
    anyone: str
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
    return frozenset(stem_of(word) for word in words(text) if word not in _filler() and stem_of(word) not in _filler())


@lru_cache(maxsize=1024)
def notions(text: str) -> dict[str, frozenset[int]]:
    """Each word or phrase of a text that is in a list of like words, with the numbers of those lists."""
    return {run: _notions()[run] for run in runs(_phrase(text)) if run in _notions()}


def stem_of(word: str) -> str:
    return stem(vocabulary().irregular.get(word, word))


def _phrase(text: str) -> list[str]:
    return ["me" if word in _anyone() else stem_of(word) for word in words(text)]


@cache
def _filler() -> frozenset[str]:
    return frozenset(words(vocabulary().filler))


@cache
def _anyone() -> frozenset[str]:
    return frozenset(words(vocabulary().anyone))


@cache
def _notions() -> dict[str, frozenset[int]]:
    found: dict[str, frozenset[int]] = {}
    for notion, row in enumerate((FOLDER / "alike.txt").read_text(encoding="utf-8").splitlines()):
        for entry in row.split(",") if row and not row.startswith("#") else ():
            phrase = " ".join(_phrase(entry))
            found[phrase] = found.get(phrase, frozenset()) | {notion}
    return found
