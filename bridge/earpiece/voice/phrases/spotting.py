"""Finding the names, verbs and numbers in a phrase, however they were misheard. Costs run from 0, for exact."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import structs
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from earpiece.voice.phrases.book import Book
from earpiece.voice.phrases.lexicon import BY_EAR, PART, PAST, VERBS, Kind, Lexicon, Sense
from earpiece.voice.phrases.runs import Run, runs_of
from earpiece.voice.phrases.words import Word, likeness, rhyme_of, sound_of, words_of

REACH = 40  # words; any more can only be free text

_SAME_SOUND = 0.1
_SOUND_ALIKE = 0.3  # a listed one, or a nickname
_TYPO_LETTERS = 5  # in a shorter word, one letter makes another word
_RHYME = 0.4
_JOINED = 0.55  # "we roll" for "reroll"
_FARTHEST = 0.75
_CLOSE = 0.08  # meanings this near to the best are as good
_WIDEST_GAP = 5  # words, in a split verb

_Spotted = tuple[Run, Sense, set[Hashable], range]


class Mention(NamedTuple):
    start: int
    end: int
    kind: Kind
    meanings: frozenset[Hashable]  # "the guard" may be several
    cost: float
    misheard: bool = False  # none of its words was heard as it is listed
    text_before: bool = False
    text_after: bool = False
    tail: range = range(0)  # the rest of a split verb

    @property
    def places(self) -> list[int]:
        return [*range(self.start, self.end), *self.tail]


class Phrase:
    def __init__(self, text: str, book: Book, lexicons: Sequence[Lexicon]) -> None:
        self.text = text = text.strip()
        self.grammar = book.grammar
        self.words = _with_numbers(words_of(text), book)
        self.reach = min(len(self.words), REACH)
        self._book, self._lexicons = book, lexicons
        self.words[: self.reach] = map(self._respelt, self.words[: self.reach])
        self.strange = [not self._known(word.plain) for word in self.words[: self.reach]]
        self.mentions = _best(self._spot())
        self.starting: defaultdict[int, list[Mention]] = defaultdict(list)
        self._plain = [mention for mention in self.mentions if mention.cost <= PART]
        self.kinds_at: defaultdict[int, set[Kind]] = defaultdict(set)  # what each word plainly is
        for mention in self.mentions:
            self.starting[mention.start].append(mention)
            for place in mention.places if mention.cost <= PART else ():
                self.kinds_at[place].add(mention.kind)

    def __getitem__(self, place: int) -> str:
        return self.words[place].plain if 0 <= place < len(self.words) else ""

    def said(self, start: int, end: int) -> str:
        """As spoken. A closing question or exclamation mark stays."""
        last = len(self.text) if end == len(self.words) else self.words[end - 1].end
        said = self.text[self.words[start].start : last].strip().rstrip(".,;")
        opened = self.text[: self.words[start].start].endswith(('"', "\u201c"))
        return said.rstrip('"\u201d').rstrip(".,") if opened else said

    def marks_before(self, place: int) -> str:
        end = self.words[place].start if place < len(self.words) else len(self.text)
        return self.text[self.words[place - 1].end : end] if place else ""

    def ends_sentence(self, place: int) -> bool:
        """Whether one ends just before this word."""
        return not set(".!?").isdisjoint(self.marks_before(place))

    def any_of(self, words: Collection[str], places: Iterable[int]) -> bool:
        return any(self[place] in words for place in places)

    def is_possessive(self, name: Mention) -> bool:
        return not set("'\u2019").isdisjoint(self.written(name.end - 1))

    def is_past(self, place: int) -> bool:
        word = self[place]
        return word.endswith("ed") and not word.endswith("eed") and len(word) > 4 and "who" not in self.kinds_at[place]

    def is_doubt(self, place: int) -> bool:
        word, grammar = self[place], self.grammar
        listed = word in grammar.doubts or word in grammar.denials or word in grammar.conditions
        return listed and self.kinds_at[place].isdisjoint(("who", "filler", "request"))

    def written(self, place: int) -> str:
        return self.text[self.words[place].start : self.words[place].end]

    def word_before(self, place: int) -> str:
        """Not counting an article."""
        return self[place - 1 - (self[place - 1] in self.grammar.articles)]

    def plainly(self, *kinds: Kind) -> list[Mention]:
        """The mentions that leave no doubt."""
        return [mention for mention in self._plain if mention.kind in kinds]

    def is_filler(self, place: int) -> bool:
        word = self[place]
        if not self.kinds_at[place].isdisjoint(("filler", "request")) or word in self.grammar.hesitations:
            return True
        if word == "like":  # "I, like, attack"
            return self.words[place].pause or self[place - 1] in ("is", "just", "gonna", "to", "and")
        if word in self.grammar.being:
            return any(self[later].endswith(("ing", "gonna", "ed")) for later in (place + 1, place + 2, place + 3))
        return word in self.grammar.fillers or self.written(place).lower() == "one"

    def _known(self, word: str) -> bool:
        if word.isdecimal() or any(word in words for words in structs.astuple(self.grammar)):
            return True
        return any(word in lexicon.forms for lexicon in self._lexicons)

    def _respelt(self, word: Word) -> Word:
        """A slip of the finger drops a letter or swaps two. With a letter changed, "tickle" would be "tackle"."""
        if len(word.plain) < _TYPO_LETTERS or self._known(word.plain):
            return word
        alike = ((one, *found) for one in self._lexicons if one.names for found in _alike(word.plain, one, 1))
        misheard = any(name in one.names and cost <= _RHYME for one, name, cost in alike)  # "Heath" is not "health"
        for lexicon in self._lexicons:
            for listed, _, _ in process.extract(word.plain, lexicon.words, scorer=OSA.distance, score_cutoff=1):
                slip = len(listed) > len(word.plain) or sorted(listed) == sorted(word.plain)
                if slip and (listed in lexicon.names or not misheard):
                    return word._replace(plain=listed)
        return word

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
            strange = self.strange[start] or self.strange[end - 1]
            light = self.grammar.doubts.isdisjoint(plains) and self.grammar.denials.isdisjoint(plains)
            guess = light and not letters.isdecimal() and len(letters) < 30
            for lexicon in (one for one in self._lexicons if one.by_ear or len(plains) == 1):
                for word, cost in lexicon.forms.get(letters, {}).items():
                    heard[word].append(Run(start, end, cost, exact=True, vouched=not cost and len(word) > 3))
                # "Hate attacking" is not a misheard "attacking".
                plainly = {word for said in plains for word in lexicon.forms.get(said, ())}
                for word, cost in _alike(letters, lexicon, len(plains)) if guess and lexicon.by_ear else ():
                    if word in plainly or f"{word}s" in plainly or word in self.grammar.denials:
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
                yield Run(place, place + 1, exact=True), Sense("number"), {int(word)}, range(0)
        roots, heard = [lexicon.root for lexicon in self._lexicons], [self._hear(place) for place in range(self.reach)]
        heads, tails = [], defaultdict[Any, list[Any]](list)
        for run, branch in runs_of(roots, heard, [word in self.grammar.glue for word in words]):
            for sense, meanings in branch.terms.items():
                # "No, save it" is not "no save".
                if self._pauses(run.start, run.end) and not (sense.kind == "who" or sense.text_after):
                    continue
                if sense.kind not in BY_EAR and not (run.exact and run.distance in (0, PAST)):
                    continue
                if sense.kind == "tail":
                    tails[next(iter(meanings))] += [run] * run.exact
                elif sense.then:
                    heads.append((run, sense, meanings))
                elif run.vouched or not run.far:
                    yield run, sense, meanings, range(0)
        for head, sense, meanings in heads:
            for tail in tails[sense.then]:
                near = 0 <= tail.start - head.end <= _WIDEST_GAP and not self._pauses(head.start, tail.end)
                if near and ((whole := head.then(tail)).vouched or not whole.far):
                    yield whole._replace(end=head.end), sense, meanings, range(tail.start, tail.end)

    def _pauses(self, start: int, end: int) -> bool:
        spelt = all(len(word.plain) == 1 for word in self.words[start:end])  # "G.F.Y."
        return not spelt and any(word.pause for word in self.words[start + 1 : end])


def _with_numbers(words: list[Word], book: Book) -> list[Word]:
    """In "spend to adrenaline" and "boost it by for", nothing but a number makes sense."""
    plains = ["", *(word.plain for word in words), ""]
    for place, word in enumerate(words):
        before, after = plains[place], plains[place + 2]
        number = "1" if word.plain in ("a", "an") else book.sounds.get(word.plain, "")
        doubled = word.plain in ("to", "too", "for") and (before in ("by", "plus") or after in ("to", "on", "into"))
        if number.isdecimal() and (after in book.grammar.counted or doubled or word.plain == "couple"):
            words[place] = word._replace(plain=number)
    return words


@lru_cache(maxsize=4096)
def _alike(letters: str, lexicon: Lexicon, count: int) -> list[tuple[str, float]]:
    """Listed words that these letters, from `count` words, may stand for."""
    sound, costs = sound_of(letters), dict[str, float]()
    for other, _, _ in process.extract(sound, lexicon.sounds.keys(), scorer=fuzz.ratio, score_cutoff=45, limit=8):
        rhymes = count == 1 and len(rhyme_of(sound)) > 1 and rhyme_of(sound) == rhyme_of(other)
        for word in lexicon.sounds[other]:
            name = word in lexicon.names
            unlike = 1 - max(likeness(sound, other), fuzz.ratio(letters, word) / 100 - 0.03)
            cost = _SAME_SOUND + unlike * (2 if name else 2.5) + 0.05 * (count - 1)
            costs[word] = min(cost, costs.get(word, cost), (_RHYME if name else _FARTHEST) if rhymes else cost)
    stem = letters.removesuffix("ie").removesuffix("y").removesuffix("s")
    if count == 1 and len(stem) >= 3:  # "Hops", "Hoppy", "Grizz"
        stem = stem[:-1] if stem[-1] == stem[-2] else stem
        costs |= {name: min(_SOUND_ALIKE, costs.get(name, 1)) for name in lexicon.names if name.startswith(stem)}
    return [(word, cost) for word, cost in costs.items() if cost <= _FARTHEST]


def _best(spotted: Iterable[_Spotted]) -> list[Mention]:
    """One mention for each stretch of words and kind, without those that a longer name or an idiom explains."""
    rivals = defaultdict(list)
    for run, sense, meanings, tail in spotted:
        stretch = run.start, run.end, sense.kind, sense.text_before, sense.text_after, tail
        rivals[stretch].append((sense.cost + run.cost, not run.exact, meanings))
    mentions: list[Mention] = []
    covering = defaultdict[int, list[Mention]](list)
    for (start, end, kind, before, after, tail), found in sorted(
        rivals.items(), key=lambda rival: rival[0][0] - rival[0][1]
    ):
        least, misheard = min(rival[:2] for rival in found)
        meant = frozenset().union(*(meanings for cost, _, meanings in found if cost <= least + _CLOSE))
        mention = Mention(start, end, kind, meant, least, misheard, before, after, tail)
        if not any(_holds(longer, mention) for longer in covering[start]):
            mentions.append(mention)
            for place in range(start, end) if kind in ("who", "option", "figure") else ():
                covering[place].append(mention)
    return sorted(mentions, key=lambda mention: (mention.cost - (mention.end - mention.start) / 5, mention.start))


def _holds(longer: Mention, other: Mention) -> bool:
    inside = other.end <= longer.end and longer.end - longer.start > other.end - other.start
    explained = VERBS if longer.kind == "figure" else (longer.kind, "number")
    no_clearer = longer.cost > other.cost and longer.meanings == other.meanings  # "hit manager" for "Site Manager"
    return inside and other.kind in explained and longer.cost <= other.cost + 0.15 and not no_clearer
