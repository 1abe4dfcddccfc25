"""A table in one file, to move it between machines, and the proof that its log holds together."""

import hashlib
import json
import re
import secrets
from contextlib import closing
from functools import reduce
from typing import Any

import msgspec
from msgspec import Struct

from earpiece.rules.games import GAMES
from earpiece.rules.refusals import Malformed, Refusal
from earpiece.rules.state import Json
from earpiece.tables.entries import Entry
from earpiece.tables.lobby import Lobby
from earpiece.tables.log import SNAPSHOT_EVERY
from earpiece.tables.patches import patched
from earpiece.tables.store import FORMAT, Label, Store
from earpiece.tables.upgrade import upgrade


class Archive(Struct):
    id: str
    name: str
    game: str
    seed: str
    created: float
    start: Json
    entries: list[Entry[Json]]
    lines: list[Json]
    settings: Json


def archive_of(store: Store, label: Label) -> Archive:
    tab, decode = label.key, msgspec.json.Decoder(Entry[Json]).decode
    entries = [decode(body) for body, _ in store.entries(tab, 1, store.last_seq(tab))]
    return Archive(*label[1:], store.snapshot(tab, 0)[1], entries, store.lines(tab), store.table_settings(tab))


def upgrade_store(store: Store) -> None:
    with store.upgrading():
        for label in store.labels():
            old = archive_of(store, label)
            upgrade(GAMES[old.game], old.start, old.entries, old.lines)
            store.rewrite(label.key, old.entries, old.lines)


def write(archive: Archive) -> bytes:
    body = msgspec.json.encode(archive)
    return msgspec.json.encode({"earpiece": FORMAT, "sha256": _digest(body), "table": msgspec.Raw(body)})


def read(saved: bytes) -> Archive:
    try:
        file = json.loads(saved)
        if file["earpiece"] > FORMAT:
            raise Malformed(f"A newer Earpiece exported this table (format {file['earpiece']}). Upgrade to open it.")
        # Taken of the data and not of the bytes, so that a file that an editor has saved again still opens.
        if _digest(msgspec.json.encode(file["table"])) != file["sha256"]:
            raise Malformed("This export has been changed or damaged since it was made. Export the table again.")
        archive = msgspec.convert(file["table"], Archive)
        if archive.game not in GAMES:
            raise Malformed(f"This table plays {archive.game}, a game that this Earpiece does not have.")
        if [entry.seq for entry in archive.entries] != list(range(1, len(archive.entries) + 1)):
            raise Malformed("This export's log has entries missing or out of order.")
        msgspec.convert(reduce(patched, (e.patch for e in archive.entries), archive.start), GAMES[archive.game].state)
        if file["earpiece"] < FORMAT:
            upgrade(GAMES[archive.game], archive.start, archive.entries, archive.lines)
        msgspec.convert([entry.events for entry in archive.entries], list[list[GAMES[archive.game].event]])  # type: ignore[misc]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, msgspec.MsgspecError) as error:
        raise Malformed("This is not a whole Earpiece export. `earpiece export` makes one.") from error
    return archive


def restore(store: Store, archive: Archive) -> Label:
    """Add the table. It keeps its id, which a Foundry world remembers, unless that would replace a table."""
    label = Label(0, archive.id, archive.name, archive.game, archive.seed, archive.created)
    if not re.fullmatch(r"[\w-]{1,64}", archive.id, re.ASCII):  # it goes into addresses and file names
        label = label._replace(id=secrets.token_hex(6))
    elif store.label(archive.id):
        label = label._replace(id=secrets.token_hex(6), name=f"{archive.name[:73]} (copy)")
    state = archive.start
    with store.saving():
        label = store.add_table(label)
        store.add_snapshot(label.key, 0, state)
        for entry in archive.entries:
            store.add_entry(label.key, entry)
            state = patched(state, entry.patch)
            if entry.seq % SNAPSHOT_EVERY == 0:
                store.add_snapshot(label.key, entry.seq, state)
        for line in archive.lines:
            store.add_line(label.key, line)
        for name, value in archive.settings.items():
            store.set_table_setting(label.key, name, value)
    return label


def first_difference(archive: Archive) -> str | None:
    """Play every command again from the seed, under today's rules. Says where that first departs from the log."""
    with closing(Store(None)) as store:
        empty = msgspec.structs.replace(archive, entries=[], lines=[])
        table = Lobby(store).table(restore(store, empty).id)
        state: Any = archive.start
        for entry in archive.entries:
            state = patched(state, entry.patch)
            place = f"Entry {entry.seq} ({entry.command.get('type')})"
            try:
                again = table.run(entry.id, entry.command, entry.by)
            except Refusal as refusal:
                return f"{place} is now refused: {refusal}"
            if [step.rolled for step in again.steps] != [step.rolled for step in entry.steps]:
                return f"{place} now rolls other dice."
            if not _holds(msgspec.to_builtins(table.state), state):
                return f"{place} now has another result."
    return None


def _holds(now: Any, then: Any) -> bool:
    """A state that was stored before the rules gained a field says nothing of that field."""
    if isinstance(then, dict) and isinstance(now, dict):
        return all(key in now and _holds(now[key], value) for key, value in then.items())
    if isinstance(then, list) and isinstance(now, list | tuple):
        return len(now) == len(then) and all(map(_holds, now, then))
    return bool(now == then)


def _digest(body: bytes) -> str:
    return hashlib.sha256(body).hexdigest()
