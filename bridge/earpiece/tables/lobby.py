"""All the tables in one data folder."""

import secrets
import time
from collections.abc import Callable

from msgspec import to_builtins

from earpiece.rules.games import GAMES
from earpiece.rules.refusals import Malformed, NotFound
from earpiece.rules.state import AnyState, Json
from earpiece.tables.log import Log
from earpiece.tables.store import Label, Store
from earpiece.tables.table import Played, Table

_SCRATCH = "scratch-"  # how the id of a scratch table starts
_SCRATCH_SECONDS = 12 * 3600


class Lobby:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.on_played: list[Callable[[Played], object]] = []
        self.on_deleted: list[Callable[[Table], object]] = []
        self._open: dict[str, Table] = {}

    def create(self, game: str, name: str | None = None, seed: int | None = None) -> Table:
        if game not in GAMES:
            raise Malformed(f"There is no game called {game}. Earpiece plays {' and '.join(GAMES)}.")
        secret = secrets.token_hex(16) if seed is None else str(seed)
        label = Label(0, secrets.token_hex(6), (name or GAMES[game].title).strip(), game, secret, time.time())
        return self._add(label, GAMES[game].state())

    def scratch(self, game: str, name: str, state: AnyState) -> Table:
        """A table to try something on. It is not listed, and one that was left behind goes when another is made."""
        for label in self.store.labels():
            if label.id.startswith(_SCRATCH) and label.created < time.time() - _SCRATCH_SECONDS:
                self.delete(self.table(label.id))
        return self._add(
            Label(0, _SCRATCH + secrets.token_hex(6), name, game, secrets.token_hex(16), time.time()), state
        )

    def _add(self, label: Label, state: AnyState) -> Table:
        with self.store.saving():
            label = self.store.add_table(label)
            self.store.add_snapshot(label.key, 0, to_builtins(state))
        return self.table(label.id)

    def table(self, table_id: str) -> Table:
        if table_id not in self._open:
            label = self.store.label(table_id)
            if label is None:
                raise NotFound("There is no such table on this bridge.")
            self._open[table_id] = Table(self.store, label, self._announce)
        return self._open[table_id]

    @property
    def open_tables(self) -> list[Table]:
        return list(self._open.values())

    def listing(self) -> list[Json]:
        """Every table, the one played last first."""
        kept = (label for label in self.store.labels() if not label.id.startswith(_SCRATCH))
        return sorted(map(self._listed, kept), key=lambda table: -table["played"])

    def delete(self, table: Table) -> None:
        with self.store.saving():
            self.store.delete_table(table.label.key)
        self._open.pop(table.id, None)
        table.audience.dismiss()
        for listener in self.on_deleted:
            listener(table)

    def dismiss(self) -> None:
        for table in self._open.values():
            table.audience.dismiss()

    def _listed(self, label: Label) -> Json:
        log = Log(self.store, label.key)
        played = log.entry(log.seq).time if log.seq else label.created
        return {"id": label.id, "name": label.name, "game": label.game, "seq": log.seq, "played": played}

    def _announce(self, played: Played) -> None:
        for listener in self.on_played:
            listener(played)
