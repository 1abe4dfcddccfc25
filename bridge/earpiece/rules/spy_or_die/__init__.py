"""Spy or Die: exploding dice, Adrenaline and Heat."""

from collections.abc import Sequence

from earpiece.rules.actions import Action, Input
from earpiece.rules.game import Chance, Game
from earpiece.rules.spy_or_die import (
    checks,
    commits,
    corrections,
    directed,
    directing,
    harm,
    heat,
    odds,
    offers,
    party,
    scenes,
    showing,
    spending,
    tactics,
)
from earpiece.rules.spy_or_die.cues import CUES
from earpiece.rules.spy_or_die.playbook import SpyOrDiePlaybook
from earpiece.rules.spy_or_die.state import Enemy, Event, State, Turn
from earpiece.rules.state import Command, Json, Player
from earpiece.rules.turn import Verbs
from earpiece.rules.view import View

_CHAPTERS = (party, scenes, checks, spending, commits, harm, heat, tactics, directed)


class SpyOrDie(Game[State]):
    name = "spy-or-die"
    title = "Spy or Die"
    blurb = "Professional operatives, exploding dice and rising Heat, for a lone wolf or a team."
    tone = "thriller"
    state, enemy, event, cues = State, Enemy, Event, CUES
    playbook = SpyOrDiePlaybook()
    verbs = Verbs({name: verb for chapter in _CHAPTERS for name, verb in chapter.verbs.items()})

    def actions(self, state: State, player: Player) -> list[Action]:
        return [*offers.actions(state, player), *(directing.actions(state) if player is None else ())]

    def show(self, state: State, view: View) -> View:
        return showing.show(state, view)

    def moment(self, state: State) -> str:
        called = [key for key, spy in state.spies.items() if spy.call]
        return f"fight {called}" if called or any(spy.engaged for spy in state.spies.values()) else ""

    def settle(self, turn: Turn) -> None:
        scenes.settle(turn)

    def override(self, turn: Turn, target: str, changes: Json) -> None:
        party.override(turn, target, changes)

    def follow_up(self, state: State) -> Command | None:
        return checks.follow_up(state)

    def corrections(self, before: State, command: Command) -> Sequence[Input]:
        return corrections.fields(before, command)

    def real_dice(self, state: State, command: Command) -> Sequence[Input]:
        return corrections.real_dice(state, command)

    def odds(self, state: State, command: Command) -> Sequence[Chance]:
        return odds.odds(state, command)


GAME = SpyOrDie()
