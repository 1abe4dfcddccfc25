"""English words and their forms."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, chain

_WORD = re.compile(r"[^\W_]+")
_UNSEEN = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff]")
_APOSTROPHE = re.compile("['\u2019](?:(?:s|ll|re|d|ve)\\b)?")  # with its ending, or "he'll" would be swearing
_LONGEST_PHRASE = 6


def words(text: str) -> list[str]:
    """Without case, accents or punctuation."""
    return _WORD.findall(_APOSTROPHE.sub("", plain(text)))


@lru_cache(maxsize=256)
def phrases(text: str) -> frozenset[str]:
    """Every word of the text, and every short run of them."""
    return frozenset(runs(words(text)))


@lru_cache(maxsize=4096)
def forms(phrase: str) -> frozenset[str]:
    """The phrase, with its last word in the plural or as a verb too."""
    *start, word = words(phrase) or [""]
    found = {word, word + "s"}
    if word.endswith(("s", "x", "z", "ch", "sh", "o")):
        found.add(word + "es")
    if re.search("[^aeiou]y$", word):
        found |= {word[:-1] + "ies", word[:-1] + "ied"}
    if len(stem := _stem(word)) > 2:
        found |= {stem + "ed", stem + "ing"}
    return frozenset(" ".join([*start, form]) for form in found)


def gerund(verb: str) -> str:
    if verb.endswith("ie"):
        return f"{verb[:-2]}ying"
    return f"{verb if verb.endswith(('oe', 'ee')) else _stem(verb)}ing"


def is_plural(phrase: str) -> bool:
    """A "can of beans" is not."""
    return bool(re.search(r"([^siu]s|feet|teeth|mice|men)$", phrase.partition(" of ")[0].casefold()))


def plain(text: str) -> str:
    return _UNSEEN.sub("", unicodedata.normalize("NFKD", text)).casefold()


def runs(said: list[str]) -> Iterator[str]:
    spaced = [f" {word}" for word in said]
    return chain(*(accumulate(spaced[n + 1 : n + _LONGEST_PHRASE], initial=word) for n, word in enumerate(said)))


def _stem(word: str) -> str:
    """A short word doubles its last letter, which keeps "rat" apart from "rated"."""
    short = re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]|.*(drop|step|flip|nap|slam|stab)", word)
    return word + word[-1] if short else word.removesuffix("e")
