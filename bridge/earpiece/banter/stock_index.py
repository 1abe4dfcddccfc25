"""Telling which stock line a text was made from, whatever was in its slots."""

from collections import defaultdict
from collections.abc import Iterable

from earpiece.banter.stock_files import StockLine


class StockIndex:
    def __init__(self, lines: Iterable[StockLine]) -> None:
        self._by_clue: dict[str, list[StockLine]] = defaultdict(list)
        for line in lines:  # a long word is a rare one
            clue = max((word for word in line.template.split() if "{" not in word), key=len, default="")
            self._by_clue[clue].append(line)

    def sources(self, text: str) -> list[StockLine]:
        """Several, where files have a line in common."""
        clues = filter(self._by_clue.__contains__, ["", *text.split()])
        return [line for clue in clues for line in self._by_clue[clue] if _is_filling(line, text)]


def _is_filling(line: StockLine, text: str) -> bool:
    if not line.slots:
        return text == line.prose[0]
    if not (text.startswith(line.prose[0]) and text.endswith(line.prose[-1])):
        return False
    first, *middle, last = line.prose
    rest = text[len(first) : len(text) - len(last)]
    for piece in filter(None, middle):
        _, found, rest = rest.partition(piece)
        if not found:
            return False
    return True
