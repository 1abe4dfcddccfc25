"""Whom a phrase is said to, and what is said."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from earpiece.banter.wording import runs, words
from earpiece.people.vocabulary import pressure_in, small_talk, vocabulary
from earpiece.questions.stems import bare
from earpiece.rules.mission.people import Person
from earpiece.rules.mission.playbook import Pressure
from earpiece.voice.phrases.words import longest_matches, sound_of

_PRONOUN = re.compile(r"\b(?:him|her|them)\b", re.IGNORECASE)
_SUBJECT = r"(?:\w+ ){0,7}?"  # "I", "Nadia leans over and"
_ASKS = re.compile(  # with nobody named
    rf'(?i){_SUBJECT}(?:(?:asks?|says?)(?=\s*[,:"\u201c])|asks?(?= (?:about|if|wh\w+|how)\b))'
)
_AND_ASKS = re.compile(
    r"(?i)(?: \w+){0,4}?,? (?:and|to|then)(?: \w+ly)? (?:ask|say|tell|whisper)s?(?: him| her| them)?\b"
)
_MOST_MENTIONS = 6
_LONGEST_NAME = 6  # words
_EDGES = ' ,:;-"\u201c\u201d'


class Address(NamedTuple):
    person: Person
    words: str
    how: Pressure | None = None
    described: bool = False  # "I ask her", and not the spy's own speech


def address_in(text: str, people: Sequence[Person], partner: Person | None, taken: set[str]) -> Address | None:
    """Words that are plainly for someone. `taken` holds the words of other characters' names."""
    places = list(mentions(text, people, taken))
    if partner:
        places += [(partner, text[: found.start()], text[found.end() :]) for found in _PRONOUN.finditer(text)]
    for person, before, after in places[:_MOST_MENTIONS]:
        if address := _described(text, person, before, after) or _called(person, before, after):
            return address
    if partner and (asks := _ASKS.match(text)) and not _muses(asks[0]):
        rest = text[asks.end() :]
        return Address(partner, _speech(text, rest), pressure_in(rest), described=True)
    return None


def put_in_a_mouth(text: str, people: Sequence[Person]) -> Address | None:
    """The GM's "as Vane: ..." or "Vane says ..."."""
    for person, before, after in mentions(text, people, set()):
        says = re.match(r"\s*(?:says|replies|answers)\b", after)
        if bare(before) in ("as", "speak as", "say as") or (says and not bare(before)):
            speech = after[says.end() if says else 0 :].strip(_EDGES)
            return Address(person, speech) if speech else None
    return None


def is_question(text: str) -> bool:
    patterns = vocabulary().patterns
    return text.rstrip().endswith("?") or bool(re.match(f"{patterns.preamble}(?:{patterns.question})", bare(text)))


def is_table_talk(text: str) -> bool:
    return is_about_the_room(text) or bool(re.search(vocabulary().patterns.of_the_game, bare(text)))


def is_about_the_room(text: str) -> bool:
    """Snacks, diaries and microphones."""
    return bool(re.search(vocabulary().patterns.of_the_room, bare(text)))


def _called(person: Person, before: str, after: str) -> Address | None:
    """ "Vane, who knew?" and "Who knew, Vane?"."""
    rest, opening = after.lstrip(_EDGES + ".!?").rstrip(_EDGES), before.strip(_EDGES)
    if _PRONOUN.fullmatch(opening) or re.match(r"['\u2019]s\b", after):
        return None
    if re.fullmatch(vocabulary().patterns.preamble, f"{bare(before)} ".lstrip()):
        if not bare(rest):
            return Address(person, opening or "Hello.")
        if re.match(r"\s*[,:!?.-]", after) or is_question(rest) or pressure_in(rest) or small_talk(rest):
            return Address(person, rest, pressure_in(rest))
    elif not bare(rest) and before.rstrip().endswith(","):
        return Address(person, opening + after.strip(), pressure_in(opening))
    return None


def _described(text: str, person: Person, before: str, after: str) -> Address | None:
    if _muses(before):
        return None
    marked = f"{bare(before)} @ {bare(after)}"
    for how, signs in vocabulary().pressure.items():
        if re.search(rf"(?<!\w)(?:{signs.described})", marked):
            return Address(person, text, how, described=True)
    if re.fullmatch(_SUBJECT + vocabulary().patterns.speaks_to, bare(before)):
        return Address(person, _speech(text, after), pressure_in(after), described=True)
    if re.fullmatch(_SUBJECT + vocabulary().patterns.approaches, bare(before)):
        asks = _AND_ASKS.match(after)
        return asks and Address(person, _speech(text, after[asks.end() :]), pressure_in(after), described=True)
    return None


def _speech(text: str, rest: str) -> str:
    """What the spy says, where that can be told from how it was described."""
    speech = rest.strip(_EDGES)
    if not bare(speech):
        return "Hello."
    if bare(speech).startswith("about "):
        return f"Tell me {speech.rstrip('.?')}."
    return speech if re.match(r'\s*[,:"\u201c]', rest) or small_talk(speech) else text


def _muses(text: str) -> bool:
    return bool(re.search(vocabulary().patterns.musing, bare(text)))


def mentions(text: str, people: Sequence[Person], taken: set[str]) -> Iterator[tuple[Person, str, str]]:
    """Each with the text on either side of the name, from left to right."""
    names: dict[str, Person] = {}
    not_names = set(words(vocabulary().not_names))
    for person in reversed(people):
        parts = (run.split() for run in runs([word for word in words(person.name) if not word.isdecimal()]))
        names |= {" ".join(part): person for part in parts if not_names.isdisjoint((part[0], part[-1]))}
    names = {name: person for name, person in names.items() if not taken.issuperset(name.split())}
    for person in reversed(people):
        names |= {" ".join(words(name)).removeprefix("the "): person for name in (*person.called, person.name)}
    tokens = list(re.finditer(r"[^\W_]+", text))
    said = ["".join(words(token[0])) for token in tokens]
    if len(said) > 1 and text[tokens[0].end() :].startswith(",") and said[0] not in names.keys() | taken:
        said[0] = next((name for name in names if sound_of(name) == sound_of(said[0])), said[0])
    for start, end in longest_matches(said, {tuple(name.split()) for name in names}, _LONGEST_NAME):
        first = start
        while first and said[first - 1] in not_names - {"of", "on", "and"}:
            first -= 1
        yield names[" ".join(said[start:end])], text[: tokens[first].start()], text[tokens[end - 1].end() :]
