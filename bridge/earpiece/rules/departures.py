"""Leaving the table, or the players' sight. Nobody wins a fight that way."""

from typing import Any

from msgspec import to_builtins

from earpiece.rules.events import Event
from earpiece.rules.refusals import Decisive
from earpiece.rules.roster import about, character
from earpiece.rules.turn import Turn, Verbs

MOST_DEPARTED = 50

verbs = Verbs()


@verbs.add(gm_only=True, any_time=True)
def remove(turn: Turn[Any], *, target: str) -> None:
    leaving = character(turn.state, target)
    turn.tell(Event("leaves", f"{leaving.name} leaves the table.", **about(turn.state, target)))
    (turn.state.spies if target in turn.state.spies else turn.state.enemies).pop(target)


@verbs.add(gm_only=True, any_time=True)
def withdraw(turn: Turn[Any], *, targets: list[str], hide: bool = False, force: bool = False) -> None:
    """For a host's gestures, which may be slips: it moves no fight on, and an enemy can come back as it was."""
    state, game = turn.state, turn.game
    before = game.moment(state), to_builtins(state.pending)
    leaving = {key: character(state, key) for key in targets}
    for key, one in leaving.items():
        gone = "steps out" if hide or key in state.spies else "leaves the table"
        turn.tell(Event("leaves", f"{one.name} {gone}.", **about(state, key)))
        game.override(turn, key, {"away" if key in state.spies else "hidden": True})
    game.settle(turn)
    if not force and before != (game.moment(state), to_builtins(state.pending)):
        raise Decisive(f"Without {', '.join(one.name for one in leaving.values())}, the fight would move on.")
    if not hide:
        state.departed |= {key: state.enemies.pop(key) for key in targets if key in state.enemies}
        state.departed = dict(list(state.departed.items())[-MOST_DEPARTED:])
