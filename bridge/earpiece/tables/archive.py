"""A table in one file, to move it between machines, and the proof that its log holds together."""

import hashlib
import json
import re
import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from sqlite3 import IntegrityError
from typing import Any

import msgspec
from msgspec import Raw, Struct

from earpiece.rules.events import EventT
from earpiece.rules.games import GAMES
from earpiece.rules.refusals import Malformed, Refusal
from earpiece.rules.state import Json
from earpiece.tables.entries import Entry
from earpiece.tables.lobby import Lobby
from earpiece.tables.log import SNAPSHOT_EVERY
from earpiece.tables.patches import Skimmed, patched
from earpiece.tables.store import FORMAT, Label, Store
from earpiece.tables.upgrade import upgrade

Progress = Callable[[range], Iterable[int]]  # goes through a range, and may show how far it has come

_FAULTS = (ValueError, LookupError, TypeError, AttributeError, RecursionError, msgspec.MsgspecError, IntegrityError)
_HEAD = re.compile(rb'{"earpiece":(\d{1,9}),"sha256":"(\w{64})","table":')


class Archive(Struct):
    id: str
    name: str
    game: str
    seed: str
    created: float
    start: Json
    entries: list[Raw]  # as the store keeps them, so that an export need not read them
    lines: list[Json]
    settings: Json

    def played(self) -> list[Entry[Json]]:
        with _whole():
            return list(map(msgspec.json.Decoder(Entry[Json]).decode, self.entries))


class _Imported(Entry[EventT], kw_only=True):
    patch: Skimmed


class _File(Struct):
    earpiece: int
    sha256: str = ""
    table: Raw = Raw(b"null")


def archive_of(store: Store, label: Label, progress: Progress = iter) -> Archive:
    tab = label.key
    stretches = (store.entries(tab, seqs[0], seqs[-1]) for seqs in _stretches(store.last_seq(tab), progress))
    entries = [Raw(body) for stretch in stretches for body, _ in stretch]
    return Archive(*label[1:], store.snapshot(tab, 0)[1], entries, store.lines(tab), store.table_settings(tab))


def upgrade_store(store: Store) -> None:
    with store.upgrading():
        for label in store.labels():
            old = archive_of(store, label)
            store.rewrite(label.key, _upgraded(old), old.lines)


def write(archive: Archive) -> bytes:
    body = msgspec.json.encode(archive)
    return msgspec.json.encode(_File(FORMAT, _digest(body), Raw(body)))


def read(saved: bytes) -> Archive:
    with _whole():
        # The digest is of the data as we write it, so a file that an editor has saved again is first put back so.
        file = _as_written(saved) or _intact(msgspec.json.decode(msgspec.json.encode(json.loads(saved)), type=_File))
        if file is None:
            raise Malformed("This export has been changed or damaged since it was made. Export the table again.")
        archive = msgspec.json.decode(file.table, type=Archive)
        if archive.game not in GAMES:
            raise Malformed(f"This table plays {archive.game}, a game that this Earpiece does not have.")
        if file.earpiece < FORMAT:
            archive.entries = [Raw(msgspec.json.encode(entry)) for entry in _upgraded(archive)]
    return archive


def restore(store: Store, archive: Archive, progress: Progress = iter) -> Label:
    """All or nothing. The table keeps its id, which a Foundry world remembers, unless that would replace another."""
    label = Label(0, archive.id, archive.name, archive.game, archive.seed, archive.created)
    if not re.fullmatch(r"[\w-]{1,64}", archive.id, re.ASCII):  # it goes into addresses and file names
        label = label._replace(id=secrets.token_hex(6))
    elif store.label(archive.id):
        label = label._replace(id=secrets.token_hex(6), name=f"{archive.name[:73]} (copy)")
    state, game = archive.start, GAMES[archive.game]
    decode = msgspec.json.Decoder(_Imported[game.event]).decode  # type: ignore[name-defined]
    with store.loading(), _whole():
        label = store.add_table(label)
        store.add_snapshot(label.key, 0, state)
        for seqs in _stretches(len(archive.entries), progress):
            bodies = archive.entries[seqs[0] - 1 : seqs[-1]]
            entries = list(map(decode, bodies))
            if [entry.seq for entry in entries] != list(seqs):
                raise Malformed("This export's log has entries missing or out of order.")
            store.add_entries(label.key, entries, map(bytearray, bodies))  # which SQLite takes quickest
            for entry in entries:
                state = patched(state, entry.patch)
            if len(seqs) == SNAPSHOT_EVERY:
                store.add_snapshot(label.key, seqs[-1], state)
        msgspec.json.decode(msgspec.json.encode(state), type=game.state)
        for line in archive.lines:
            store.add_line(label.key, line)
        for name, value in archive.settings.items():
            store.set_table_setting(label.key, name, value)
    return label


def first_difference(archive: Archive, progress: Progress = iter) -> str | None:
    """Play every command again from the seed, under today's rules. Says where that first departs from the log."""
    with closing(Store(None)) as store:
        empty = msgspec.structs.replace(archive, entries=[], lines=[])
        table = Lobby(store).table(restore(store, empty).id)
        state: Any = archive.start
        entries = archive.played()
        for entry in (entries[seq - 1] for seqs in _stretches(len(entries), progress) for seq in seqs):
            state = patched(state, entry.patch)
            place = f"Entry {entry.seq} ({entry.command.get('type')})"
            try:
                as_gm = bool(entry.steps) and entry.steps[0].by is None
                again = table.run(entry.id, entry.command, None if as_gm else entry.by, credit=entry.by)
            except Refusal as refusal:
                return f"{place} is now refused: {refusal}"
            if [step.rolled for step in again.steps] != [step.rolled for step in entry.steps]:
                return f"{place} now rolls other dice."
            if not _holds(msgspec.to_builtins(table.state), state):
                return f"{place} now has another result."
    return None


def _stretches(last: int, progress: Progress) -> Iterator[range]:
    """The seqs of a log, from one snapshot to the next."""
    for first in progress(range(1, last + 1, SNAPSHOT_EVERY)):
        yield range(first, min(first + SNAPSHOT_EVERY, last + 1))


def _holds(now: Any, then: Any) -> bool:
    """A state that was stored before the rules gained a field says nothing of that field."""
    if isinstance(then, dict) and isinstance(now, dict):
        return all(key in now and _holds(now[key], value) for key, value in then.items())
    if isinstance(then, list) and isinstance(now, list | tuple):
        return len(now) == len(then) and all(map(_holds, now, then))
    return bool(now == then)


def _upgraded(archive: Archive) -> list[Entry[Json]]:
    entries = archive.played()
    upgrade(GAMES[archive.game], archive.start, entries, archive.lines)
    return entries


def _as_written(saved: bytes) -> _File | None:
    """Taken apart without parsing it, which a long log is slow to do."""
    head = _HEAD.match(saved) if saved.endswith(b"}") else None
    return head and _intact(_File(int(head[1]), head[2].decode(), Raw(memoryview(saved)[head.end() : -1])))


def _intact(file: _File) -> _File | None:
    if file.earpiece > FORMAT:
        raise Malformed(f"A newer Earpiece exported this table (format {file.earpiece}). Upgrade to open it.")
    return file if _digest(file.table) == file.sha256 else None


@contextmanager
def _whole() -> Iterator[None]:
    try:
        yield
    except _FAULTS as error:
        raise Malformed("This is not a whole Earpiece export. `earpiece export` makes one.") from error


def _digest(body: bytes | Raw) -> str:
    return hashlib.sha256(body).hexdigest()
