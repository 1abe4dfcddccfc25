"""Finding the names, verbs and numbers in a phrase, however they were misheard. Costs run from 0, for exact."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz, process

from earpiece.voice.phrases.book import Book
from earpiece.voice.phrases.corrections import last_correction
from earpiece.voice.phrases.lexicon import PART, Kind, Lexicon, Term
from earpiece.voice.phrases.words import Word, blurred, rhyme_of, sound_of, words_of

REACH = 40  # words; any more can only be free text

_SAME_SOUND = 0.1
_SOUND_ALIKE = 0.3  # a listed one, or a nickname
_RHYME = 0.4
_JOINED = 0.55  # "we roll" for "reroll"
_VOUCHED = 0.6
_FARTHEST = 0.75
_CLOSE = 0.08  # meanings this near to the best are as good


class _Heard(NamedTuple):
    end: int
    cost: float
    exact: bool = False
    far: bool = False  # too far-fetched to stand alone


class Mention(NamedTuple):
    start: int
    end: int
    kind: Kind
    meanings: frozenset[Hashable]  # "the guard" may be several
    cost: float
    misheard: bool = False  # none of its words was heard as it is listed
    text_before: bool = False
    text_after: bool = False


class Phrase:
    def __init__(self, text: str, book: Book, lexicons: Sequence[Lexicon]) -> None:
        self.text = text = text.strip()
        self.grammar = book.grammar
        self.words = _with_numbers(words_of(text), book)
        self.correction = last_correction(text, self.words, book)
        self.reach = min(len(self.words), REACH)
        self._book, self._lexicons = book, lexicons
        self._strange = [not self._known(word.plain) for word in self.words[: self.reach]]
        # For each place, the listed words that may start there.
        self._heard = [self._hear(place) for place in range(self.reach)]
        self.mentions = _best(list(self._spot()))
        self.starting: defaultdict[int, list[Mention]] = defaultdict(list)
        for mention in self.mentions:
            self.starting[mention.start].append(mention)
        self.kinds_at: list[set[Kind]] = [set() for _ in range(self.reach)]  # what each word plainly is
        for mention in self.plainly(("who", "option", "number", "verb")):
            for place in range(mention.start, mention.end):
                self.kinds_at[place].add(mention.kind)

    def said(self, start: int, end: int) -> str:
        """As spoken. A closing question or exclamation mark stays."""
        last = len(self.text) if end == len(self.words) else self.words[end - 1].end
        said = self.text[self.words[start].start : last].strip().rstrip(".,;")
        opened = self.text[: self.words[start].start].endswith(('"', "\u201c"))
        return said.rstrip('"\u201d').rstrip(".,") if opened else said

    def plainly(self, kinds: Sequence[Kind]) -> list[Mention]:
        """The mentions that leave no doubt."""
        return [mention for mention in self.mentions if mention.kind in kinds and mention.cost <= PART]

    def weighs(self, place: int) -> bool:
        """Whether this word matters too much to be part of an aside."""
        return self.doubts(place) or not self.kinds_at[place].isdisjoint(("who", "option"))

    def is_filler(self, place: int) -> bool:
        word = self.words[place]
        if word.plain in self.grammar.being:
            return any(later.plain.endswith(("ing", "gonna", "ed")) for later in self.words[place + 1 : place + 3])
        if word.plain in self.grammar.slight and self._stands_alone(place):  # "I, like, attack"
            return True
        return word.plain in self.grammar.fillers or self.text[word.start : word.end].lower() == "one"

    def is_noun(self, place: int) -> bool:
        return place > 0 and self.words[place - 1].plain in ("the", "a", "an", "that", "this")

    def doubts(self, place: int) -> bool:
        word = self.words[place]
        opens = place == 0 or word.pause or self.words[place - 1].plain in ("so", "ok", "okay", "and")
        return word.plain in self.grammar.doubts or (opens and word.plain in self.grammar.openers)

    def _stands_alone(self, place: int) -> bool:
        return all(word.pause for word in self.words[max(place, 1) : place + 2]) and place + 1 < len(self.words)

    def _known(self, word: str) -> bool:
        grammar = self.grammar
        small = (grammar.fillers, grammar.slight, grammar.being, grammar.doubts, grammar.leads, grammar.hesitations)
        if word.isdecimal() or any(word in words for words in small):
            return True
        return any(word in lexicon.forms for lexicon in self._lexicons)

    def _hear(self, start: int) -> dict[str, list[_Heard]]:
        heard = defaultdict(list)
        if alike := self._book.sounds.get(self.words[start].plain):
            heard[alike].append(_Heard(start + 1, _SOUND_ALIKE))
        for end in range(start + 1, min(start + 3, self.reach) + 1):  # "hops a lot", "G F Y"
            plains = [word.plain for word in self.words[start:end]]
            letters = "".join(plains)
            if len(plains) > 1 and any(word.isdecimal() for word in plains):
                break
            strange = self._strange[start] or self._strange[end - 1]
            guess = self.grammar.doubts.isdisjoint(plains) and not letters.isdecimal() and len(letters) < 30
            for lexicon in self._lexicons:
                for word, cost in lexicon.forms.get(letters, {}).items():
                    heard[word].append(_Heard(end, cost, exact=True))
                # "Hate attacking" is not a misheard "attacking".
                plainly = {word for said in plains for word in lexicon.forms.get(said, ())}
                for word, cost in _alike(letters, lexicon, len(plains)) if guess else ():
                    if word in plainly or f"{word}s" in plainly:
                        continue
                    if strange:
                        heard[word].append(_Heard(end, cost))
                    else:  # words that mean something as they are must sound nearly the same
                        far = cost > (_SAME_SOUND if len(plains) == 1 else _JOINED)
                        heard[word].append(_Heard(end, max(cost, _SOUND_ALIKE), far=far))
        return heard

    def _spot(self) -> Iterator[Mention]:
        for start, heard in enumerate(self._heard):
            word = self.words[start].plain
            if word.isdecimal() and len(word) < 6:
                yield Mention(start, start + 1, "number", frozenset({int(word)}), 0)
            for term in (term for first in heard for lex in self._lexicons for term in lex.starting.get(first, ())):
                for head in self._follow(term.words, start):
                    rest = range(head[-1].end, self.reach) if term.then else ()
                    tails = [
                        (place, tail) for place in rest for tail in self._follow(term.then, place) if tail[0].exact
                    ]
                    for place, tail in tails if term.then else [(0, ())]:
                        if (cost := _cost(head + tail, term)) is not None:
                            misheard = not any(word.exact for word in head + tail)
                            yield _mention(start, head[-1].end, term, cost, misheard)
                            if tail:
                                yield _mention(place, tail[-1].end, term._replace(kind="also"))

    def _follow(self, wanted: tuple[str, ...], place: int) -> Iterator[tuple[_Heard, ...]]:
        """Each way to hear these words from here."""
        for first in self._heard[place].get(wanted[0], ()) if place < self.reach else ():
            if len(wanted) == 1:
                yield (first,)
                continue
            for after in range(first.end, min(first.end + 3, self.reach)):
                yield from ((first, *rest) for rest in self._follow(wanted[1:], after))
                if self.words[after].plain not in self.grammar.glue:
                    break


def _cost(heard: tuple[_Heard, ...], term: Term) -> float | None:
    """A word that is heard well vouches for its neighbour: "and the fight" will do for "end the fight"."""
    cost = sum(word.cost for word in heard)
    vouched = any(not word.cost and len(listed) > 3 for word, listed in zip(heard, term.words + term.then, strict=True))
    if any(word.far for word in heard) and not vouched:
        return None
    return term.cost + (cost * _VOUCHED if vouched else cost)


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


@lru_cache(maxsize=4096)
def _alike(letters: str, lexicon: Lexicon, count: int) -> list[tuple[str, float]]:
    """Listed words that these letters, from `count` words, may stand for."""
    sound, costs = sound_of(letters), dict[str, float]()
    for other, score, _ in process.extract(sound, lexicon.sounds.keys(), scorer=fuzz.ratio, score_cutoff=45, limit=8):
        likeness = (score + fuzz.ratio(blurred(sound), blurred(other))) / 200
        rhymes = count == 1 and len(rhyme_of(sound)) > 1 and rhyme_of(sound) == rhyme_of(other)
        for word in lexicon.sounds[other]:
            name = word in lexicon.names
            unlike = 1 - max(likeness, fuzz.ratio(letters, word) / 100 - 0.03)
            cost = _SAME_SOUND + unlike * (2 if name else 2.5) + 0.05 * (count - 1)
            costs[word] = min(cost, costs.get(word, cost), (_RHYME if name else _FARTHEST) if rhymes else cost)
    stem = letters.removesuffix("ie").removesuffix("y").removesuffix("s")
    if count == 1 and len(stem) >= 3:  # "Hops", "Hoppy", "Grizz"
        stem = stem[:-1] if stem[-1] == stem[-2] else stem
        costs |= {name: min(_SOUND_ALIKE, costs.get(name, 1)) for name in lexicon.names if name.startswith(stem)}
    return [(word, cost) for word, cost in costs.items() if cost <= _FARTHEST]


def _mention(start: int, end: int, term: Term, cost: float = 0, misheard: bool = False) -> Mention:
    return Mention(start, end, term.kind, frozenset({term.meaning}), cost, misheard, term.text_before, term.text_after)


def _best(spotted: list[Mention]) -> list[Mention]:
    """One mention for each stretch of words and kind, without those that a longer name or a plainer verb explains."""
    rivals = defaultdict(list)
    for mention in sorted(spotted, key=lambda mention: mention.cost):
        rivals[mention.start, mention.end, mention.kind, mention.text_before, mention.text_after].append(mention)
    mentions = []
    for best, *others in rivals.values():
        close = (other.meanings for other in others if other.cost <= best.cost + _CLOSE)
        mentions.append(best._replace(meanings=best.meanings.union(*close)))
    weighty = [mention for mention in mentions if mention.kind in ("who", "option", "verb")]
    return [mention for mention in mentions if not any(_outranks(other, mention) for other in weighty)]


def _outranks(one: Mention, other: Mention) -> bool:
    if one.kind == "verb":  # "hate" may be "hit", but not in "I hate attacking"
        apart = one.end <= other.start or other.end <= one.start
        return apart and other.kind == "verb" and one.cost == 0 < other.cost and other.meanings <= one.meanings
    inside = one.start <= other.start and other.end <= one.end and one.end - one.start > other.end - other.start
    return inside and other.kind in (one.kind, "number") and one.cost <= other.cost + 0.15
