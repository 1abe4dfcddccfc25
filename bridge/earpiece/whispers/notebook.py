"""What has been whispered at one table. It is kept beside the log, so undo leaves it alone and a restart does too."""

from typing import Literal

from msgspec import Struct, ValidationError, convert

from earpiece.rules.state import AnyState, Command
from earpiece.tables.table import Table
from earpiece.whispers.wishes import Kind

_SETTING = "whispers"
_MOST_HEARD = 60


class Option(Struct):
    text: str
    command: Command
    source: Literal["tables", "model", "notes", "mission"] = "tables"  # notes: by a model that has read them
    played: int = 0  # the entry that took it up
    mark: int = 0  # of the line that it was made from


class Whisper(Struct):
    number: int
    kind: Kind
    asked: str
    options: list[Option]
    cause: str = ""  # the event that called for it, if the GM did not
    marks: list[int] = []  # of what it was dealt


class Notebook(Struct):
    whispers: list[Whisper] = []  # the latest of each kind, the newest first
    count: int = 0
    dealt: list[int] = []
    heard: list[int] = []  # the latest complications to be told
    waiting: bool = False  # the GM has yet to see the newest
    opened: bool = False  # the GM has used whispers here, so it is worth a model's while to write ahead
    notes_to: str = ""  # a digest of the address that may read the GM's notes
    scene: str = ""
    answers: dict[str, str] = {}  # the oracle's in that scene, by question
    round: str = ""  # the last that had trouble

    def note_heard(self, mark: int) -> None:
        self.heard = [*self.heard, mark][-_MOST_HEARD:]

    def latest(self, kind: Kind) -> Whisper | None:
        return next((whisper for whisper in self.whispers if whisper.kind == kind), None)


def notebook_of(table: Table) -> Notebook:
    try:
        return convert(table.store.table_settings(table.label.key).get(_SETTING, {}), Notebook)
    except ValidationError:  # it may have come in an imported file
        return Notebook()


def keep(table: Table, notebook: Notebook) -> None:
    with table.store.jotting():
        table.store.set_table_setting(table.label.key, _SETTING, notebook)


def scene_key(state: AnyState) -> str:
    """The same for as long as the spies stay where they are."""
    progress = state.mission
    return f"{progress.opened}:{progress.scene}" if progress and not progress.over else str(state.session)
