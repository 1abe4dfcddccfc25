"""Everything that a speaker might name at this table, and the words that it is made of."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import Literal, NamedTuple

from earpiece.rules.state import Json
from earpiece.voice.phrases.book import Book, Verb
from earpiece.voice.phrases.offers import PEOPLE, Offer, key_of
from earpiece.voice.phrases.words import past_forms, plain, present_forms, sound_of

Kind = Literal["verb", "also", "who", "option", "number", "me", "everyone", "filler"]

PART = 0.1  # the cost of saying part of a name
LOOKS = 0.3  # of calling someone by their appearance
PAST = 0.35  # of "attacked", which may be a slip of the transcriber's

_NAME_WORDS = 5
_LOOK_WORDS = 6


class Term(NamedTuple):
    words: tuple[str, ...]
    kind: Kind
    meaning: Hashable  # a verb, a character's id or an option's key
    cost: float = 0
    then: tuple[str, ...] = ()  # the rest of a split verb: "roll ... again"
    text_before: bool = False
    text_after: bool = False


class Lexicon:
    def __init__(self, terms: Iterable[Term]) -> None:
        self.starting: defaultdict[str, list[Term]] = defaultdict(list)
        self.forms: defaultdict[str, dict[str, float]] = defaultdict(dict)  # as written: {as listed: cost}
        self.sounds: defaultdict[str, set[str]] = defaultdict(set)
        self.names: set[str] = set()
        for term in terms:
            self.starting[term.words[0]].append(term)
            for word in term.words + term.then:
                self._learn(word, term)
            if len(term.words) > 1 and not term.cost and not term.then:  # "levelup", "bruteforce"
                joined = "".join(term.words)
                self.starting[joined].append(term._replace(words=(joined,)))
                self.forms[joined][joined] = 0

    def _learn(self, word: str, term: Term) -> None:
        self.forms[word][word] = 0
        if len(word) < 2 or word.isdecimal():
            return
        if term.kind in ("verb", "also"):
            for cost, forms in ((0, present_forms(word)), (PAST, past_forms(word))):
                for form in forms:
                    self.forms[form].setdefault(word, cost)
        self.forms[f"{word}s"].setdefault(word, 0)
        if term.cost < LOOKS:
            self.sounds[sound_of(word)].add(word)
            if term.kind == "who":
                self.names.add(word)
            elif term.kind == "verb":
                self.sounds[sound_of(f"{word}s")].add(word)


def lexicons(book: Book, view: Json, offers: Sequence[Offer]) -> tuple[Lexicon, Lexicon, Lexicon]:
    """Three, since they change at different rates. Those who cannot act are in too, so as not to be misheard."""
    cast = tuple((key, one["name"], one["appearance"]) for key, one in (view["spies"] | view["enemies"]).items())
    labels = frozenset(offer.verb for offer in offers if not offer.verb.when)
    options = {key for offer in offers for key in offer.which | offer.switches}
    for offer in offers:
        options.update(key for blank in offer.blanks if blank.kind not in PEOPLE for key in offer.values[blank.name])
        options.update(offer.settled - view["enemies"].keys())
    return _of_book(book), _of_cast(book, cast), _of_moment(book, labels, frozenset(options))


@cache
def _of_book(book: Book) -> Lexicon:
    terms = [term for verb in book.verbs for term in _verb_terms(book, verb)]
    terms += [Term(plain(said), "filler", said) for said in book.fillers]
    terms += [Term((word,), "everyone", word) for word in book.grammar.everyone]
    terms += [Term((word,), "me", word) for word in ("i", "im", "ill", "id", "me")]
    for value, synonyms in book.values.items():
        terms += [Term(plain(said), "option", key_of(value)) for said in (value, *synonyms)]
    return Lexicon(terms)


@lru_cache(maxsize=32)
def _of_cast(book: Book, cast: tuple[tuple[str, str, str], ...]) -> Lexicon:
    terms: list[Term] = []
    for key, name, appearance in cast:
        terms += _name_terms(book, name, "who", key)
        looks = [word for word in plain(appearance[:80]) if _telling(book, word) and len(word) > 2]
        terms += [Term((word,), "who", key, LOOKS) for word in looks[:_LOOK_WORDS]]
    return Lexicon(terms)


@lru_cache(maxsize=64)
def _of_moment(book: Book, labels: frozenset[Verb], options: frozenset[str]) -> Lexicon:
    terms = [term for verb in labels for term in _verb_terms(book, verb)]
    return Lexicon(terms + [term for key in options for term in _name_terms(book, key, "option", key)])


def _verb_terms(book: Book, verb: Verb) -> Iterator[Term]:
    for said in verb.say:
        head, _, tail = said.partition("...")
        if words := _without_articles(head):
            yield Term(words, "verb", verb, 0, plain(tail), said.startswith("*"), said.endswith("*"))
    yield from (Term(plain(said), "also", verb) for said in verb.also)


def _name_terms(book: Book, name: str, kind: Kind, meaning: str) -> Iterator[Term]:
    whole = _without_articles(name) or plain(name)
    if whole:
        yield Term(whole, kind, meaning)
    if len(whole) > 1 and whole[-1].isdecimal():  # "the second guard"
        yield Term((whole[-1], whole[-2]), kind, meaning)
    telling = [word for word in whole if _telling(book, word)][:_NAME_WORDS]
    for count in range(1, len(telling) + 1):
        for part in combinations(telling, count):
            if part != whole and not all(word.isdecimal() or len(word) == 1 for word in part):
                yield Term(part, kind, meaning, PART)


def _telling(book: Book, word: str) -> bool:
    return word not in book.grammar.fillers and word not in book.grammar.doubts and word not in book.grammar.leads


def _without_articles(text: str) -> tuple[str, ...]:
    """A last word stays: it may be the "A" of "Guard A"."""
    words = plain(text)
    return tuple(word for word in words[:-1] if word not in ("a", "an", "the")) + words[-1:]
