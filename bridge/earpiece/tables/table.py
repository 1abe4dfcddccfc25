"""One table: its state, and the way a command changes it."""

import time
from collections.abc import Callable
from functools import cache
from random import Random
from typing import Any, NamedTuple

from msgspec import convert, to_builtins

from earpiece.rules.actions import Action
from earpiece.rules.games import GAMES
from earpiece.rules.play import Play
from earpiece.rules.refusals import AgainstTheRules, NotYours
from earpiece.rules.state import AnyState, Command, Json, Player
from earpiece.rules.views import view_of
from earpiece.tables.amendments import amend
from earpiece.tables.audience import Audience
from earpiece.tables.commands import check_command
from earpiece.tables.entries import Entry, Role
from earpiece.tables.log import Log
from earpiece.tables.patches import diff
from earpiece.tables.store import Label, Store

_HISTORY = frozenset({"undo", "redo", "rewind", "amend"})
_UNDO = Action("Undo", {"type": "undo"}, (), "history")
_REDO = Action("Redo", {"type": "redo"}, (), "history")


class Played(NamedTuple):
    """A command that is on disk. States are never changed once played, so these can be kept."""

    table: "Table"
    entry: Entry
    before: AnyState
    after: AnyState


class Table:
    def __init__(self, store: Store, label: Label, on_played: Callable[[Played], object]) -> None:
        self.store = store
        self.label = label
        self.game = GAMES[label.game]
        self.log = Log(store, label.key)
        self.audience = Audience()
        self._on_played = on_played
        self._stored = self.log.state_at(self.log.seq)
        self.state: AnyState = convert(self._stored, self.game.state)
        self._views: dict[Player, Json] = {}

    @property
    def id(self) -> str:
        return self.label.id

    def view(self, player: Player) -> Json:
        """Shared between callers: do not change it."""
        if player not in self._views:
            view = view_of(self.game, self.state, player)
            if player is None:
                view["actions"] += [_UNDO] * bool(self.log.undoable) + [_REDO] * bool(self.log.redoable)
            self._views[player] = {"seq": self.log.seq, "id": self.id, "name": self.label.name, **view}
        return self._views[player]

    def timeline(self, player: Player, limit: int, before: int | None = None) -> list[Json]:
        last = self.log.seq if before is None else min(before - 1, self.log.seq)
        return [entry.shown_to(player, struck=struck) for entry, struck in self.log.between(last - limit + 1, last)]

    def rename(self, name: str) -> None:
        with self.store.saving():
            self.store.rename_table(self.label.key, name)
        self.label = self.label._replace(name=name)
        self._views = {}
        self.audience.tell_each(lambda player: {"type": "view", "view": self.view(player)})

    def run(self, command_id: str, command: Command, player: Player = None) -> Entry:
        """Play a command and sync it to disk. It never awaits, so commands cannot interleave."""
        if repeat := self.log.with_id(command_id):
            return repeat
        # Before any other check, whose message might tell a player that a hidden enemy exists.
        if player is not None and (command["type"] in _HISTORY or self.game.verb(command["type"]).gm_only):
            raise NotYours("Only the GM can do that.")
        check_command(self.game, self.state, command)
        seq = self.log.seq + 1
        entry = Entry(
            seq=seq, id=command_id, time=time.time(), by=player, command=command, role="play", base=seq - 1,
            events=[], patch={},
        )  # fmt: skip
        state = self._change_history(entry) if command["type"] in _HISTORY else self._play(entry)
        stored = to_builtins(state)
        entry.patch = diff(self._stored, stored)
        self.log.append(entry, stored)

        before, self.state, self._stored, self._views = self.state, state, stored, {}
        if self.audience:
            self.audience.tell_each(lambda to: {"type": "entry", "entry": entry.shown_to(to), "view": self.view(to)})
        self._on_played(Played(self, entry, before, state))
        return entry

    def _play(self, entry: Entry) -> AnyState:
        play = Play(self.game, convert(self._stored, self.game.state), self._random(entry), str(entry.seq))
        play.command(entry.command, entry.by)
        return _record(entry, play)

    def _change_history(self, entry: Entry) -> AnyState:
        if entry.command["type"] == "amend":
            entry.base, play = amend(self.game, self.log, entry.command, self._random(entry))
            entry.strikes, entry.restores = self.log.way_back(entry.base)
            return _record(entry, play)
        entry.role, entry.base, text, secret = self._destination(entry.command)
        entry.strikes, entry.restores = self.log.way_back(entry.base)
        told: Json = {"kind": entry.command["type"], "text": text, "action": str(entry.seq)}
        entry.events = [{**told, "secret": True} if secret else told]
        state: AnyState = convert(self.log.state_at(entry.base), self.game.state)
        return state

    def _destination(self, command: Command) -> tuple[Role, int, str, bool]:
        if command["type"] == "rewind":
            if command["to"] >= self.log.seq:
                raise AgainstTheRules("That moment is not in the past.")
            return "undo", command["to"], "The GM rewinds the game.", False
        undo = command["type"] == "undo"
        seq = self.log.undoable if undo else self.log.redoable
        if not seq:
            raise AgainstTheRules(f"There is nothing to {command['type']}.")
        unseen = all(event.get("secret") for event in self.log.entry(seq).events)
        text = "The GM takes that back." if undo else "The GM puts it back."
        return "undo" if undo else "redo", seq - 1, text, unseen

    def _random(self, entry: Entry) -> Callable[[], Random]:
        # Seeding is slow next to a command, and many commands roll nothing.
        return cache(lambda: Random(f"{self.label.seed}:{entry.seq}"))


def _record(entry: Entry, play: Play[Any]) -> AnyState:
    entry.steps, entry.events = play.steps, play.events
    state: AnyState = play.state
    return state
