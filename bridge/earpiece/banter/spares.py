"""Stock lines that are picked before their moment, so that they can be voiced before it too."""

from earpiece.banter.briefs import Brief
from earpiece.banter.transcript import Said
from earpiece.banter.writer import Writer

_MOST_POINTED = 12
_ROOM = 80


class Spares:
    def __init__(self, writer: Writer, said: Said) -> None:
        self._writer, self._said = writer, said
        self._pointed: dict[Brief, str] = {}  # each for one moment, until a line is said
        self._lasting: dict[Brief, str] = {}  # each for any spy, to stand in for a model's line that was not foreseen

    def peek(self, brief: Brief) -> str | None:
        if self._writer.model.obstacle:
            if brief not in self._pointed and len(self._pointed) < _MOST_POINTED:
                self._pointed[brief] = self._pick(brief)
            return self._pointed.get(brief)
        if brief.fresh:
            return None
        if (spare := brief.spare()) not in self._lasting:
            self._lasting[spare] = self._pick(spare, *self._lasting.values())
            if len(self._lasting) > _ROOM:
                del self._lasting[next(iter(self._lasting))]
        return self._lasting[spare]

    def take(self, brief: Brief) -> str:
        text = self._pointed.get(brief) or ("" if brief.fresh else self._lasting.pop(brief.spare(), ""))
        self._pointed.clear()
        return text if text and text not in self._said else self._pick(brief)

    def _pick(self, brief: Brief, *spoken_for: str) -> str:
        return self._writer.from_stock(brief, self._said, spoken_for) or ""
