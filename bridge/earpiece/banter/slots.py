"""Fitting what players typed into a line, or leaving it out where it would not read well."""

import re
from collections.abc import Mapping
from functools import cache

from earpiece.assets import ASSETS
from earpiece.banter.english import is_a_feature
from earpiece.banter.topics import TOPICS

# The most characters that each slot can hold before the joke is lost.
SLOTS = {"spy": 40, "enemy": 40, "comrade": 40, "look": 80, "weapon": 40, "simon": 60, "description": 140}
SLOTS |= dict.fromkeys((*TOPICS, "earlier", "rival", "heckler"), 45) | {"slip": 300}
NAMES = ("spy", "enemy", "comrade", "rival", "heckler")
SLOT = re.compile(r"\{([^{}]*)\}")

_ARTICLE = re.compile(r"(an?|the|some|my|his|her|their|its) ", re.IGNORECASE)
_NUMBER = re.compile(r"(two|three|four|five|several|\d+) (?!(foot|feet|ft|years?|inch|cm)\b)", re.IGNORECASE)
_SENTENCE = re.compile(r"(i|he|she|they|it|we|you)\b|(none|nothing|n/a|tbd|unarmed)$", re.IGNORECASE)
_INTRODUCTION = re.compile(r"((i|he|she|they|it)( am| is| are|['\u2019]\w+)|(\w+ )?looks? like) ", re.IGNORECASE)
_FIRST_SENTENCE = re.compile(r"(?<=\w{4})[.!?;] ")
_AFTER_THE_NOUN = re.compile(r",| (with|in|who|that|on|from|of|named|called|\w{3,}ing)\b")
_DETERMINED = re.compile(r"\b(your|the|that|my|their|no) $", re.IGNORECASE)
_CLAUSE_START = re.compile(r"(^|[,.!?] )$")
_SENTENCE_START = re.compile(r'(^|[.!?]"? )"?$')


def tidy(typed: Mapping[str, str]) -> dict[str, str]:
    """The slots that can be used, ready to go in mid-sentence."""
    ready = {}
    for slot, most in SLOTS.items():
        if not typed.get(slot):
            continue
        text = " ".join(typed[slot].split())
        if slot == "description":
            text = text.strip('"\u201c\u201d').replace('"', "'")
        text = text.rstrip(" .!?,;:\u2026")
        if slot in ("look", "weapon"):
            text = _noun_phrase(text)
        if slot == "look":
            text = _with_article(text)
        if len(text) <= most and any(char.isalnum() for char in text):
            ready[slot] = text
    return ready


def fill(template: str, values: Mapping[str, str]) -> str:
    """A stock line, a line that was written for any spy, or what a cue says happened, with its {slots} filled."""
    text, *rest = SLOT.split(template)
    for slot, after in zip(rest[::2], rest[1::2], strict=True):
        text += (_fit(slot, values[slot], text, after) if slot in values else f"{{{slot}}}") + after
    return text


def _fit(slot: str, text: str, before: str, after: str) -> str:
    """The text as it reads in its place: "your sword", not "your a sword", and a capital to start a sentence."""
    if slot == "weapon" and _DETERMINED.search(before) and (article := _ARTICLE.match(text)):
        return text[article.end() :]
    if slot in NAMES and _CLAUSE_START.search(before) and after.startswith((",", ".", "!", "?")):
        text = as_addressed(text)
    return text[0].upper() + text[1:] if _SENTENCE_START.search(before) else text


def as_addressed(name: str) -> str:
    """Nobody says "Hold still, The Baron"."""
    return re.sub("^[Tt]he ", "", name)


def unnumbered(name: str) -> str:
    """Guard 2 is a label for the GM. A model would say it aloud."""
    return re.sub(r"(?<=\S)\s+[#(]?\d+\)?$", "", name)


def _noun_phrase(text: str) -> str:
    if introduction := _INTRODUCTION.match(text):
        text = text[introduction.end() :]
    text = _FIRST_SENTENCE.split(text)[0]
    if _SENTENCE.match(text):
        return ""
    return text[0].lower() + text[1:] if _ARTICLE.match(text) or _NUMBER.match(text) else text


def _with_article(look: str) -> str:
    """A "red panda in a hat" gains its article. "Tall and dark" and "a grey suit" are nobody, and are left out."""
    head = _AFTER_THE_NOUN.split(look.lower())[0]
    noun = head.rpartition(" ")[2]
    if _ARTICLE.match(look) or _NUMBER.match(look):
        return "" if any(is_a_feature(part.rpartition(" ")[2]) for part in head.split(" and ")) else look
    if noun not in _creatures():
        return ""
    article = "an" if re.match("(?!uni|ewe|eu|one)[aeiou]", look, re.IGNORECASE) else "a"
    proper = look.partition(" ")[2][:1].isupper() or look[1:2].isupper()  # a Golden Retriever, an MI6 agent
    return f"{article} {look if proper else look[0].lower() + look[1:]}"


@cache
def _creatures() -> frozenset[str]:
    rows = (ASSETS / "prompts" / "creatures.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(word for row in rows if not row.startswith("#") for word in row.split())
