"""Everything that a speaker might name at this table, and the words that it is made of."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from earpiece.rules.view import View
from earpiece.voice.phrases.book import Book, Phrasing
from earpiece.voice.phrases.offers import PEOPLE, Offer, key_of
from earpiece.voice.phrases.words import past_forms, plain, present_forms, sound_of

Kind = str  # "who", "option", "number", "weapon", a list of a verb's, or a kind of phrase in common.toml

VERBS = ("say", "short", "deeds")
BY_EAR = ("say", "also", "who", "option", "tail")  # the kinds that may be misheard

PART = 0.1  # the cost of saying part of a name
LOOKS = 0.3  # of calling someone by their appearance
PAST = 0.35  # of "attacked", which may be a slip of the transcriber's

_NAME_WORDS = 5
_LOOK_WORDS = 6


class Sense(NamedTuple):
    kind: Kind
    cost: float = 0
    then: tuple[str, ...] = ()  # the rest of a split verb: "roll ... again"
    text_before: bool = False
    text_after: bool = False


class Term(NamedTuple):
    words: tuple[str, ...]
    meaning: Hashable  # an intent, a character's id or an option's key
    sense: Sense


class Branch:
    """A tree of words, so that terms which begin alike are followed together, and namesakes cost no more than one."""

    __slots__ = ("next", "terms")

    def __init__(self) -> None:
        self.next: dict[str, Branch] = {}
        self.terms: dict[Sense, set[Hashable]] = {}  # the meanings of those that end here

    def add(self, term: Term) -> None:
        branch = self
        for word in term.words:
            branch = branch.next.get(word) or branch.next.setdefault(word, Branch())
        branch.terms.setdefault(term.sense, set()).add(term.meaning)


class Lexicon:
    def __init__(self, terms: Iterable[Term], *, by_ear: bool = True) -> None:
        """Without `by_ear`, its words count only as they are listed: among thousands, any word has a neighbour."""
        self.by_ear = by_ear
        self.root = Branch()
        self.forms: dict[str, Mapping[str, float]] = {}  # as written: {as listed: cost}
        self.sounds: defaultdict[str, set[str]] = defaultdict(set)
        self.names: set[str] = set()
        words: dict[tuple[str, Sense], None] = {}
        for term in terms:
            self.root.add(term)
            words |= {(word, term.sense): None for word in term.words + term.sense.then}
            if term.sense.then:
                self.root.add(Term(term.sense.then, term.sense.then, Sense("tail")))
            elif (
                len(term.words) > 1 and not term.sense.cost and term.sense.kind in ("say", "deeds", "who", "option")
            ):  # "levelup", "bruteforce"
                joined = "".join(term.words)
                self.root.add(term._replace(words=(joined,)))
                self._spell(joined, [joined], 0)
        for word, sense in words:
            self._learn(word, sense)
        self.words = sorted({word for word, _ in words})

    def _spell(self, word: str, forms: Iterable[str], cost: float) -> None:
        alone = {word: cost}  # shared, since there are thousands of forms and most stand for one word
        for form in forms:
            known = self.forms.setdefault(form, alone)
            if word not in known:
                self.forms[form] = {**known, **alone}

    def _learn(self, word: str, sense: Sense) -> None:
        self._spell(word, [word], 0)
        if len(word) < 2 or word.isdecimal():
            return
        if sense.kind in (*VERBS, "also", "signs", "idle", "peaceful", "vague"):
            self._spell(word, present_forms(word), 0)
            self._spell(word, past_forms(word), PAST)
        self._spell(word, [f"{word}s"], 0)
        if self.by_ear and sense.cost < LOOKS and sense.kind in BY_EAR:
            self.sounds[sound_of(word)].add(word)
            if sense.kind == "who":
                self.names.add(word)
            elif sense.kind == "say":
                self.sounds[sound_of(f"{word}s")].add(word)


def lexicons(book: Book, view: View, offers: Sequence[Offer]) -> tuple[Lexicon, ...]:
    """Several, since they change at different rates. Those who cannot act are in too, so as not to be misheard."""
    names = {one.name for one in view.cast.values()}
    # Beside Guard 2, Guard is Guard 1, and "the guard" may be either.
    cast = tuple((key, one.name + " 1" * (f"{one.name} 2" in names), one.appearance) for key, one in view.cast.items())
    labels = frozenset(offer.verb for offer in offers if offer.verb not in book.verbs)
    options = {key for offer in offers for key in offer.which | offer.switches}
    for offer in offers:
        options.update(key for blank in offer.blanks if blank.kind not in PEOPLE for key in offer.values[blank.name])
        options.update(offer.settled - view.enemies.keys())
    weapons = tuple((key, spy.armed_with) for key, spy in view.spies.items())
    return *_of_book(book), _of_cast(book, cast), _of_arms(book, weapons), _of_moment(book, labels, frozenset(options))


@cache
def _of_book(book: Book) -> tuple[Lexicon, Lexicon]:
    commands = [term for verb in book.verbs for term in _verb_terms(verb, "say", "also")]
    for value, synonyms in book.values.items():
        commands += [Term(plain(said), key_of(value), Sense("option")) for said in (value, *synonyms)]
    everyday = [term for verb in book.verbs for term in _verb_terms(verb, "short", "deeds", "signs")]
    everyday += [Term(plain(said), kind, Sense(kind)) for kind, listed in book.phrases.items() for said in listed]
    return Lexicon(commands), Lexicon(everyday, by_ear=False)


@lru_cache(maxsize=32)
def _of_arms(book: Book, weapons: tuple[tuple[str, str], ...]) -> Lexicon:
    named = ((key, word) for key, weapon in weapons for word in plain(weapon[:80]) if book.grammar.is_telling(word))
    return Lexicon((Term((word.removesuffix("s"),), key, Sense("weapon")) for key, word in named), by_ear=False)


@lru_cache(maxsize=32)
def _of_cast(book: Book, cast: tuple[tuple[str, str, str], ...]) -> Lexicon:
    terms: list[Term] = []
    for key, name, appearance in cast:
        terms += _name_terms(book, name, "who", key)
        looks = [word for word in plain(appearance[:80]) if book.grammar.is_telling(word) and len(word) > 2]
        terms += [Term((word,), key, Sense("who", LOOKS)) for word in looks[:_LOOK_WORDS]]
    return Lexicon(terms)


@lru_cache(maxsize=64)
def _of_moment(book: Book, labels: frozenset[Phrasing], options: frozenset[str]) -> Lexicon:
    terms = [term for verb in labels for term in _verb_terms(verb, "say", "deeds", "signs", "also")]
    return Lexicon(terms + [term for key in options for term in _name_terms(book, key, "option", key)])


def _verb_terms(verb: Phrasing, *kinds: Kind) -> Iterator[Term]:
    for kind in kinds:
        for said in getattr(verb, kind):
            head, _, tail = said.partition("...")
            if words := _without_articles(head):
                yield Term(words, verb, Sense(kind, 0, plain(tail), said.startswith("*"), said.endswith("*")))


def _name_terms(book: Book, name: str, kind: Kind, meaning: str) -> Iterator[Term]:
    whole = _without_articles(name) or plain(name)
    if whole:
        yield Term(whole, meaning, Sense(kind))
    if len(whole) > 1 and whole[-1].isdecimal():  # "the second guard"
        yield Term((whole[-1], whole[-2]), meaning, Sense(kind))
    telling = [word for word in whole if book.grammar.is_telling(word)][:_NAME_WORDS]
    for count in range(1, len(telling) + 1):
        for part in combinations(telling, count):
            if part != whole and not all(word.isdecimal() or len(word) == 1 for word in part):
                yield Term(part, meaning, Sense(kind, PART))


def _without_articles(text: str) -> tuple[str, ...]:
    """A last word stays: it may be the "A" of "Guard A"."""
    words = plain(text)
    return tuple(word for word in words[:-1] if word not in ("a", "an", "the")) + words[-1:]
