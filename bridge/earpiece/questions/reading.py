"""From a person's words to ideas, so that "health", "hit points" and "HP" are one thing."""

import re
from typing import NamedTuple

from earpiece.questions.lexicon import Lexicon, items
from earpiece.questions.stems import bare, stem
from earpiece.voice.phrases.words import longest_matches

_LONGEST_PHRASE = 5
_DIFFERENCE = re.compile(r"\{(\d+)-(\d+)\}")


class Word(NamedTuple):
    said: str  # as it was said, or else its idea's name
    idea: str


class Reader:
    def __init__(self, lexicon: Lexicon) -> None:
        self._rewrites = [(re.compile(pattern), words) for pattern, words in lexicon.rewrites]
        self._filler = set(_stems(lexicon.filler))
        self._ideas: dict[tuple[str, ...], str] = {}
        for idea, phrases in lexicon.same.items():  # a game's own come first, and win
            for phrase in (idea, *items(phrases)):
                self._ideas.setdefault(_stems(phrase), idea)

    def read(self, text: str) -> list[Word]:
        text = bare(text, signs=True)
        for pattern, replacement in self._rewrites:
            text, count = pattern.subn(replacement, text)
            if count:
                text = _DIFFERENCE.sub(lambda of: f"{int(of[1]) - int(of[2]):+}", text)
        said, stems = bare(text).split(), _stems(text)
        ends = dict(longest_matches(stems, self._ideas, _LONGEST_PHRASE))
        words, place = [], 0
        while place < len(said):
            if end := ends.get(place):
                words.append(Word(*[self._ideas[stems[place:end]]] * 2))
            else:
                words.append(Word(said[place], "" if stems[place] in self._filler else stems[place]))
            place = end or place + 1
        return words

    def ideas(self, text: str) -> list[str]:
        return list(dict.fromkeys(word.idea for word in self.read(text) if word.idea))


def _stems(text: str) -> tuple[str, ...]:
    return tuple(map(stem, bare(text).split()))
