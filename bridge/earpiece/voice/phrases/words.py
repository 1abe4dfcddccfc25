"""Words: how they are written, inflected and pronounced."""

import re
import unicodedata
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz

_WORD = re.compile(r"\d+|[^\W\d_]+(?:['\u2019][^\W\d_]+)*|[+&]")
_PAUSE = re.compile(r"[,.;:!?\"\u201c\u2013\u2014]|\s-")
_WE_ARE = re.compile(r"^we['\u2019](?:re|ll)$")  # without their apostrophes, they would be other words
_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
)
_SPELLED_OUT = {word: str(number) for number, word in enumerate(_NUMBERS.split())}
_SPELLED_OUT |= {"+": "plus", "&": "and"}
_SPELLED_OUT |= {"mr": "mister", "dr": "doctor", "doc": "doctor", "sgt": "sergeant", "capt": "captain"}

# English spelling, roughly as it sounds. Capitals stand for sounds that have no letter of their own.
_SOUNDS = [
    (re.compile(spelling), sound)
    for spelling, sound in {
        "colonel": "kernel",
        "^ewe|^u$": "yu",
        "^[kg]n": "n",
        "^wr": "r",
        "^x": "z",
        "wh": "w",
        "ph": "f",
        "igh": "i",
        "gh": "",
        "t?ch|sh|ti(?=on)": "S",
        "th": "T",
        "c(?=[eiy])|z": "s",
        "ck|c|q": "k",
        "x": "ks",
        "dg": "j",
        "(?<=..[^aeiou])e(?=s?$)": "",
        "(?<=[aeiou])[hw]": "",
        "e[aeiy]|ie|(?<=.)y": "i",
        "o[ou]|ue": "u",
        "([aeiou])[aeiou]+": r"\1",
        r"(.)\1+": r"\1",
    }.items()
]
_BLURRED = str.maketrans("eioubdgvmT", "aaaaptkfnf")


class Word(NamedTuple):
    plain: str  # lower case, without accents or apostrophes, and a number in digits
    start: int
    end: int
    pause: bool  # punctuation comes before it


def words_of(text: str) -> list[Word]:
    words: list[Word] = []
    for found in _WORD.finditer(text):
        written = _WE_ARE.sub("we", unicodedata.normalize("NFKD", found[0]).casefold())
        letters = "".join(filter(str.isalnum, written)) or found[0]
        pause = bool(words and _PAUSE.search(text, words[-1].end, found.start()))
        words.append(Word(_SPELLED_OUT.get(letters, letters), found.start(), found.end(), pause))
    return words


@lru_cache(maxsize=4096)
def plain(text: str) -> tuple[str, ...]:
    return tuple(word.plain for word in words_of(text))


def longest_matches(words: Sequence[str], known: Container[tuple[str, ...]], longest: int) -> Iterator[tuple[int, int]]:
    """Where each known name or phrase starts and ends, from left to right. A whole name beats a part of it."""
    start = 0
    while start < len(words):
        ends = range(min(start + longest, len(words)), start, -1)
        if end := next((end for end in ends if tuple(words[start:end]) in known), None):
            yield start, end
        start = end or start + 1


def present_forms(word: str) -> set[str]:
    """Some of these are not English, which does no harm: nobody says them."""
    third = {"have": "has"}.get(word, f"{word[:-1]}ies" if word.endswith("y") else f"{word}es")
    going = f"{word[:-2]}ying" if word.endswith("ie") else f"{word.removesuffix('e')}ing"
    return {f"{word}s", third, going, f"{word}ing", f"{word}{word[-1]}ing"}


def past_forms(word: str) -> set[str]:
    return {f"{word.removesuffix('e')}ed", f"{word}{word[-1]}ed"}


@lru_cache(maxsize=8192)
def sound_of(word: str) -> str:
    for spelling, sound in _SOUNDS:
        word = spelling.sub(sound, word)
    return word


def _blurred(sound: str) -> str:
    """Without the differences that a poor microphone loses first: vowels, and whether a consonant is voiced."""
    return sound.translate(_BLURRED)


def likeness(sound: str, other: str) -> float:
    """From 0 to 1."""
    return (fuzz.ratio(sound, other) + fuzz.ratio(_blurred(sound), _blurred(other))) / 200


def rhyme_of(sound: str) -> str:
    return re.sub("^[^aeiou]+", "", sound)
