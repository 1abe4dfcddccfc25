"""Finding the names, verbs and numbers in a phrase, however they were misheard. Costs run from 0, for exact."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz, process

from earpiece.voice.phrases.book import Book
from earpiece.voice.phrases.lexicon import PART, Kind, Lexicon, Term
from earpiece.voice.phrases.words import Word, blurred, rhyme_of, sound_of, words_of

REACH = 40  # words; any more can only be free text

_SAME_SOUND = 0.1
_SOUND_ALIKE = 0.3  # a listed one, a rhyme or a nickname
_FARTHEST = 0.75
_CLOSE = 0.08  # meanings this near to the best are as good


class Mention(NamedTuple):
    start: int
    end: int
    kind: Kind
    meanings: frozenset[Hashable]  # "the guard" may be several
    cost: float
    text_before: bool = False
    text_after: bool = False


class Phrase:
    def __init__(self, text: str, book: Book, lexicons: Sequence[Lexicon]) -> None:
        self.text = text
        self.grammar = book.grammar
        self.words = _with_numbers(words_of(text), book)
        self.reach = min(len(self.words), REACH)
        self._book, self._lexicons = book, lexicons
        self._strange = [not self._known(word.plain) for word in self.words[: self.reach]]
        # For each place, the listed words that may start there, as {word: [(end, cost)]}.
        self._heard = [self._hear(place) for place in range(self.reach)]
        self.mentions = _best(list(self._spot()))
        self.starting: defaultdict[int, list[Mention]] = defaultdict(list)
        for mention in self.mentions:
            self.starting[mention.start].append(mention)

    def said(self, start: int, end: int) -> str:
        """As spoken. A closing question or exclamation mark stays."""
        last = len(self.text) if end == len(self.words) else self.words[end - 1].end
        said = self.text[self.words[start].start : last].strip().rstrip(".,;")
        opened = self.text[: self.words[start].start].endswith(('"', "\u201c"))
        return said.rstrip('"\u201d').rstrip(".,") if opened else said

    def plainly(self, kinds: Sequence[Kind], start: int, end: int) -> list[Mention]:
        """The mentions within these words that leave no doubt."""
        return [m for m in self.mentions if m.kind in kinds and m.cost <= PART and start <= m.start and m.end <= end]

    def doubts(self, place: int) -> bool:
        word = self.words[place]
        opens = place == 0 or word.pause or self.words[place - 1].plain in ("so", "ok", "okay", "and")
        return word.plain in self.grammar.doubts or (opens and word.plain in self.grammar.openers)

    def _known(self, word: str) -> bool:
        grammar = self.grammar
        small = (grammar.fillers, grammar.doubts, grammar.leads, grammar.hesitations)
        if word.isdecimal() or any(word in words for words in small):
            return True
        return any(word in lexicon.forms for lexicon in self._lexicons)

    def _hear(self, start: int) -> dict[str, list[tuple[int, float]]]:
        heard = defaultdict(list)
        if alike := self._book.sounds.get(self.words[start].plain):
            heard[alike].append((start + 1, _SOUND_ALIKE))
        for end in range(start + 1, min(start + 3, self.reach) + 1):  # "hops a lot", "G F Y"
            letters = "".join(word.plain for word in self.words[start:end])
            if end > start + 1 and any(word.plain.isdecimal() for word in self.words[start:end]):
                break
            strange = self._strange[start] or self._strange[end - 1]
            doubtful = any(word.plain in self.grammar.doubts for word in self.words[start:end])
            for lexicon in self._lexicons:
                found = {} if doubtful or len(letters) > 30 else dict(_alike(letters, lexicon, strange, end - start))
                for word, cost in (found | lexicon.forms.get(letters, {})).items():
                    heard[word].append((end, cost))
        return heard

    def _spot(self) -> Iterator[tuple[int, int, Term, float]]:
        for start, heard in enumerate(self._heard):
            word = self.words[start].plain
            if word.isdecimal() and len(word) < 6:
                yield start, start + 1, Term((word,), "number", int(word)), 0
            for term in (term for first in heard for lex in self._lexicons for term in lex.starting.get(first, ())):
                for end, cost in self._follow(term.words, start):
                    if not term.then:
                        yield start, end, term, term.cost + cost
                    for place in range(end, self.reach) if term.then else ():
                        for last, more in self._follow(term.then, place):
                            yield start, end, term, cost + more
                            yield place, last, term, 0

    def _follow(self, wanted: tuple[str, ...], place: int) -> Iterator[tuple[int, float]]:
        """Where these words end, if they start here."""
        for end, cost in self._heard[place].get(wanted[0], ()) if place < self.reach else ():
            if len(wanted) == 1:
                yield end, cost
                continue
            gap = end < self.reach and self.words[end].plain in self.grammar.glue
            for after in (end, end + 1) if gap else (end,):
                # One word that is heard well vouches for its neighbour.
                yield from ((last, (cost + more) * 0.7) for last, more in self._follow(wanted[1:], after))


def _with_numbers(words: list[Word], book: Book) -> list[Word]:
    """In "spend to adrenaline" and "boost it by for", nothing but a number makes sense."""
    plains = ["", *(word.plain for word in words), ""]
    for place, word in enumerate(words):
        before, after = plains[place], plains[place + 2]
        number = "1" if word.plain in ("a", "an") else book.sounds.get(word.plain, "")
        doubled = word.plain in ("to", "too", "for") and (before in ("by", "plus") or after in ("to", "on", "into"))
        if number.isdecimal() and (after in book.grammar.counted or doubled):
            words[place] = word._replace(plain=number)
    return words


def _alike(letters: str, lexicon: Lexicon, strange: bool, count: int) -> Iterator[tuple[str, float]]:
    """Listed words that these letters may stand for. Words that mean something already must sound just the same."""
    if letters.isdecimal() or len(letters) < 3:
        return
    sound = sound_of(letters)
    if not strange:
        yield from ((word, _SOUND_ALIKE) for word in lexicon.sounds.get(sound, ()))
        return
    costs: dict[str, float] = {}
    for other, score, _ in process.extract(sound, lexicon.sounds.keys(), scorer=fuzz.ratio, score_cutoff=45, limit=8):
        for word in lexicon.sounds[other]:
            likeness = (score + fuzz.ratio(blurred(sound), blurred(other))) / 200
            likeness = max(likeness, fuzz.ratio(letters, word) / 100 - 0.03)
            cost = _SAME_SOUND + (1 - likeness) * (2 if word in lexicon.names else 2.5) + 0.05 * (count - 1)
            if word in lexicon.names and count == 1 and len(rhyme_of(sound)) > 1 and rhyme_of(sound) == rhyme_of(other):
                cost = min(cost, _SOUND_ALIKE + 0.1)
            costs[word] = min(cost, costs.get(word, cost))
    stem = letters.removesuffix("ie").removesuffix("y").removesuffix("s")
    if count == 1 and len(stem) >= 3:  # "Hops", "Hoppy", "Grizz"
        for name in lexicon.names:
            if name.startswith(stem.removesuffix(stem[-1]) if stem[-1] == stem[-2] else stem):
                costs[name] = min(_SOUND_ALIKE, costs.get(name, 1))
    yield from ((word, cost) for word, cost in costs.items() if cost <= _FARTHEST)


def _best(spotted: list[tuple[int, int, Term, float]]) -> list[Mention]:
    """One mention for each stretch of words and kind, without those that a longer name makes pointless."""
    rivals: defaultdict[tuple[int, int, Kind, bool, bool], dict[Hashable, float]] = defaultdict(dict)
    for start, end, term, cost in spotted:
        costs = rivals[start, end, term.kind, term.text_before, term.text_after]
        costs[term.meaning] = min(cost, costs.get(term.meaning, cost))
    mentions = []
    for (start, end, kind, before, after), costs in rivals.items():
        least = min(costs.values())
        meanings = frozenset(meaning for meaning, cost in costs.items() if cost <= least + _CLOSE)
        mentions.append(Mention(start, end, kind, meanings, least, before, after))
    names = [mention for mention in mentions if mention.kind in ("who", "option")]
    return [mention for mention in mentions if not any(_swallows(name, mention) for name in names)]


def _swallows(name: Mention, other: Mention) -> bool:
    inside = name.start <= other.start and other.end <= name.end and name.end - name.start > other.end - other.start
    return inside and other.kind in (name.kind, "number") and name.cost <= other.cost + 0.15
