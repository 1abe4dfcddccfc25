"""A table's history: any earlier state, and what going back to it strikes out."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import json

from earpiece.rules.events import Event
from earpiece.rules.state import Json, Player
from earpiece.tables.entries import Entry
from earpiece.tables.patches import patched
from earpiece.tables.store import Store

SNAPSHOT_EVERY = 64


class Log:
    def __init__(self, store: Store, tab: int, event: type[Event] = Event) -> None:
        self._read: Callable[[bytes], Entry[Event]] = json.Decoder(Entry[event]).decode  # type: ignore[valid-type]
        self._store = store
        self._tab = tab
        self.seq = store.last_seq(tab)
        self.undoable_by: Player = None  # whose move an undo would take back
        self._find_ends()

    def append(self, entry: Entry[Event], state: Json) -> None:
        with self._store.saving():
            self._store.add_entries(self._tab, [entry], [json.encode(entry)])
            if entry.seq % SNAPSHOT_EVERY == 0:
                self._store.add_snapshot(self._tab, entry.seq, state)
        self.seq = entry.seq
        if entry.role == "play":
            self.undoable, self.undoable_by, self.redoable = entry.seq, entry.by, 0
        else:
            self._find_ends()

    def entry(self, seq: int) -> Entry[Event]:
        return next(self.between(seq, seq))[0]

    def with_id(self, command_id: str) -> Entry[Event] | None:
        body = self._store.entry_with_id(self._tab, command_id)
        return self._read(body) if body else None

    def gone(self, events: Iterable[str]) -> set[str]:
        return self._store.gone(self._tab, events)

    def between(self, first: int, last: int) -> Iterator[tuple[Entry[Event], bool]]:
        return ((self._read(body), bool(struck)) for body, struck in self._store.entries(self._tab, first, last))

    def latest_plays(self, limit: int) -> list[Entry[Event]]:
        """The newest played entries that still stand, oldest first."""
        return [self.entry(seq) for seq in reversed(self._store.standing(self._tab, "play", limit))]

    def state_at(self, seq: int) -> Json:
        start, state = self._store.snapshot(self._tab, seq)
        for entry, _ in self.between(start + 1, seq):
            state = patched(state, entry.patch)
        return state

    def way_back(self, seq: int) -> tuple[list[int], list[int]]:
        """The entries to strike out, and those to bring back, in order to return to the moment after `seq`."""
        restores = []
        while seq and (found := next(self.between(seq, seq)))[1]:  # what stands is one chain of bases
            restores.append(seq)
            seq = found[0].base
        return self._store.standing_after(self._tab, seq), restores[::-1]

    def _find_ends(self) -> None:
        self.undoable = max(self._store.standing(self._tab, "play"), default=0)
        self.undoable_by = self.entry(self.undoable).by if self.undoable else None
        undo = max(self._store.standing(self._tab, "undo"), default=0)
        self.redoable = undo if undo > self.undoable else 0
