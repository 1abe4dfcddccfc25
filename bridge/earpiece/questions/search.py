"""Finding the passages that answer a question, and knowing when none does."""

import sqlite3
from collections import defaultdict
from functools import cache
from typing import Literal, NamedTuple

from earpiece.questions.lexicon import items, lexicon
from earpiece.questions.reading import Reader, Word
from earpiece.rulebooks import passages

_CLOSE = 0.6  # a passage that scores this share of the best one's is worth giving too
_CLOSE_IF_SURE = 0.75  # where the best one is listed under every word
_TYPO = 0.8  # one slip in five letters


class Found(NamedTuple):
    verdict: Literal["answered", "unruled", "unsure"]
    titles: list[str]  # best first
    close: int  # how many of them belong in the answer
    jargon: bool  # it speaks of the game, and not only of the story
    familiar: bool  # it holds a listed way of asking, and no word that the rules do not know


class Index:
    """Passages are ranked twice: as bags of words, and by the nearest of the listed ways to ask for them."""

    def __init__(self, game: str) -> None:
        words, book = lexicon(game), passages(game)
        self.reader = Reader(words)
        ideas = self.reader.ideas
        listed = ", ".join(words.terms.values())
        self._vague = self._single(words.vague)
        self._weak = self._vague | self._single(words.weak)
        self._jargon = self._single(f"{listed}, {words.jargon}") - self._single(words.everyday)
        self._strong = self._single(listed) - self._weak | self._single(words.strong)
        spelt = [term for term in items(listed.lower()) if term.isalpha()]
        self._spellings = {form: idea for term in spelt for idea in ideas(term) for form in (term, f"{term}s")}
        self._unruled = [set(ideas(topic)) for topic in items(words.unruled)]
        self._db = sqlite3.connect(":memory:", check_same_thread=False)  # built in a thread, then only read
        self._db.execute("CREATE VIRTUAL TABLE bags USING fts5(title UNINDEXED, asked, written, tokenize = ascii)")
        self._db.execute("CREATE VIRTUAL TABLE asks USING fts5(title UNINDEXED, ask, tokenize = ascii)")
        self._known: set[str] = set()
        for title, passage in book.items():
            asks = {" ".join(sorted(ideas(ask))) for ask in items(words.asks.get(title, title))}
            asked, written = set(" ".join(asks).split()), ideas(f"{title} {passage.text}")
            self._db.executemany("INSERT INTO asks VALUES (?, ?)", [(title, ask) for ask in sorted(asks)])
            self._db.execute("INSERT INTO bags VALUES (?, ?, ?)", (title, " ".join(asked), " ".join(written)))
            self._known |= {*asked, *written}

    def find(self, question: str) -> Found:
        ideas = {self._respelt(word) for word in self.reader.read(question) if word.idea}
        scores, met = self._rank(ideas & self._known)
        titles = sorted(scores, key=scores.__getitem__, reverse=True)
        sure = any(ideas - self._vague <= ask for title in titles[:1] for ask in met[title])
        close = sum(score >= (_CLOSE_IF_SURE if sure else _CLOSE) * scores[titles[0]] for score in scores.values())
        whole = [ask for title in titles[:close] for ask in met[title]]
        jargon, silent = bool(ideas & self._jargon), [topic for topic in self._unruled if topic <= ideas]
        if silent and not any(self._outweighs(ask, silent) for ask in whole):
            return Found("unruled", titles, 0, jargon, False)
        ruled = titles and self._is_ruled(ideas, whole)
        return Found("answered" if ruled else "unsure", titles, close, jargon, bool(whole) and ideas <= self._known)

    def _single(self, listed: str) -> set[str]:
        """Those of a list's items that are one idea each."""
        return {ideas[0] for ideas in map(self.reader.ideas, items(listed)) if len(ideas) == 1}

    def _rank(self, ideas: set[str]) -> tuple[dict[str, float], dict[str, list[set[str]]]]:
        """Each passage's score, and those of its asks that the question holds whole."""
        query = [" OR ".join(f'"{idea}"' for idea in sorted(ideas)) or '""']
        nearest: dict[str, float] = defaultdict(float)
        met = defaultdict(list)
        for title, words, score in self._db.execute("SELECT title, ask, -rank FROM asks(?)", query):
            ask = set(words.split())
            nearest[title] = max(nearest[title], score * (len(ask & ideas) / len(ask)) ** 2 * (1 + (ask == ideas)))
            if ask <= ideas:
                met[title].append(ask)
        bags = self._db.execute("SELECT title, -bm25(bags, 0, 2, 1) FROM bags(?)", query)
        return {title: score + nearest[title] for title, score in bags}, met

    def _is_ruled(self, ideas: set[str], whole: list[set[str]]) -> bool:
        if ideas & self._strong or ideas in whole or any(len(ask - self._weak) > 1 for ask in whole):
            return True
        strange = {idea for idea in ideas - self._known if not idea.isdecimal()}
        return len(ideas & self._known - self._vague) > len(strange)

    def _outweighs(self, ask: set[str], silent: list[set[str]]) -> bool:
        """Whether a listed way of asking is surer than the topics on which the rules are silent."""
        return all(topic <= ask for topic in silent) or (len(ask - self._weak) > 1 and bool(ask & self._strong))

    def _respelt(self, word: Word) -> str:
        """A word's idea or, if that is unknown, the idea of the game term that it is a slip for."""
        from rapidfuzz.distance import OSA  # slow to import

        if word.idea in self._known or {word.idea} in self._unruled:
            return word.idea
        likeness = {
            idea: alike
            for term, idea in self._spellings.items()
            if term[0] == word.said[0] and (alike := max(OSA.normalized_similarity(term, x) for x in word)) >= _TYPO
        }
        return max(likeness, key=likeness.__getitem__, default=word.idea)


index = cache(Index)
