"""One table: its state, and the way a command changes it."""

import time
from collections.abc import Callable
from functools import cache
from random import Random
from typing import Any, NamedTuple

from msgspec import convert, structs, to_builtins

from earpiece.rules.actions import Action
from earpiece.rules.events import Event
from earpiece.rules.games import GAMES
from earpiece.rules.play import Play
from earpiece.rules.refusals import AgainstTheRules, NotYours
from earpiece.rules.replay import Replay
from earpiece.rules.state import AnyState, Command, Json, Player
from earpiece.rules.view import View
from earpiece.rules.views import PUBLIC, view_of
from earpiece.tables.audience import SCREEN, Audience
from earpiece.tables.commands import check_command, titled
from earpiece.tables.corrections import Correction
from earpiece.tables.entries import Entry, Role, cued, shown_to, turnover
from earpiece.tables.log import Log
from earpiece.tables.patches import diff
from earpiece.tables.store import Label, Store

_HISTORY = frozenset({"undo", "redo", "rewind", "amend"})
_UNDO = Action("Undo", {"type": "undo"}, (), "history")
_REDO = Action("Redo", {"type": "redo"}, (), "history")


class Played(NamedTuple):
    """A command that is on disk. States are never changed once played, so these can be kept."""

    table: "Table"
    entry: Entry[Event]
    before: AnyState
    after: AnyState
    news: list[Event]  # those of its events that have never been told before


class Table:
    def __init__(self, store: Store, label: Label, on_played: Callable[[Played], object]) -> None:
        self.store = store
        self.label = label
        self.game = GAMES[label.game]
        self.log = Log(store, label.key, self.game.event)
        self.audience = Audience()
        self._on_played = on_played
        self._stored = self.log.state_at(self.log.seq)
        self.state: AnyState = convert(self._stored, self.game.state)
        self._views: dict[Player, View] = {}

    @property
    def id(self) -> str:
        return self.label.id

    def view(self, player: Player) -> View:
        """Shared between callers: do not change it."""
        if player not in self._views:
            if player == SCREEN:
                view = structs.replace(self.view(PUBLIC), actions=[])
            elif player and all(spy.owner != player for spy in self.state.spies.values()):
                view = structs.replace(self.view(PUBLIC), player=player)  # onlookers cost one view between them
            else:
                view = view_of(self.game, self.state, player)
                view.seq, view.id, view.name = self.log.seq, self.id, self.label.name
            if player is None:
                view.actions += [_UNDO] * bool(self.log.undoable) + [_REDO] * bool(self.log.redoable)
            elif self._may_undo(player):
                view.actions = [*view.actions, _UNDO]
            self._views[player] = view
        return self._views[player]

    def timeline(self, player: Player, limit: int, before: int | None = None) -> list[Json]:
        last = self.log.seq if before is None else min(before - 1, self.log.seq)
        return [shown_to(entry, player, struck=struck) for entry, struck in self.log.between(last - limit + 1, last)]

    def rename(self, name: str) -> None:
        with self.store.saving():
            self.store.rename_table(self.label.key, name)
        self.label = self.label._replace(name=name)
        self._views = {}
        self.audience.tell_each(lambda player: {"type": "view", "view": self.view(player)})

    def run(self, command_id: str, command: Command, player: Player = None, *, credit: Player = None) -> Entry[Event]:
        """Play a command and sync it to disk. It never awaits, so commands cannot interleave.

        Where Earpiece makes a GM's move that a player has earned, the log gives them the `credit`: they may undo it.
        """
        if repeat := self.log.with_id(command_id):
            return repeat
        # Before any other check, whose message might tell a player that a hidden enemy exists.
        own_undo = command["type"] == "undo" and self._may_undo(player)
        if not (player is None or own_undo) and (
            command["type"] in _HISTORY or self.game.verb(command["type"]).gm_only
        ):
            raise NotYours("Only the GM can do that.")
        check_command(self.game, self.state, command)
        seq = self.log.seq + 1
        entry: Entry[Event] = Entry(
            seq=seq, id=command_id, time=time.time(), by=player or credit, command=command, role="play",
            base=seq - 1, events=[], patch={},
        )  # fmt: skip
        state = self._change_history(entry) if command["type"] in _HISTORY else self._play(entry, player)
        news = self._turn_over(entry) if entry.base != seq - 1 or self.state.later else entry.events
        stored = to_builtins(state)
        entry.patch = diff(self._stored, stored)
        self.log.append(entry, stored)

        before, self.state, self._stored, self._views = self.state, state, stored, {}
        if self.audience:
            self.audience.tell_each(lambda to: {"type": "entry", "entry": shown_to(entry, to), "view": self.view(to)})
        self._on_played(Played(self, entry, before, state, news))
        return entry

    def correction(self, command: Command) -> Correction:
        """An `amend`, worked out and not yet kept. Its dice are its own, so a preview gives no other roll away."""
        return Correction(self.game, self.log, self.state, command, self._random(f"{self.log.seq + 1}:amend"))

    def _may_undo(self, player: Player) -> bool:
        """With no GM to ask, a player takes back their own last move."""
        return self.state.house_rules.directed and self.log.undoable_by == player

    def _play(self, entry: Entry[Event], player: Player) -> AnyState:
        play = Play(self.game, convert(self._stored, self.game.state), self._random(entry.seq), str(entry.seq))
        play.sheets = titled(self.game)
        play.command(entry.command, player)
        if play.state.later and not play.state.pending:
            Replay(play).after_answer()
        return _record(entry, play)

    def _change_history(self, entry: Entry[Event]) -> AnyState:
        state: AnyState
        if entry.command["type"] == "amend":
            correction = self.correction(entry.command)
            entry.base, state = correction.base, _record(entry, correction.applied())
        else:
            entry.role, entry.base, text, secret = self._destination(entry.command)
            entry.events = [Event(entry.command["type"], text, str(entry.seq), str(entry.seq), secret)]
            state = convert(self.log.state_at(entry.base), self.game.state)
        entry.strikes, entry.restores = self.log.way_back(entry.base)
        return state

    def _turn_over(self, entry: Entry[Event]) -> list[Event]:
        """Note which events an entry that goes back takes away or brings back. Gives those that are news."""
        struck, restored = (
            cued(event for seq in seqs for event in self.log.entry(seq).events)
            for seqs in (entry.strikes, entry.restores)
        )
        told = cued(entry.events) | restored
        entry.gone, entry.back = turnover(struck, told, self.log.gone(told))
        return [event for event in entry.events if event.id not in struck and event.id not in entry.back]

    def _destination(self, command: Command) -> tuple[Role, int, str, bool]:
        if command["type"] == "rewind":
            if command["to"] >= self.log.seq:
                raise AgainstTheRules("That moment is not in the past.")
            return "undo", command["to"], "The GM rewinds the game.", False
        undo = command["type"] == "undo"
        seq = self.log.undoable if undo else self.log.redoable
        if not seq:
            raise AgainstTheRules(f"There is nothing to {command['type']}.")
        unseen = all(event.secret for event in self.log.entry(seq).events)
        text = "The GM takes that back." if undo else "The GM puts it back."
        if self.state.house_rules.directed:
            text = "That is taken back." if undo else "That is put back."
        return "undo" if undo else "redo", seq - 1, text, unseen

    def _random(self, stream: object) -> Callable[[], Random]:
        # Seeding is slow next to a command, and many commands roll nothing.
        return cache(lambda: Random(f"{self.label.seed}:{stream}"))


def _record(entry: Entry[Event], play: Play[Any]) -> AnyState:
    entry.steps, entry.events = play.steps, play.events
    state: AnyState = play.state
    return state
