"""The one SQLite file that holds every table."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import json

from earpiece.rules.refusals import NotSaved
from earpiece.rules.state import Json
from earpiece.tables.entries import Entry, Role

FORMAT = 2
FILE_NAME = "earpiece.sqlite3"
_PLACES = 2**32  # entries at one table
_LOADING_KIB = 16_000
_APPLICATION_ID = 0x45415250  # "EARP"

_GONE = """CREATE TABLE gone (
    tab INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, event TEXT NOT NULL, PRIMARY KEY (tab, event)
) WITHOUT ROWID"""
_SCHEMA = f"""
BEGIN;
CREATE TABLE tables (
    key INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, name TEXT NOT NULL, game TEXT NOT NULL,
    seed TEXT NOT NULL, created REAL NOT NULL
);
CREATE TABLE entries (
    place INTEGER PRIMARY KEY, tab INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, id TEXT NOT NULL,
    role TEXT NOT NULL, struck INTEGER NOT NULL, body BLOB NOT NULL
);
CREATE UNIQUE INDEX entries_by_id ON entries (tab, id);
CREATE INDEX standing ON entries (tab, role) WHERE NOT struck;
CREATE TABLE snapshots (
    tab INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, seq INTEGER NOT NULL, state BLOB NOT NULL,
    PRIMARY KEY (tab, seq)
);
CREATE TABLE lines (
    n INTEGER PRIMARY KEY, tab INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, body BLOB NOT NULL
);
CREATE INDEX lines_by_table ON lines (tab);
CREATE TABLE table_settings (
    tab INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, name TEXT NOT NULL, value BLOB NOT NULL,
    PRIMARY KEY (tab, name)
);
CREATE TABLE settings (name TEXT PRIMARY KEY, value BLOB NOT NULL);
{_GONE};
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_CURE = "It has been left as it is. Restore a copy of it, or move it away to start afresh and import your exports."


class StoreError(Exception):
    """The data folder cannot be used. Nothing in it has been changed."""


class Label(NamedTuple):
    """What is written on a table's box."""

    key: int
    id: str
    name: str
    game: str
    seed: str
    created: float


