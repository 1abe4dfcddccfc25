"""earpiece tables, rename, delete, export, import and replay"""

import gc
import re
import sys
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from earpiece import schemas
from earpiece.cli import DEFAULT_DATA
from earpiece.cli.app import Data, app
from earpiece.rules.refusals import Malformed, NotFound
from earpiece.tables import archive
from earpiece.tables.folder import claim, open_store, peek
from earpiece.tables.lobby import Lobby
from earpiece.tables.store import Store
from earpiece.tables.table import Table

Which = Annotated[str, typer.Argument(metavar="TABLE", help="A table's id or name.")]


@app.command()
def tables(data: Data = DEFAULT_DATA) -> None:
    """List your tables, the one played last first."""
    with peek(data) as store:
        listing = Lobby(store).listing()
    for table in listing:
        played = datetime.fromtimestamp(table["played"])
        _say(f"{table['id']}  {played:%Y-%m-%d %H:%M}  {table['game']:<11} {table['seq']:>7} entries  {table['name']}")
    if not listing:
        _say(f"There are no tables in {data} yet.")


@app.command()
def rename(table: Which, name: str, data: Data = DEFAULT_DATA) -> None:
    """Rename a table. While the bridge runs, do it on the browser table."""
    schemas.check(name, "types.json#/$defs/name", "The name")
    with claim(data) as store:
        _find(store, table).rename(name.strip())
    _say(f"Renamed to {name.strip()}.")


@app.command()
def delete(
    table: Which, data: Data = DEFAULT_DATA, yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False
) -> None:
    """Delete a table for good. While the bridge runs, do it on the browser table."""
    with claim(data) as store:
        found = _find(store, table)
        if yes or typer.confirm(f"Delete {found.label.name} and its whole log?", abort=True):
            Lobby(store).delete(found)
    _say(f"Deleted {found.label.name}.")


@app.command()
def export(
    table: Which,
    file: Annotated[Path | None, typer.Argument(help="A new file; by default named after the table's id.")] = None,
    data: Data = DEFAULT_DATA,
) -> None:
    """Save a table, with its whole log, as one file. It holds the GM's secrets, but no token or key."""
    with peek(data) as store:
        saved = archive.archive_of(store, _find(store, table).label, _progress("Exporting"))
    file = file or Path(re.sub(r"[^\w-]", "_", saved.id) + ".earpiece.json")
    contents = archive.write(saved)
    out = file.open("xb")
    try:
        with out:
            out.write(contents)
    except BaseException:
        file.unlink()
        raise
    _say(f"Exported {saved.name} ({len(saved.entries)} entries) to {file}.")


@app.command("import")
def import_(file: Path, data: Data = DEFAULT_DATA) -> None:
    """Add an exported table. It never replaces one."""
    gc.disable()  # a log holds no cycles, and looking for them takes a tenth of the time
    saved = archive.read(file.read_bytes())
    with open_store(data) as store:
        label = archive.restore(store, saved, _progress("Importing"))
    _say(f"Imported {label.name} as {label.id}.")


@app.command()
def replay(
    source: Annotated[str, typer.Argument(help="A table's id or name, or an exported file.")], data: Data = DEFAULT_DATA
) -> None:
    """Play a log again from its seed, and check every roll and result."""
    if source.endswith(".json") or Path(source).is_file():
        saved = archive.read(Path(source).read_bytes())
    else:
        with peek(data) as store:
            saved = archive.archive_of(store, _find(store, source).label)
    if difference := archive.first_difference(saved, _progress("Replaying")):
        sys.exit(f"{difference} The table still opens as it was played.")
    _say(f"All {len(saved.entries)} entries of {saved.name} replay exactly.")


def _progress(label: str) -> archive.Progress:
    def shown(steps: range) -> Iterator[int]:
        with typer.progressbar(steps, label=label, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
            yield from bar

    return shown


def _say(text: str) -> None:
    """A table's name may hold escape codes, which a terminal would obey."""
    print("".join(letter if letter.isprintable() else " " for letter in text))


def _find(store: Store, wanted: str) -> Table:
    labels = store.labels()
    found = [label.id for label in labels if label.id == wanted]
    found = found or [label.id for label in labels if label.name.casefold() == wanted.strip().casefold()]
    if not found:
        raise NotFound(f"There is no table called {wanted}. `earpiece tables` lists them.")
    if len(found) > 1:
        raise Malformed(f"{len(found)} tables are called {wanted}. Give one of their ids: {', '.join(found)}.")
    return Lobby(store).table(found[0])
