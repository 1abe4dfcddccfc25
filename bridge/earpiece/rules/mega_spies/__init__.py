"""Super Soldier Mega Spies: one die, one deck and a great deal of trash talk."""

from collections.abc import Sequence

from earpiece.rules.actions import Action, Input
from earpiece.rules.game import Chance, Game
from earpiece.rules.mega_spies import attacks, combat, deck, enemy_attacks, odds, offers, party, simons
from earpiece.rules.mega_spies.playbook import MegaSpiesPlaybook
from earpiece.rules.mega_spies.state import FULL_HP, State, Turn
from earpiece.rules.state import Command, Json, Player
from earpiece.rules.turn import Verbs


class MegaSpies(Game[State]):
    name = "mega-spies"
    title = "Super Soldier Mega Spies"
    blurb = "Adorable assassins sabotage humanity's space empire, with one die and a deck of cards."
    state = State
    playbook = MegaSpiesPlaybook()
    verbs = Verbs(party.verbs | combat.verbs | attacks.verbs | enemy_attacks.verbs | deck.verbs | simons.verbs)

    def actions(self, state: State, player: Player) -> list[Action]:
        return offers.actions(state, player)

    def show(self, state: State, player: Player, view: Json) -> None:
        for spy in view["spies"].values():
            spy["max_hp"] = max(FULL_HP, spy["hp"])
        view["phase"] = state.phase
        view["round"] = state.round
        view["decks"] = {name: deck.count(state, name) for name in deck.decks(state)}
        view["simon_theme"] = state.simon_theme
        view["simons"] = [{"name": simon.name, "used_by": simon.used_by} for simon in state.simons.values()]

    def moment(self, state: State) -> str:
        return f"{state.round} {state.phase}" if state.phase else ""

    def settle(self, turn: Turn) -> None:
        combat.settle(turn)

    def override(self, turn: Turn, target: str, changes: Json) -> None:
        party.override(turn, target, changes)

    def follow_up(self, state: State) -> Command | None:
        return combat.next_enemy_attack(state)

    def corrections(self, before: State, command: Command) -> Sequence[Input]:
        return offers.corrections(before, command)

    def odds(self, state: State, command: Command) -> Sequence[Chance]:
        return odds.odds(state, command)


GAME = MegaSpies()
