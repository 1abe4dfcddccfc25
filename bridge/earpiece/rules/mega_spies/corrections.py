"""What the GM may change after a roll, and how later turns then keep their places in the fight."""

from collections.abc import Sequence

from earpiece.rules.actions import Input, choice
from earpiece.rules.mega_spies import combat, deck
from earpiece.rules.mega_spies.attacks import SIDES
from earpiece.rules.mega_spies.cards import name_of
from earpiece.rules.mega_spies.offers import HOW, SIMON
from earpiece.rules.mega_spies.state import State, Turn
from earpiece.rules.state import Command, Step

_VERDICT = choice("verdict", "Result", {"hit": "Make it hit", "miss": "Make it miss"}, required=False)
_TURNS = ("attack", "gfy", "pass", "enemy_attack", "run_enemies")


def real_dice(state: State, command: Command) -> Sequence[Input]:
    if die := {"attack": "attack", "save_fumble": "save"}.get(command["type"]):
        return [Input(f"dice.{die}", "faces", f"Real d{SIDES}", min=1, max=SIDES)]
    if command["type"] == "enemy_attack":
        cards = deck.next_draw(state, deck.deck_of(state, command["spy"]))
        return [choice("card", "Real card", {card: name_of(card) for card in cards}, required=False)]
    return []


def fields(before: State, command: Command) -> Sequence[Input]:
    def pick(side: str, label: str) -> Input:
        if side == "spy":
            return Input("spy", "spy", label, options=list(combat.in_play(before, before.spies)))
        return Input("enemy", "enemy", label, options=list(combat.in_play(before, before.enemies)))

    match command["type"]:
        case "attack":
            return [_VERDICT, pick("enemy", "Target"), pick("spy", "Attacker"), HOW]
        case "gfy":
            return [pick("enemy", "Target"), pick("spy", "Spent by"), HOW]
        case "save_fumble":
            return [_VERDICT, HOW]
        case "enemy_attack":
            return [_VERDICT, pick("spy", "Target"), pick("enemy", "Attacker")]
        case "dodge":
            return [SIMON]
        case "describe_ace":
            return [HOW]
        case "rule":
            return [Input("circumvents", "flag", "It gets through", default=command["circumvents"])]
    return []


def keep_time(turn: Turn, moment: str, command: Command | None) -> None:
    """A turn is played in the round that it was first played in. Whoever had none before then has passed."""
    state = turn.state
    if command is None:
        state.running_enemies = False  # a correction draws no new card
        if state.phase and moment and _order(moment) > _order(turn.game.moment(state)):
            _go_to(turn, moment)
    elif not moment and state.phase and command["type"] in ("start_combat", "attack"):
        combat.finish(turn, "That fight breaks off.")
    elif moment and command["type"] in _TURNS:
        if not state.phase and command["type"] in ("attack", "enemy_attack"):
            combat.start_combat(turn)
        if state.phase and moment != turn.game.moment(state):
            _go_to(turn, moment)


def forfeit(turn: Turn, step: Step) -> None:
    state, command = turn.state, step.command
    free = command["type"] == "gfy" and not state.house_rules.gfy_takes_turn
    if command["type"] in _TURNS and not free and state.phase and step.moment and not state.pending:
        if _order(step.moment) > _order(turn.game.moment(state)):
            _go_to(turn, step.moment)
        side, key = (state.spies, "spy") if state.phase == "spies" else (state.enemies, "enemy")
        if step.moment == turn.game.moment(state) and (actor := side.get(command.get(key, ""))):
            actor.acted = True
            combat.settle(turn)


def _order(moment: str) -> tuple[int, bool]:
    number, phase = moment.split()
    return int(number), phase == "enemies"


def _go_to(turn: Turn, moment: str) -> None:
    turn.state.round, enemies = _order(moment)
    combat.open_phase(turn, "enemies" if enemies else "spies")
