"""Picking the thing or the deed out of a player's words, for a line to be built around. In doubt, it picks nothing."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from earpiece.assets import ASSETS
from earpiece.banter.wording import forms, gerund

# What each holds is in docs/voice.md. A thing may be a prop, scenery or a belonging too.
TOPICS = ("thing", "prop", "scenery", "belonging", "part", "person", "disguise", "insult", "move", "deed", "act")

_TOKEN = re.compile(r"[^\W_]+(?:['-][^\W_]+)*|[^\w\s]")
_LONGEST = 3  # words in a noun phrase
_MOST_READ = 120  # words


class _Word(NamedTuple):
    typed: str
    plain: str


class _Phrase(NamedTuple):
    start: int  # of its determiner, if it has one
    end: int
    owner: str  # its determiner
    words: list[_Word]

    @property
    def text(self) -> str:
        return " ".join(word.typed for word in self.words)


@lru_cache(maxsize=256)
def topics_in(text: str, names: tuple[str, ...] = (), *, spoken: bool = False) -> dict[str, str]:
    """By slot. `names` are the characters', who are not things. `spoken` words were said to an enemy."""
    said = _words(text)
    people = _known("people") | {form for name in names for word in _words(name)[-1:] for form in forms(word.plain)}
    found: dict[str, str] = {}
    for phrase in _phrases(said, spoken=spoken):
        slots = _slots(phrase, said, people, spoken=spoken)
        if not spoken and slots and (act := _act(phrase, said)):
            found.setdefault("act", act)
        if "prop" in slots and "prop" not in found:  # what they hit with matters more than what they passed
            found |= slots
        elif "thing" not in slots or "thing" not in found:
            found = slots | found
    for before, word in zip([_Word("", ""), *said], said, strict=False):
        verb = _verbs().get(word.plain, "")
        if word.plain in _listed("moves") - _listed("deeds"):
            found.setdefault("move", word.plain)
        elif verb in _listed("deeds") and not spoken and _leads_a_verb(before, word):
            found.setdefault("deed", gerund(verb))
    return found | _named_outright(said, found, spoken=spoken)


def _named_outright(said: list[_Word], found: dict[str, str], *, spoken: bool) -> dict[str, str]:
    """A whole description such as "fireball!", or a whole insult such as "you absolute turnip"."""
    words = [word for word in said if word.plain[:1].isalnum()]
    if spoken:
        words = words[1:] if len(words) > 2 and words[0].plain == "you" and words[1].plain in _listed("sneers") else []
    if not (0 < len(words) <= 2 + spoken and all(map(_is_content, words))):
        return {}
    text, last = " ".join(word.plain if word.typed.istitle() else word.typed for word in words), words[-1].plain
    if spoken:
        return {"insult": f"{'an' if text[0] in 'aeio' or text.startswith(('ut', 'ug')) else 'a'} {text}"}
    known = words[0].plain in _verbs() or last in _known("vague") | _known("people") | _listed("adjectives")
    return {} if known or "deed" in found else {"move": text}


def _act(phrase: _Phrase, said: list[_Word]) -> str:
    """A verb with its object, as in "picking the lock" or "swinging from the chandelier"."""
    place = phrase.start - 1
    while place > 0 and said[place].plain in _listed("places"):
        place -= 1
    if place < 0 or phrase.owner not in ("the", "a", "an", "some") or not _is_content(said[place]):
        return ""
    word, before = said[place].plain, said[place - 1].plain if place else "i"
    led = before in ("i", "ill", "we", "to", "and", "then", "just") or before.endswith("ly")
    verb = _verbs().get(word) or ("" if word.endswith(("ed", "ing", "s")) or before not in ("i", "ill") else word)
    after = [later.plain for later in said[phrase.end : phrase.end + 1]]
    # "Kick the door" is whole, and "kick the door open" or "tie the rope to" is not.
    whole = not after or not after[0].isalnum() or after[0] in ("and", "then", "with", "at", "while", "so", "using")
    if not (verb and led and whole) or verb in _listed("unfinished"):
        return ""
    return " ".join([gerund(verb), *(each.typed for each in said[place + 1 : phrase.end])])


def _words(text: str) -> list[_Word]:
    """Without whatever is denied: "I don't use the rope" is not about a rope."""
    said, denied = [], False
    typed = text.replace("\u2019", "'")
    for token in _TOKEN.findall(typed.lower() if typed.isupper() else typed)[:_MOST_READ]:
        plain = token.casefold().replace("'", "")
        denied = plain in _listed("negatives") or (denied and token[0].isalnum() and plain not in ("but", "i", "just"))
        said.append(_Word(",", ",") if denied else _Word(token, plain))
    return said


def _phrases(said: list[_Word], *, spoken: bool) -> Iterator[_Phrase]:
    place = 0
    while place < len(said):
        word, before = said[place], said[place - 1].plain if place else ""
        owner = "his" if word.typed.endswith("'s") and word.plain not in _listed("stops") | {"lets", "thats"} else ""
        owner = owner or (word.plain if word.plain in _listed("determiners") else "")
        after = [later.plain for later in said[place + 1 : place + 3]]
        bare = (
            before == "with"
            or (before == "of" and said[place - 2].plain in _known("amounts"))
            or _verbs().get(before) in _listed("wielding")
            or (not place and "to" in after and word.plain not in _verbs())  # "ladle to the knee"
        )
        if spoken and word.plain in _listed("adjectives") and not before[:1].isalnum():
            owner = "your"  # "nice hat"
        first = place + bool(owner)
        words = _noun_phrase(said, first, letting=before in _known("letting")) if owner or bare else []
        if words and (owner or words[0].plain not in _verbs()) and (owner != "her" or _is_hers(said, first)):
            yield _Phrase(place, first + len(words), owner, words)
        place = max(first + len(words), place + 1)


