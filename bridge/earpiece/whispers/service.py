"""Whispers at every table: when one is due, and who hears of it."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from hashlib import sha256
from typing import Any

from earpiece.banter.service import BanterService
from earpiece.llm import Model
from earpiece.rules.events import Event, public
from earpiece.rules.refusals import AgainstTheRules, Refusal
from earpiece.tables.lobby import Lobby
from earpiece.tables.table import Played, Table
from earpiece.whispers.answering import Answering, missed
from earpiece.whispers.book import book_of, has_book
from earpiece.whispers.complications import trouble_in
from earpiece.whispers.dealer import mark
from earpiece.whispers.notebook import Notebook, Option, Whisper, keep, notebook_of, scene_key
from earpiece.whispers.wishes import Wish
from earpiece.whispers.writing import Writing

_AHEAD = "complications"


class Whispers:
    def __init__(self, lobby: Lobby, model: Model, banter: BanterService) -> None:
        self._model, self._banter = model, banter
        self._notebooks: dict[Table, Notebook] = {}
        self._written: dict[Table, tuple[str, list[Option]]] = {}  # a model's complications, and for which scene
        self._at_work: dict[tuple[Table, str], asyncio.Task[None]] = {}
        # Soon, and not now: the command's reply goes out first.
        lobby.on_played.append(lambda played: asyncio.get_running_loop().call_soon(self._hear, played))
        lobby.on_deleted.append(self._forget)
        model.on_urgent.append(self._give_way)

    def __getitem__(self, table: Table) -> Notebook:
        if table not in self._notebooks:
            self._notebooks[table] = notebook_of(table)
        return self._notebooks[table]

    def grant(self, table: Table, wish: Wish, cause: Event | None = None) -> Whisper:
        notebook = self[table]
        last = notebook.latest(wish.kind)
        if cause and last and last.cause and notebook.waiting:  # never seen, so it goes back in the pack
            notebook.dealt[:] = [each for each in notebook.dealt if each not in last.marks]
        before = set(notebook.dealt)
        options = Answering(table, notebook).options(wish, cause, self._in_hand(table))
        marks = [each for each in notebook.dealt if each not in before]
        whisper = Whisper(notebook.count, wish.kind, wish.words, options, cause.id if cause else "", marks)
        notebook.whispers = [whisper, *(other for other in notebook.whispers if other is not last)]
        notebook.waiting, notebook.opened = True, notebook.opened or not cause
        self._changed(table)
        if wish.kind in ("person", "scene") and not self._model.obstacle:
            self._start(table, wish.kind, self._write_another(table, whisper))
        self._write_ahead(table)
        return whisper

    def oracle_aloud(self, table: Table, question: str) -> str:
        """For a table with no GM to whisper to."""
        answer = Answering(table, self[table]).oracle(question)
        keep(table, self[table])
        self._banter[table].type_line(answer)
        return answer

    def standing(self, table: Table) -> list[Whisper]:
        """Those whose cause has not been undone."""
        whispers = self[table].whispers
        gone = table.log.gone([whisper.cause for whisper in whispers if whisper.cause])
        for whisper in whispers:
            if whisper.kind == "missed":
                whisper.options = missed(table)
        return [whisper for whisper in whispers if whisper.cause not in gone]

    def waiting(self, table: Table) -> bool:
        return self[table].waiting and self.standing(table)[:1] == self[table].whispers[:1]

    def seen(self, table: Table) -> None:
        notebook = self[table]
        if notebook.waiting or not notebook.opened:
            notebook.waiting, notebook.opened = False, True
            self._changed(table)
        self._write_ahead(table)

    def reads_notes(self, table: Table) -> bool:
        """Leave is given to one provider, and passes neither to the next nor to whoever imports the table."""
        return self._model.chosen and self[table].notes_to == self._reader(table)

    def allow_notes(self, table: Table, *, allowed: bool) -> None:
        if allowed and not self._model.chosen:
            raise AgainstTheRules("No language model is chosen. Choose one in the GM panel, under Banter.")
        self[table].notes_to = self._reader(table) if allowed else ""
        self._stop(table)
        self._changed(table)
        self._write_ahead(table)

    def close(self) -> None:
        for task in self._at_work.values():
            task.cancel()

    def _hear(self, played: Played) -> None:
        table, entry = played.table, played.entry
        if not has_book(table.game.name) or not table.store.label(table.id):
            return
        with suppress(Refusal):  # a full disk is reported with the next command
            if entry.role == "play":
                self._note_what_was_taken(played)
            if entry.strikes and self[table].whispers:
                self._announce(table)
            if cause := trouble_in(public(played.news), book_of(table.game.name)):
                self._trouble(table, cause, table.game.moment(played.before))
        for event in public(played.news):
            if event.kind == "announcement" and self._banter[table].settings.chattiness != "off":
                self._banter[table].type_line(event.text, cue="echo")
        if scene_key(played.after) != scene_key(played.before):
            self._write_ahead(table)

    def _note_what_was_taken(self, played: Played) -> None:
        for option in (option for whisper in self[played.table].whispers for option in whisper.options):
            if option.command == played.entry.command:
                option.played = played.entry.seq
                if option.mark:
                    self[played.table].note_heard(option.mark)
                self._changed(played.table)

    def _trouble(self, table: Table, cause: Event, moment: str) -> None:
        notebook, state = self[table], table.state
        now = f"{scene_key(state)}:{moment}:{mark(list(state.enemies))}"
        if book_of(table.game.name).once_a_round and notebook.round == now and not self._taken_back(table):
            return
        notebook.round = now
        if state.house_rules.directed:
            line = Answering(table, notebook).complications(cause).harmless()
            keep(table, notebook)
            self._banter[table].type_line(line, about=cause.id)
        else:
            self.grant(table, Wish("complications"), cause)

    def _taken_back(self, table: Table) -> bool:
        last = self[table].latest("complications")
        return bool(last and table.log.gone([last.cause]))

    def _in_hand(self, table: Table) -> list[Option]:
        scene, written = self._written.get(table, ("", []))
        dealt = self[table].dealt
        return (
            [option for option in written if mark(option.text) not in dealt] if scene == scene_key(table.state) else []
        )

    def _write_ahead(self, table: Table) -> None:
        wanted = self[table].opened and not table.state.house_rules.directed and not self._model.obstacle
        scene, written = self._written.get(table, ("", []))
        in_vain = scene == scene_key(table.state) and not written  # it is at work, or wrote nothing of use here
        if wanted and not in_vain and not self._in_hand(table):
            self._written[table] = scene_key(table.state), (fresh := list[Option]())
            self._start(table, _AHEAD, self._write_complications(table, fresh))

    async def _write_complications(self, table: Table, into: list[Option]) -> None:
        into += await (await self._writing(table)).complications()

    async def _write_another(self, table: Table, whisper: Whisper) -> None:
        if option := await (await self._writing(table)).another(whisper):
            whisper.options.append(option)
            self._changed(table)

    async def _writing(self, table: Table) -> Writing:
        await self._model.turn()  # first, since the provider may be changed meanwhile
        return Writing(self._model, table, notes=self.reads_notes(table))

    def _start(self, table: Table, job: str, work: Coroutine[Any, Any, None]) -> None:
        if earlier := self._at_work.get((table, job)):
            earlier.cancel()
        task = self._at_work[table, job] = asyncio.create_task(work)
        task.add_done_callback(_excuse_refusals)

    def _give_way(self) -> None:
        """To a line that someone is waiting for. What was being written ahead queues up again behind it."""
        for (table, job), task in list(self._at_work.items()):
            if job == _AHEAD and not task.done():
                self._start(table, job, self._write_complications(table, self._written[table][1]))

    def _stop(self, table: Table) -> None:
        self._written.pop(table, None)
        for key in [key for key in self._at_work if key[0] is table]:
            self._at_work.pop(key).cancel()

    def _forget(self, table: Table) -> None:
        self._stop(table)
        self._notebooks.pop(table, None)

    def _changed(self, table: Table) -> None:
        keep(table, self[table])
        self._announce(table)

    def _announce(self, table: Table) -> None:
        """Only that there is news: the GM's page may be on a shared screen."""
        table.audience.tell({"type": "whispers", "waiting": self.waiting(table)}, gm_only=True)

    def _reader(self, table: Table) -> str:
        return sha256(f"{self._model.provider.url} {table.store.path.resolve()!r}".encode()).hexdigest()


def _excuse_refusals(task: asyncio.Task[None]) -> None:
    """The model's faults reach the GM as notices."""
    if not task.cancelled():
        with suppress(Refusal):
            task.result()
