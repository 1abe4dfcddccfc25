"""What the GM's words ask for, if they ask for a whisper at all."""

import re
import tomllib
from functools import cache
from typing import Literal, NamedTuple

from earpiece.banter.wording import phrases, words
from earpiece.whispers.book import FOLDER, Book, called_up, cues
from earpiece.whispers.dealer import filled

Kind = Literal["complications", "person", "enemy", "scene", "oracle", "missed"]

LONGEST = 200
_MOST_WORDS = 6  # for a person, an enemy or a place
_ONE = re.compile(r"an? |another ", re.IGNORECASE)
_THE = re.compile(r"^the (?=([aeiou])?.*[^s]$)", re.IGNORECASE)
_A_FEW = re.compile(r"^a (?:(?:couple|pair|bunch|squad|gang|group) of|few) ", re.IGNORECASE)
_SEVERAL = ("some", "more", "two", "three")
_ORDINALS = {"first": 0, "one": 0, "1": 0, "second": 1, "two": 1, "2": 1, "third": 2, "three": 2, "3": 2}


class Wish(NamedTuple):
    kind: Kind
    words: str = ""  # who, where or whether


def wish_in(text: str, book: Book) -> Wish | None:
    if question := for_the_oracle(text):
        return Wish("oracle", question)
    if _match("missed", text):
        return Wish("missed")
    if _match("complications", text):
        return Wish("complications")
    if found := _match("scene", text):
        return Wish("scene", found[1] or "")
    if (found := _match("detour", text)) and len(found[1].split()) <= _MOST_WORDS:
        return Wish("scene", found[1]) if found[2] or is_a_place(found[1], book) else None
    if found := _match("someone", text):
        return someone(found[1], book)
    if _match("meeting", text):
        return Wish("person")
    about_the_rules = _has("rules", text) or not cues(book.rules_words).isdisjoint(phrases(text))
    return Wish("oracle", found[0]) if (found := _match("question", text)) and not about_the_rules else None


def for_the_oracle(text: str) -> str:
    """The question, where it is put to the oracle in so many words."""
    found = _match("oracle", text)
    return next(filter(None, found.groups())) if found else ""


def choice_in(text: str) -> int | None:
    """Which of the latest whisper's options the GM takes, counting from 0."""
    found = _match("take", text)
    return _ORDINALS[(found[1] or found[2] or "1").lower()] if found else None


def someone(who: str, book: Book) -> Wish | None:
    """English puts the noun last, so a security guard is somebody and a security check is not."""
    who = _THE.sub(lambda the: "an " if the[1] else "a ", _A_FEW.sub("some ", who))
    said = words(who)
    if not 0 < len(said) <= _MOST_WORDS:
        return None
    noun, kind = said[-1], " ".join(word for word in said if word not in ("a", "an", "another", "new", *_SEVERAL))
    if kind in cues(_words("any_person")):
        return Wish("person")
    if kind in cues(_words("any_enemy")):
        return Wish("enemy")
    if _has("no_job", noun):
        return None
    endings = tuple(_words("job_endings").split(", "))
    foe, job = called_up(book.foes, noun), called_up(book.trades, noun) or noun.removesuffix("s").endswith(endings)
    one = _ONE.match(who)
    if (foe or job) and (_has("hostile", who) or said[0] in _SEVERAL):
        return Wish("enemy", who)
    if one and (foe or job) and (called_up(book.trades, who) or not foe):
        return Wish("person", who)
    return Wish("enemy", who) if foe and (one or noun.endswith("s")) else None


def is_a_place(text: str, book: Book) -> bool:
    return bool(called_up(book.places, text)) or _has("places", text)


def _match(name: str, text: str) -> re.Match[str] | None:
    phrase = " ".join(text.replace("\u2019", "'").split()).rstrip(".?!, ").removesuffix(" please").rstrip(",")
    lead_in = _pattern("lead_in").match(phrase)
    return _pattern(name).fullmatch(phrase, lead_in.end() if lead_in else 0) if len(phrase) <= LONGEST else None


def _has(name: str, text: str) -> bool:
    return not cues(_words(name)).isdisjoint(phrases(text))


def _words(name: str) -> str:
    return _asking()["words"][name]


@cache
def _pattern(name: str) -> re.Pattern[str]:
    patterns = _asking()["patterns"]
    return re.compile(filled(patterns[name], patterns), re.IGNORECASE)


@cache
def _asking() -> dict[str, dict[str, str]]:
    return tomllib.loads((FOLDER / "asking.toml").read_text(encoding="utf-8"))
