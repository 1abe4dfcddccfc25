"""Super Soldier Mega Spies: one die, one deck and a great deal of trash talk."""

from collections.abc import Sequence

from earpiece.rules.actions import Action, Input
from earpiece.rules.game import Chance, Game
from earpiece.rules.mega_spies import (
    attacks,
    combat,
    corrections,
    deck,
    enemy_attacks,
    odds,
    offers,
    party,
    showing,
    simons,
)
from earpiece.rules.mega_spies.cues import CUES
from earpiece.rules.mega_spies.playbook import MegaSpiesPlaybook
from earpiece.rules.mega_spies.state import Enemy, Event, State, Turn
from earpiece.rules.state import Command, Json, Player, Step
from earpiece.rules.turn import Verbs
from earpiece.rules.view import View


class MegaSpies(Game[State]):
    name = "mega-spies"
    title = "Super Soldier Mega Spies"
    blurb = "Adorable assassins sabotage humanity's space empire, with one die and a deck of cards."
    tone = "comic"
    state, enemy, event, cues = State, Enemy, Event, CUES
    playbook = MegaSpiesPlaybook()
    verbs = Verbs(party.verbs | combat.verbs | attacks.verbs | enemy_attacks.verbs | deck.verbs | simons.verbs)

    def actions(self, state: State, player: Player) -> list[Action]:
        return offers.actions(state, player)

    def show(self, state: State, view: View) -> View:
        return showing.show(state, view)

    def moment(self, state: State) -> str:
        return f"{state.round} {state.phase}" if state.phase else ""

    def settle(self, turn: Turn) -> None:
        combat.settle(turn)

    def override(self, turn: Turn, target: str, changes: Json) -> None:
        party.override(turn, target, changes)

    def follow_up(self, state: State) -> Command | None:
        return combat.next_enemy_attack(state)

    def corrections(self, before: State, command: Command) -> Sequence[Input]:
        return corrections.fields(before, command)

    def real_dice(self, state: State, command: Command) -> Sequence[Input]:
        return corrections.real_dice(state, command)

    def keep_time(self, turn: Turn, moment: str, command: Command | None) -> None:
        corrections.keep_time(turn, moment, command)

    def forfeit(self, turn: Turn, step: Step) -> None:
        corrections.forfeit(turn, step)

    def odds(self, state: State, command: Command) -> Sequence[Chance]:
        return odds.odds(state, command)


GAME = MegaSpies()
