"""Picking the thing or the deed out of a player's words, for a line to be built around. In doubt, it picks nothing."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from earpiece.banter.english import known, listed, lists, verbs
from earpiece.banter.wording import forms, gerund

# What each holds is in docs/voice.md. A thing may be a prop, scenery or a belonging too.
TOPICS = (
    "thing",
    "prop",
    "scenery",
    "belonging",
    "part",
    "person",
    "disguise",
    "insult",
    "move",
    "deed",
    "act",
    "word",
)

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
def topics_in(text: str, names: tuple[str, ...] = (), *, spoken: bool = False, aimed: bool = False) -> dict[str, str]:
    """By slot. `names` are the characters', who are not things.

    `spoken` words were said to an enemy. `aimed` ones describe an attack, whose target is no bystander.
    """
    said = _words(text)
    cast = {form for name in names for word in _words(name) if word.plain.isalpha() for form in forms(word.plain)}
    people = known("people") | known("foes") | cast - listed("determiners") - listed("verbs")
    found: dict[str, str] = {}
    for phrase in _phrases(said, spoken=spoken):
        slots = _slots(phrase, said, people, spoken=spoken)
        if aimed and "person" in slots and phrase.words[-1].plain in known("foes") | cast:
            continue
        if not spoken and slots and (act := _act(phrase, said)):
            found.setdefault("act", act)
        if "prop" in slots and "prop" not in found:  # what they hit with matters more than what they passed
            found |= slots
        elif "thing" not in slots or "thing" not in found:
            found = slots | found
    for before, word in zip([_Word("", ""), *said], said, strict=False):
        verb = verbs().get(word.plain, "")
        if word.plain in listed("moves") - listed("deeds"):
            found.setdefault("move", word.plain)
        elif verb in listed("deeds") and not spoken and (before.plain in cast or _leads_a_verb(before, word)):
            found.setdefault("deed", gerund(verb))
    found |= _named_outright(said, found, spoken=spoken)
    return found or (_telling_word(said, cast) if spoken else _any_deed(said, people))


def _telling_word(said: list[_Word], cast: set[str]) -> dict[str, str]:
    """The last word of any weight, for a line to throw back."""
    dull = known("vague") | listed("unfinished") | cast
    words = [word.plain for word in said if _is_content(word) and word.typed.isalpha() and len(word.plain) > 3]
    words = [word for word in words if verbs().get(word, word) not in dull]
    return {"word": words[-1]} if words else {}


def _any_deed(said: list[_Word], people: frozenset[str]) -> dict[str, str]:
    """A verb that no list has, if it needs nothing but its victim: "I outstare him"."""
    words = [word.plain for word in said if word.plain.isalpha() and not word.plain.endswith("ly")]
    if len(words) < 2 or words[0] not in ("i", "ill") or not _is_content(verb := _Word("", words[1])):
        return {}
    whole = set(words[2:]) <= {"on", "at", "the", "him", "her", "them", *people}
    telling = verb.plain not in listed("unfinished") | known("vague") and not verb.plain.endswith(("ed", "ing"))
    return {"deed": gerund(verbs().get(verb.plain, verb.plain))} if whole and telling else {}


def _named_outright(said: list[_Word], found: dict[str, str], *, spoken: bool) -> dict[str, str]:
    """A whole description such as "fireball!", or a whole insult such as "you absolute turnip"."""
    words = [word for word in said if word.plain[:1].isalnum()]
    if spoken:
        words = words[1:] if len(words) > 2 and words[0].plain == "you" and words[1].plain in listed("sneers") else []
    if not (0 < len(words) <= 2 + spoken and all(map(_is_content, words))):
        return {}
    text, last = " ".join(word.plain if word.typed.istitle() else word.typed for word in words), words[-1].plain
    if spoken:
        return {"insult": f"{'an' if text[0] in 'aeio' or text.startswith(('ut', 'ug')) else 'a'} {text}"}
    ordinary = words[0].plain in verbs() or last in known("vague") | known("people") | known("foes") | listed(
        "adjectives"
    )
    return {} if ordinary or "deed" in found else {"move": text}


def _act(phrase: _Phrase, said: list[_Word]) -> str:
    """A verb with its object, as in "picking the lock" or "swinging from the chandelier"."""
    place = phrase.start - 1
    while place > 0 and said[place].plain in listed("places"):
        place -= 1
    if place < 0 or phrase.owner not in ("the", "a", "an", "some") or not _is_content(said[place]):
        return ""
    word, before = said[place].plain, said[place - 1].plain if place else "i"
    led = before in ("i", "ill", "we", "to", "and", "then", "just") or before.endswith("ly")
    verb = verbs().get(word) or ("" if word.endswith(("ed", "ing", "s")) or before not in ("i", "ill") else word)
    after = [later.plain for later in said[phrase.end : phrase.end + 1]]
    # "Kick the door" is whole, and "kick the door open" or "tie the rope to" is not.
    whole = not after or not after[0].isalnum() or after[0] in ("and", "then", "with", "at", "while", "so", "using")
    if not (verb and led and whole) or verb in listed("unfinished"):
        return ""
    return " ".join([gerund(verb), *(each.typed for each in said[place + 1 : phrase.end])])


def _words(text: str) -> list[_Word]:
    """Without whatever is denied: "I don't use the rope" is not about a rope."""
    said, denied = [], False
    typed = text.replace("\u2019", "'")
    for token in _TOKEN.findall(typed.lower() if typed.isupper() else typed)[:_MOST_READ]:
        plain = token.casefold().replace("'", "")
        denied = plain in listed("negatives") or (denied and token[0].isalnum() and plain not in ("but", "i", "just"))
        said.append(_Word(",", ",") if denied else _Word(token, plain))
    return said


def _phrases(said: list[_Word], *, spoken: bool) -> Iterator[_Phrase]:
    place = 0
    while place < len(said):
        word, before = said[place], said[place - 1].plain if place else ""
        owner = "his" if word.typed.endswith("'s") and word.plain not in listed("stops") | {"lets", "thats"} else ""
        owner = owner or (word.plain if word.plain in listed("determiners") else "")
        after = [later.plain for later in said[place + 1 : place + 3]]
        bare = (
            before == "with"
            or (before == "of" and said[place - 2].plain in known("amounts"))
            or verbs().get(before) in listed("wielding")
            or (before in ("of", "than") and spoken)  # "you smell of soup"
            or (place == 2 and said[0].plain == "i" and not spoken and _is_bare_object(said))
            or (not place and "to" in after and word.plain not in verbs())  # "ladle to the knee"
        )
        if spoken and word.plain in listed("adjectives") and not before[:1].isalnum():
            owner = "your"  # "nice hat"
        first = place + bool(owner)
        words = _noun_phrase(said, first, letting=before in known("letting")) if owner or bare else []
        noun = owner or (words and words[0].plain not in verbs()) or (words[1:] and words[0].plain.endswith("ed"))
        if words and noun and (owner != "her" or _is_hers(said, first)):
            yield _Phrase(place, first + len(words), owner, words)
        place = max(first + len(words), place + 1)


def _is_bare_object(said: list[_Word]) -> bool:
    """ "I roll marbles under him" has one, and "I run screaming at him" has none."""
    after = said[3].plain if len(said) > 3 else ""
    placed = after in ("on", "onto", "in", "into", "under", "over", "across", "at")
    return placed and _is_content(said[1]) and not said[2].plain.endswith(("ing", "ward", "wards", "first"))


def _is_hers(said: list[_Word], first: int) -> bool:
    """ "Her hat" is, and "send her flying" is not."""
    return said[first].plain not in verbs() and not said[first].plain.endswith(("ing", "ed"))


def _noun_phrase(said: list[_Word], first: int, *, letting: bool) -> list[_Word]:
    words: list[_Word] = []
    for place in range(first, len(said)):
        word, following = said[place], said[place + 1] if place + 1 < len(said) else _Word("", "")
        named = bool(words) and words[-1].plain not in listed("adjectives")  # a noun has been reached
        if word.typed.endswith("'s"):
            return []
        if word.plain == "of" and named and words[-1].plain in known("amounts"):
            return []
        if word.plain == "of" and named and words[-1].plain in known("holders"):
            held = _noun_phrase(said, place + 1, letting=letting)
            return [*words[-1:], word, *held] if held else words
        if named and words[-1].plain in known("people") | known("foes"):
            break
        if word.plain == "own" and not words:
            continue
        if not _is_content(word) or (named and _ends_a_phrase(word, following, letting=letting)):
            break
        words.append(word)
    whole = 0 < len(words) <= _LONGEST and words[-1].plain not in listed("adjectives")
    participle = whole and words[-1].plain.endswith("ed") and words[-1].plain not in known("nouns")
    return words if whole and not participle else []


def _is_content(word: _Word) -> bool:
    small = word.plain in listed("stops") or word.plain in listed("places") or word.plain in listed("determiners")
    adverb = word.plain.endswith("ly") and word.plain not in known("nouns")
    return word.plain[:1].isalpha() and not small and not adverb


def _ends_a_phrase(word: _Word, following: _Word, *, letting: bool) -> bool:
    """Whether a word that follows a noun is a verb or a result, as in "the shelf tips" or "kick the door open"."""
    if word.plain in known("nouns"):
        return False
    if word.plain in listed("adjectives") or word.plain.endswith(("ing", "ed")):
        return True
    verb = verbs().get(word.plain)
    return bool(verb) and (verb != word.plain or letting or following.plain in listed("determiners") | {"him", "them"})


def _slots(phrase: _Phrase, said: list[_Word], people: frozenset[str], *, spoken: bool) -> dict[str, str]:
    lead = [word.plain for word in said[max(0, phrase.start - 5) : phrase.start]]
    noun, before = phrase.words[-1].plain, lead[-1] if lead else ""
    clause = " ".join(["", *lead]).removesuffix(" am")
    clause = clause.removesuffix("m") if before == "im" else clause
    article = phrase.owner if phrase.owner in ("a", "an", "the") else ""
    if noun in known("vague"):
        return {}
    if article and not spoken and clause.endswith(tuple(f" {words}" for words in lists()["posing"])):
        return {"disguise": f"{article} {phrase.text}"}
    if article in ("a", "an") and spoken and clause.endswith(tuple(f" {words}" for words in lists()["likening"])):
        return {"insult": f"{article} {phrase.text}"}
    if spoken and phrase.owner == "my" and before == "like":
        return {"insult": f"your {phrase.text}"}
    if before == "like" or (phrase.words[-1].typed.istitle() and not phrase.owner):
        return {}
    if noun in people or noun.endswith("man") or verbs().get(before) in listed("persuading"):
        return {"person": phrase.text} if article and not noun.endswith(("s", "men")) else {}
    if noun in known("body"):
        return {"part": noun} if phrase.owner in {"the", *listed("theirs")} else {}
    if noun in listed("moves"):
        return {} if spoken else {"move": phrase.text}
    return dict.fromkeys(("thing", *_roles(phrase, lead, spoken=spoken)), phrase.text)


def _roles(phrase: _Phrase, lead: list[str], *, spoken: bool) -> Iterable[str]:
    before = lead[-1] if lead else ""
    if spoken:
        return ["belonging"] * (phrase.owner == "your")
    if phrase.owner in listed("theirs"):
        return ["belonging"]
    if before == "with" or not phrase.owner or verbs().get(before) in listed("wielding"):
        return ["prop"]
    if before == "off" and verbs().get(lead[-2] if lead[1:] else "") in ("set", "turn", "take", "pull", "rip", "knock"):
        return []
    return ["scenery"] * (before in listed("places") - {"out", "up"} and phrase.owner in ("the", "a", "an"))


def _leads_a_verb(before: _Word, word: _Word) -> bool:
    """ "I duck" and "start singing" are deeds, and "a rubber duck" is not."""
    if word.plain.endswith("ing"):
        return before.plain not in listed("determiners")
    others = listed("determiners") | listed("places") | {"he", "she", "they", "him", "them"}
    return not _is_content(before) and before.plain not in others
