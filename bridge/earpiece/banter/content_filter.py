"""Whether a text is fit to say at this table: its tone, and the topics that the GM has ruled out."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from earpiece.assets import ASSETS
from earpiece.banter.wording import forms, plain, runs, words

TONES = ("family", "cheeky", "savage")

_MASKED = re.compile(r"\b[a-z]+(?:[*@$#!%013]+[a-z]+)+\b|\b[a-z]{1,2}[*@$#%]{2,}")
_SPELLED_OUT = re.compile(r"\b(?:[a-z][ .-]){3,}[a-z]\b")
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}")
_SEPARATORS = re.compile(r"[,;/\n]|\b(?:and|or)\b", re.IGNORECASE)
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")  # scripts that do not part their words


@dataclass(frozen=True, slots=True)
class ContentFilter:
    tone: str = "cheeky"
    off_limits: tuple[str, ...] = ()

    def allows(self, text: str, names: Iterable[str] = ()) -> bool:
        return self.objection(text, names) is None

    def objection(self, text: str, names: Iterable[str] = ()) -> str | None:
        """Why the text may not be said, in words for the GM. The characters' own `names` excuse all but a slur."""
        if not _barred("slurs").isdisjoint(_heard(text)):
            return "It holds a slur."
        if self._fault(text) is None:  # as with nearly every line, so there is nothing to excuse
            return None
        for name in filter(None, names):
            # By its capital, a spy called Spider is told from a spider.
            spellings = "|".join(map(re.escape, (name, name[0].upper() + name[1:], name.upper())))
            text = re.sub(rf"(?<!\w)(?:{spellings})(?!\w)", "someone", text)
        return self._fault(text)

    def _fault(self, text: str) -> str | None:
        heard = _heard(text)
        if not _barred("personal").isdisjoint(heard):
            return "It goes for the player, not the character."
        if not _barred("never").isdisjoint(heard):
            return "It goes too far for any tone."
        if any(not _barred(tone).isdisjoint(heard) for tone in TONES[TONES.index(self.tone) + 1 :]):
            return f"It is too rude for the {self.tone} tone."
        for topic in self.off_limits:
            if any(phrase in heard or (_UNSPACED.match(phrase) and phrase in text) for phrase in _topic(topic)):
                return f"It touches a topic that is off limits: {topic}."
        return None


@lru_cache(maxsize=256)
def _heard(text: str) -> frozenset[str]:
    """The phrases that a listener would take from the text, however its rude words are dressed up."""
    said = _innocent().sub(" something ", " ".join(words(text)))
    found = set(runs(said.split()))
    for keep in (r"\1", r"\1\1") if _DRAWN_OUT.search(said) else ():
        found.update(_DRAWN_OUT.sub(keep, said).split())
    for spelled in _SPELLED_OUT.findall(typed := plain(text)):
        found.add(spelled[::2])
    for masked in _MASKED.findall(typed):
        shape = re.compile(re.sub("[^a-z]", ".", masked))
        readings = (set(filter(shape.fullmatch, _barred(kind))) for kind in ("savage", "slurs", "never", "cheeky"))
        found |= next(filter(None, readings), set())  # the likeliest
    return frozenset(found)


@cache
def _lists() -> dict[str, Any]:
    return tomllib.loads((ASSETS / "prompts" / "content_filter.toml").read_text(encoding="utf-8"))


def _entries(listed: str) -> list[str]:
    return [entry.strip() for entry in listed.split(",") if entry.strip()]


def _all_forms(listed: str) -> frozenset[str]:
    return frozenset(form for entry in _entries(listed) for form in forms(entry))


@cache
def _barred(kind: str) -> frozenset[str]:
    return _all_forms(_lists()[kind])


@cache
def _innocent() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(sorted(_barred('innocent'), key=len, reverse=True))})\b")


@lru_cache(maxsize=256)
def _topic(typed: str) -> frozenset[str]:
    """What gives away a topic, from whatever the GM typed: "Spiders", "no jokes about drowning or fire, please"."""
    found: set[str] = set()
    filler = set(_entries(_lists()["filler"]))
    for part in _SEPARATORS.split(typed):
        said = words(part)
        while said and said[0] in filler:
            said.pop(0)
        while said and said[-1] in filler:
            said.pop()
        if not said:
            continue
        named = {form for root in _roots(said[-1]) for form in forms(" ".join([*said[:-1], root]))}
        found |= named
        for topic in _lists()["topics"]:
            if not _all_forms(topic["called"]).isdisjoint({*named, *runs(said)}):
                found |= _all_forms(topic["words"])
    return frozenset(found)


def _roots(word: str) -> set[str]:
    """The word, and whichever shorter ones it is a form of."""
    cuts = {word[:-cut] + end for cut in (1, 2, 3, 4) for end in ("", "e", "y")}
    if word.endswith("ss") or word in _entries(_lists()["rootless"]):
        return {word}
    return {word} | {root for root in cuts if len(root) > 2 and word in forms(root)}
