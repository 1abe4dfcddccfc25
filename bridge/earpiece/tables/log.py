"""A table's history: any earlier state, and what going back to it strikes out."""

from collections.abc import Iterator

from earpiece.rules.state import Json
from earpiece.tables.entries import Entry
from earpiece.tables.patches import patched
from earpiece.tables.store import Store

SNAPSHOT_EVERY = 64


class Log:
    def __init__(self, store: Store, tab: int) -> None:
        self._store = store
        self._tab = tab
        self.seq = store.last_seq(tab)
        self._find_ends()

    def append(self, entry: Entry, state: Json) -> None:
        with self._store.saving():
            self._store.add_entry(self._tab, entry)
            if entry.seq % SNAPSHOT_EVERY == 0:
                self._store.add_snapshot(self._tab, entry.seq, state)
        self.seq = entry.seq
        if entry.role == "play":
            self.undoable, self.redoable = entry.seq, 0
        else:
            self._find_ends()

    def entry(self, seq: int) -> Entry:
        return next(self.between(seq, seq))[0]

    def with_id(self, command_id: str) -> Entry | None:
        return self._store.entry_with_id(self._tab, command_id)

    def between(self, first: int, last: int) -> Iterator[tuple[Entry, bool]]:
        return self._store.entries(self._tab, first, last)

    def latest_plays(self, limit: int) -> list[Entry]:
        """The newest played entries that still stand, oldest first."""
        return [self.entry(seq) for seq in reversed(self._store.standing(self._tab, "play", limit))]

    def state_at(self, seq: int) -> Json:
        start, state = self._store.snapshot(self._tab, seq)
        for entry, _ in self.between(start + 1, seq):
            state = patched(state, entry.patch)
        return state

    def way_back(self, seq: int) -> tuple[list[int], list[int]]:
        """The entries to strike out, and those to bring back, in order to return to the moment after `seq`."""
        strikes = []
        stood_then: dict[int, bool] = {}  # earlier entries whose standing has flipped since
        for entry, struck in self.between(seq + 1, self.seq):
            if not struck:
                strikes.append(entry.seq)
            for stood, flipped in ((True, entry.strikes), (False, entry.restores)):
                for earlier in flipped:
                    if earlier <= seq and stood_then.pop(earlier, None) is None:
                        stood_then[earlier] = stood
        strikes += [earlier for earlier, stood in stood_then.items() if not stood]
        return strikes, [earlier for earlier, stood in stood_then.items() if stood]

    def _find_ends(self) -> None:
        self.undoable = max(self._store.standing(self._tab, "play"), default=0)
        undo = max(self._store.standing(self._tab, "undo"), default=0)
        self.redoable = undo if undo > self.undoable else 0
