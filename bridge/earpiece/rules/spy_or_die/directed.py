"""Earpiece as the Director: it tells what came of a goal, answers a commit, and strikes back."""

from earpiece.rules.mission import intel, steps
from earpiece.rules.spy_or_die import checks, goals, spending
from earpiece.rules.spy_or_die.rulebook import HELPLESS
from earpiece.rules.spy_or_die.state import Check, State, Turn
from earpiece.rules.state import Command
from earpiece.rules.turn import Verbs

_ALARMING_HEAT = 2

verbs = Verbs()


def next_move(state: State) -> Command | None:
    if state.pending:
        return {"type": "press" if spending.way_down(state) else "commit"} if state.pending.held else None
    if state.opening and state.opening.kind == "cool_down" and state.spies[state.opening.spy].heat:
        return {"type": "cool_down", "spy": state.opening.spy}
    fighters = [spy for spy in state.spies.values() if spy.engaged]
    if not fighters or state.moves < len(fighters) or any(spy.call for spy in state.spies.values()):
        return None
    return {"type": "strike_back"}


@verbs.add(gm_only=True)
def strike_back(turn: Turn) -> None:
    """A stun costs an enemy one attack, and lasts until the next is due."""
    state = turn.state
    for key, enemy in state.active_enemies().items():
        if key in state.dazed and (stuns := sorted(HELPLESS.intersection(enemy.conditions))):
            turn.play({"type": "clear_conditions", "target": key, "conditions": stuns})
    state.moves, state.dazed = 0, [key for key, enemy in state.active_enemies().items() if not enemy.can_attack]
    if any(checks.attackers(state)):
        turn.play({"type": "run_enemies", "quick": True})


def after_commit(turn: Turn, check: Check, *, negated: bool) -> None:
    state = turn.state
    if not state.house_rules.directed or check.defending:
        return
    fighting = any(spy.engaged for spy in state.spies.values())
    state.moves = state.moves + 1 if fighting else 0
    if check.row.stuns_all:
        state.dazed = [key for key in state.dazed if key not in check.enemies]
    if check.goal:
        goal = goals.named(state, check.goal)
        achieved = check.row.achieved and not negated
        steps.narrate(turn, goal.get("success" if achieved else "failure"))
        if achieved and check.row.intel != "all":
            intel.earn(turn, pieces=max(0, goal.get("earns", 1) - 2 * bool(check.row.intel)), clues=0)
    if check.check == "task" and check.row.heat >= _ALARMING_HEAT and state.scripted and not (negated or fighting):
        steps.raise_alarm(turn.as_gm())