def _is_hers(said: list[_Word], first: int) -> bool:
    """ "Her hat" is, and "send her flying" is not."""
    return said[first].plain not in _verbs() and not said[first].plain.endswith(("ing", "ed"))


def _noun_phrase(said: list[_Word], first: int, *, letting: bool) -> list[_Word]:
    words: list[_Word] = []
    for place in range(first, len(said)):
        word, following = said[place], said[place + 1] if place + 1 < len(said) else _Word("", "")
        named = bool(words) and words[-1].plain not in _listed("adjectives")  # a noun has been reached
        if word.typed.endswith("'s"):
            return []
        if word.plain == "of" and named and words[-1].plain in _known("amounts"):
            return []
        if named and words[-1].plain in _known("people"):
            break
        if word.plain == "own" and not words:
            continue
        if not _is_content(word) or (named and _ends_a_phrase(word, following, letting=letting)):
            break
        words.append(word)
    whole = 0 < len(words) <= _LONGEST and words[-1].plain not in _listed("adjectives")
    participle = whole and words[-1].plain.endswith("ed") and words[-1].plain not in _known("nouns")
    return words if whole and not participle else []


def _is_content(word: _Word) -> bool:
    small = word.plain in _listed("stops") or word.plain in _listed("places") or word.plain in _listed("determiners")
    adverb = word.plain.endswith("ly") and word.plain not in _known("nouns")
    return word.plain[:1].isalpha() and not small and not adverb


def _ends_a_phrase(word: _Word, following: _Word, *, letting: bool) -> bool:
    """Whether a word that follows a noun is a verb or a result, as in "the shelf tips" or "kick the door open"."""
    if word.plain in _known("nouns"):
        return False
    if word.plain in _listed("adjectives") or word.plain.endswith(("ing", "ed")):
        return True
    verb = _verbs().get(word.plain)
    return bool(verb) and (verb != word.plain or letting or following.plain in _listed("determiners") | {"him", "them"})


def _slots(phrase: _Phrase, said: list[_Word], people: frozenset[str], *, spoken: bool) -> dict[str, str]:
    lead = [word.plain for word in said[max(0, phrase.start - 5) : phrase.start]]
    noun, before = phrase.words[-1].plain, lead[-1] if lead else ""
    clause = " ".join(["", *lead]).removesuffix(" am")
    clause = clause.removesuffix("m") if before == "im" else clause
    article = phrase.owner if phrase.owner in ("a", "an", "the") else ""
    if noun in _known("vague"):
        return {}
    if article and not spoken and clause.endswith(tuple(f" {words}" for words in _lists()["posing"])):
        return {"disguise": f"{article} {phrase.text}"}
    if article in ("a", "an") and spoken and clause.endswith(tuple(f" {words}" for words in _lists()["likening"])):
        return {"insult": f"{article} {phrase.text}"}
    if spoken and phrase.owner == "my" and before == "like":
        return {"insult": f"your {phrase.text}"}
    if before == "like" or (phrase.words[-1].typed.istitle() and not phrase.owner):
        return {}
    if noun in people or noun.endswith("man") or _verbs().get(before) in _listed("persuading"):
        return {"person": phrase.text} if article and not noun.endswith(("s", "men")) else {}
    if noun in _known("body"):
        return {"part": noun} if phrase.owner in {"the", *_listed("theirs")} else {}
    if noun in _listed("moves"):
        return {} if spoken else {"move": phrase.text}
    return dict.fromkeys(("thing", *_roles(phrase, lead, spoken=spoken)), phrase.text)


def _roles(phrase: _Phrase, lead: list[str], *, spoken: bool) -> Iterable[str]:
    before = lead[-1] if lead else ""
    if spoken:
        return ["belonging"] * (phrase.owner == "your")
    if phrase.owner in _listed("theirs"):
        return ["belonging"]
    if before == "with" or not phrase.owner or _verbs().get(before) in _listed("wielding"):
        return ["prop"]
    return ["scenery"] * (before in _listed("places") - {"out", "up"} and phrase.owner in ("the", "a", "an"))


def _leads_a_verb(before: _Word, word: _Word) -> bool:
    """ "I duck" and "start singing" are deeds, and "a rubber duck" is not."""
    if word.plain.endswith("ing"):
        return before.plain not in _listed("determiners")
    return not _is_content(before) and before.plain not in _listed("determiners") | _listed("places")


def is_a_feature(noun: str) -> bool:
    """Something that a person has or wears."""
    return noun in _known("features") or noun in _known("body")


@cache
def _lists() -> dict[str, Any]:
    return tomllib.loads((ASSETS / "prompts" / "words.toml").read_text(encoding="utf-8"))


@cache
def _listed(kind: str) -> frozenset[str]:
    return frozenset(_lists()[kind].split())


@cache
def _known(kind: str) -> frozenset[str]:
    """In the plural too."""
    return frozenset(form for word in _listed(kind) for form in (word, f"{word}s", f"{word}es"))


@cache
def _verbs() -> dict[str, str]:
    """From any form to the plain one."""
    plain = {verb for kind in ("verbs", "deeds", "wielding", "persuading", "letting") for verb in _listed(kind)}
    inflected = {form: verb for verb in plain for form in (*forms(verb), gerund(verb))}
    return {**inflected, **{verb: verb for verb in plain}, **_lists()["irregular"]}