class Store:
    def __init__(self, folder: Path | None) -> None:
        """Without a folder, a scratch store in memory."""
        self.path = folder / FILE_NAME if folder else Path(":memory:")
        if folder and not self.path.exists():
            self.path.touch(mode=0o600)  # it holds seeds and keys
        self._db = sqlite3.connect(self.path)
        try:
            self._open()
        except (sqlite3.Error, StoreError) as error:
            self._db.close()
            damaged = type(error) is sqlite3.DatabaseError
            fault = f"is damaged ({error}). {_CURE}" if damaged else f"cannot be opened: {error}."
            raise StoreError(f"{self.path} {fault}") from error

    def _open(self) -> None:
        version, application = self._one("PRAGMA user_version"), self._one("PRAGMA application_id")
        if application != _APPLICATION_ID and self._one("SELECT count(*) FROM sqlite_schema"):
            raise StoreError("it belongs to another program")
        if version > FORMAT:
            raise StoreError(f"a newer Earpiece saved it (format {version}; this one reads {FORMAT}), so upgrade")
        if self.path.is_file() and self.path.stat().st_size % self._one("PRAGMA page_size"):
            raise sqlite3.DatabaseError("its end is cut off")
        self.format: int = version or FORMAT
        self._db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON"
        )
        if version == 0:
            self._db.executescript(_SCHEMA)

    def verify(self) -> None:
        """Read every page, so that damage is named before anything is written on top of it."""
        try:
            verdict = self._one("PRAGMA quick_check(1)")
        except sqlite3.DatabaseError as error:
            verdict = str(error)
        if verdict != "ok":
            raise StoreError(f"{self.path} is damaged ({' '.join(verdict.split())}). {_CURE}")

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def saving(self) -> Iterator[None]:
        """One transaction, synced to disk when the block ends. The methods that write are called inside one."""
        try:
            with self._db:
                yield
        except sqlite3.OperationalError as error:
            raise NotSaved(f"Nothing was changed, because {self.path.name} cannot be written: {error}.") from error

    @contextmanager
    def loading(self) -> Iterator[None]:
        """Like `saving`, for a whole table. With the usual cache, its index of ids would be written many times over."""
        usual = self._one("PRAGMA cache_size")
        self._db.execute(f"PRAGMA cache_size = -{_LOADING_KIB}")
        try:
            with self.saving():
                yield
        finally:
            self._db.execute(f"PRAGMA cache_size = {usual}")

    @contextmanager
    def upgrading(self) -> Iterator[None]:
        """From format 1, in one transaction: killed half-way, the file is as it was."""
        with self.saving():
            self._db.execute("BEGIN IMMEDIATE")
            self._db.execute(_GONE)
            yield
            self._db.execute(f"PRAGMA user_version = {FORMAT}")
        self.format = FORMAT

    def rewrite(self, tab: int, entries: Iterable[Entry[Any]], lines: Iterable[Json]) -> None:
        for entry in entries:
            self._db.execute(
                "UPDATE entries SET body = ? WHERE place = ?", (json.encode(entry), _place(tab, entry.seq))
            )
            self._turn_over(tab, entry)
        self._db.execute("DELETE FROM lines WHERE tab = ?", (tab,))
        for line in lines:
            self.add_line(tab, line)

    @contextmanager
    def jotting(self) -> Iterator[None]:
        """Like `saving`, but synced with the next command instead of making that command wait."""
        self._db.execute("PRAGMA synchronous = NORMAL")
        try:
            with self.saving():
                yield
        finally:
            self._db.execute("PRAGMA synchronous = FULL")

    def labels(self) -> list[Label]:
        return [Label(*row) for row in self._db.execute("SELECT * FROM tables")]

    def label(self, table_id: str) -> Label | None:
        row = self._db.execute("SELECT * FROM tables WHERE id = ?", (table_id,)).fetchone()
        return Label(*row) if row else None

    def add_table(self, label: Label) -> Label:
        added = self._db.execute("INSERT INTO tables VALUES (NULL, ?, ?, ?, ?, ?)", label[1:])
        return label._replace(key=added.lastrowid or 0)

    def rename_table(self, tab: int, name: str) -> None:
        self._db.execute("UPDATE tables SET name = ? WHERE key = ?", (name, tab))

    def delete_table(self, tab: int) -> None:
        self._db.execute("DELETE FROM tables WHERE key = ?", (tab,))

    def add_entries(self, tab: int, entries: Sequence[Entry[Any]], bodies: Iterable[bytes | bytearray]) -> None:
        """`bodies` are the same entries as JSON."""
        pairs = zip(entries, bodies, strict=True)
        rows = [(_place(tab, entry.seq), tab, entry.id, entry.role, body) for entry, body in pairs]
        self._db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, 0, ?)", rows)
        for entry in entries:
            if entry.strikes or entry.restores:
                flips = [(1, seq) for seq in entry.strikes] + [(0, seq) for seq in entry.restores]
                places = ((struck, _place(tab, seq)) for struck, seq in flips)
                self._db.executemany("UPDATE entries SET struck = ? WHERE place = ?", places)
            self._turn_over(tab, entry)

    def _turn_over(self, tab: int, entry: Entry[Any]) -> None:
        if entry.gone or entry.back:
            self._db.executemany("REPLACE INTO gone VALUES (?, ?)", ((tab, event) for event in entry.gone))
            self._db.executemany("DELETE FROM gone WHERE tab = ? AND event = ?", ((tab, event) for event in entry.back))

    def gone(self, tab: int, events: Iterable[str]) -> set[str]:
        """Those of these events that once stood, and no longer do."""
        query = "SELECT event FROM gone WHERE tab = ? AND event IN (SELECT value FROM json_each(?))"
        return {event for (event,) in self._db.execute(query, (tab, json.encode(list(events)).decode()))}

    def entry_with_id(self, tab: int, command_id: str) -> bytes | None:
        body: bytes | None = self._one("SELECT body FROM entries WHERE tab = ? AND id = ?", tab, command_id)
        return body

    def entries(self, tab: int, first: int, last: int) -> Iterator[tuple[bytes, int]]:
        """Each entry from `first` to `last` as JSON, and whether it is struck out."""
        query = "SELECT body, struck FROM entries WHERE place BETWEEN ? AND ? ORDER BY place"
        return self._db.execute(query, (_place(tab, max(first, 0)), _place(tab, last)))

    def standing_after(self, tab: int, seq: int) -> list[int]:
        query = """SELECT place FROM entries INDEXED BY standing
            WHERE tab = ? AND role IN ('play', 'undo', 'redo') AND NOT struck AND place > ?"""
        return sorted(place % _PLACES for (place,) in self._db.execute(query, (tab, _place(tab, seq))))

    def last_seq(self, tab: int) -> int:
        query = "SELECT max(place) FROM entries WHERE place BETWEEN ? AND ?"
        return int(self._one(query, _place(tab, 0), _place(tab + 1, 0)) or 0) % _PLACES

    def standing(self, tab: int, role: Role, limit: int = 1) -> list[int]:
        """The newest entries of a role that are not struck out, newest first."""
        query = "SELECT place FROM entries WHERE tab = ? AND role = ? AND NOT struck ORDER BY place DESC LIMIT ?"
        return [place % _PLACES for (place,) in self._db.execute(query, (tab, role, limit))]

    def add_snapshot(self, tab: int, seq: int, state: Json) -> None:
        self._db.execute("INSERT INTO snapshots VALUES (?, ?, ?)", (tab, seq, json.encode(state)))

    def snapshot(self, tab: int, at_most: int) -> tuple[int, Json]:
        query = "SELECT seq, state FROM snapshots WHERE tab = ? AND seq <= ? ORDER BY seq DESC LIMIT 1"
        seq, state = self._db.execute(query, (tab, at_most)).fetchone()
        return seq, json.decode(state)

    def add_line(self, tab: int, line: Json) -> None:
        self._db.execute("INSERT INTO lines VALUES (NULL, ?, ?)", (tab, json.encode(line)))

    def lines(self, tab: int, limit: int = -1) -> list[Json]:
        """The newest lines, oldest first."""
        rows = self._db.execute("SELECT body FROM lines WHERE tab = ? ORDER BY n DESC LIMIT ?", (tab, limit))
        return [json.decode(body) for (body,) in rows][::-1]

    def table_settings(self, tab: int) -> Json:
        rows = self._db.execute("SELECT name, value FROM table_settings WHERE tab = ?", (tab,))
        return {name: json.decode(value) for name, value in rows}

    def set_table_setting(self, tab: int, name: str, value: Any) -> None:
        self._db.execute("REPLACE INTO table_settings VALUES (?, ?, ?)", (tab, name, json.encode(value)))

    def setting(self, name: str, default: Any = None) -> Any:
        """A setting of the whole bridge. These are never exported, so keys may live here."""
        value = self._one("SELECT value FROM settings WHERE name = ?", name)
        return default if value is None else json.decode(value)

    def set_setting(self, name: str, value: Any) -> None:
        self._db.execute("REPLACE INTO settings VALUES (?, ?)", (name, json.encode(value)))

    def _one(self, query: str, *values: Any) -> Any:
        row = self._db.execute(query, values).fetchone()
        return row[0] if row else None


def _place(tab: int, seq: int) -> int:
    """One integer key keeps a table's log together, and packs entries far more tightly than a key of two columns."""
    return tab * _PLACES + seq
