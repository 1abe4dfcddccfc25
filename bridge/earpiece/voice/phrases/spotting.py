"""Finding the names, verbs and numbers in a phrase, however they were misheard. Costs run from 0, for exact."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from rapidfuzz import fuzz, process

from earpiece.voice.phrases.book import Book
from earpiece.voice.phrases.corrections import last_correction
from earpiece.voice.phrases.lexicon import PART, Kind, Lexicon, Sense
from earpiece.voice.phrases.runs import Run, runs_of
from earpiece.voice.phrases.words import Word, blurred, rhyme_of, sound_of, words_of

REACH = 40  # words; any more can only be free text

_SAME_SOUND = 0.1
_SOUND_ALIKE = 0.3  # a listed one, or a nickname
_RHYME = 0.4
_JOINED = 0.55  # "we roll" for "reroll"
_FARTHEST = 0.75
_CLOSE = 0.08  # meanings this near to the best are as good
_MOST_TAILS = 3  # the nearest, of a split verb

_Spotted = tuple[Run, Sense, set[Hashable]]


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
        self.mentions = _best(self._spot())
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

    def _hear(self, start: int) -> dict[str, list[Run]]:
        """The listed words that may start here."""
        heard = defaultdict(list)
        if alike := self._book.sounds.get(self.words[start].plain):
            heard[alike].append(Run(start, start + 1, _SOUND_ALIKE))
        for end in range(start + 1, min(start + 3, self.reach) + 1):  # "hops a lot", "G F Y"
            plains = [word.plain for word in self.words[start:end]]
            letters = "".join(plains)
            if len(plains) > 1 and any(word.isdecimal() for word in plains):
                break
            strange = self._strange[start] or self._strange[end - 1]
            guess = self.grammar.doubts.isdisjoint(plains) and not letters.isdecimal() and len(letters) < 30
            for lexicon in self._lexicons:
                for word, cost in lexicon.forms.get(letters, {}).items():
                    heard[word].append(Run(start, end, cost, exact=True, vouched=not cost and len(word) > 3))
                # "Hate attacking" is not a misheard "attacking".
                plainly = {word for said in plains for word in lexicon.forms.get(said, ())}
                for word, cost in _alike(letters, lexicon, len(plains)) if guess else ():
                    if word in plainly or f"{word}s" in plainly:
                        continue
                    if strange:
                        heard[word].append(Run(start, end, cost))
                    else:  # words that mean something as they are must sound nearly the same
                        far = cost > (_SAME_SOUND if len(plains) == 1 else _JOINED)
                        heard[word].append(Run(start, end, max(cost, _SOUND_ALIKE), far=far))
        return heard

    def _spot(self) -> Iterator[_Spotted]:
        words = [word.plain for word in self.words[: self.reach]]
        for place, word in enumerate(words):
            if word.isdecimal() and len(word) < 6:
                yield Run(place, place + 1, exact=True), Sense("number"), {int(word)}
        roots, heard = [lexicon.root for lexicon in self._lexicons], [self._hear(place) for place in range(self.reach)]
        heads, tails = [], defaultdict[Any, list[Any]](list)
        for run, branch in runs_of(roots, heard, [word in self.grammar.glue for word in words]):
            for sense, meanings in branch.terms.items():
                if sense.kind == "tail":
                    tails[next(iter(meanings))] += [run] * run.exact
                elif sense.then:
                    heads.append((run, sense, meanings))
                elif run.vouched or not run.far:
                    yield run, sense, meanings
        for head, sense, meanings in heads:
            for tail in [tail for tail in tails[sense.then] if tail.start >= head.end][:_MOST_TAILS]:
                whole = head.then(tail)
                if whole.vouched or not whole.far:
                    yield whole._replace(end=head.end), sense, meanings
                    yield Run(tail.start, tail.end, exact=True), sense._replace(kind="also"), meanings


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


def _best(spotted: Iterable[_Spotted]) -> list[Mention]:
    """One mention for each stretch of words and kind, without those that a longer name or a plainer verb explains."""
    rivals = defaultdict(list)
    for run, sense, meanings in spotted:
        stretch = run.start, run.end, sense.kind, sense.text_before, sense.text_after
        rivals[stretch].append((sense.cost + run.cost, not run.exact, meanings))
    mentions: list[Mention] = []
    covering = defaultdict[int, list[Mention]](list)
    for (start, end, kind, *text), found in sorted(rivals.items(), key=lambda rival: rival[0][0] - rival[0][1]):
        least, misheard = min(rival[:2] for rival in found)
        meant = frozenset().union(*(meanings for cost, _, meanings in found if cost <= least + _CLOSE))
        mention = Mention(start, end, kind, meant, least, misheard, *text)
        if not any(_holds(longer, mention) for longer in covering[start]):
            mentions.append(mention)
            for place in range(start, end) if kind in ("who", "option") else ():
                covering[place].append(mention)
    plain_verbs = [mention for mention in mentions if mention.kind == "verb" and not mention.cost]
    mentions.sort(key=lambda mention: (mention.cost, mention.start))
    return [one for one in mentions if not (one.kind == "verb" and one.cost and _said_elsewhere(one, plain_verbs))]


def _holds(name: Mention, other: Mention) -> bool:
    inside = other.end <= name.end and name.end - name.start > other.end - other.start
    return inside and other.kind in (name.kind, "number") and name.cost <= other.cost + 0.15


def _said_elsewhere(guess: Mention, verbs: list[Mention]) -> bool:
    """Though "hate" may be "hit", it is not in "I hate attacking"."""
    return any((one.end <= guess.start or guess.end <= one.start) and guess.meanings <= one.meanings for one in verbs)
