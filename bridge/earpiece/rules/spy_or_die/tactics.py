"""What Adrenaline buys between checks: the lone wolf's way out, the team's help, and named manoeuvres."""

from earpiece.rules.refusals import AgainstTheRules
from earpiece.rules.spy_or_die.rulebook import (
    COORDINATION_ADRENALINE,
    CRITICAL_MARGINS,
    FADE_COST,
    LEND_COST,
    OVERWATCH_COST,
    label,
)
from earpiece.rules.spy_or_die.state import Event, Spy, State, Turn
from earpiece.rules.turn import Verbs

verbs = Verbs()


@verbs.add()
def fade(turn: Turn, *, spy: str, enemy: str | None = None) -> None:
    state = turn.state
    ghost = state.active_spy(spy)
    if obstacle := fade_obstacle(state, ghost):
        raise AgainstTheRules(obstacle)
    if enemy is not None and enemy not in ghost.engaged:
        raise AgainstTheRules(f"{ghost.name} is not fighting {state.active_enemy(enemy).name}.")
    state.spend(FADE_COST, "Fading")
    left_behind = set(ghost.engaged) - {enemy}
    ghost.fade_used, ghost.engaged = True, [enemy] if enemy else []
    ghost.conditions = [name for name in ghost.conditions if name != "overwhelmed"]
    if ghost.call and ghost.call.enemies:
        ghost.call.enemies = [key for key in ghost.call.enemies if key not in left_behind]
        ghost.call = ghost.call if ghost.call.enemies else None
    where = f"into a duel with {state.enemies[enemy].name}" if enemy else "out of the fight"
    turn.tell(Event("fade", f"{ghost.name} fades {where}.", spy=spy, enemy=enemy, amendable=True))


def fade_obstacle(state: State, spy: Spy) -> str | None:
    if state.mode != "solo":
        return "Ghost Protocol is for solo play."
    if spy.fade_used:
        return f"{spy.name} has already faded in this scene."
    return "Fading takes a fight against two or more." if len(spy.engaged) < 2 else None


@verbs.add()
def lend_die(turn: Turn, *, spy: str, to: str, talent: str) -> None:
    lender, ally = _pair(turn.state, spy, to)
    if ally.lent_die:
        raise AgainstTheRules(f"{ally.name} already holds a lent die.")
    turn.state.spend(LEND_COST, "Lending a die")
    ally.lent_die = lender.die(talent)
    turn.tell(
        Event(
            "lend_die",
            f"{lender.name} lends {ally.name} a d{ally.lent_die} of {label(talent)}.",
            spy=spy,
            to=to,
            amendable=True,
        )
    )


@verbs.add()
def overwatch(turn: Turn, *, spy: str, to: str) -> None:
    watcher, ally = _pair(turn.state, spy, to)
    if len(ally.engaged) != 1 and not turn.again:
        raise AgainstTheRules(f"Overwatch covers a duel, and {ally.name} is not fighting exactly one enemy.")
    if ally.overwatched:
        raise AgainstTheRules(f"{ally.name} is already covered.")
    turn.state.spend(OVERWATCH_COST, "Overwatch")
    ally.overwatched = True
    turn.tell(
        Event(
            "overwatch",
            f"{watcher.name} covers {ally.name}, who has advantage in the duel.",
            spy=spy,
            to=to,
            amendable=True,
        )
    )


def allies(state: State, spy: Spy) -> dict[str, Spy]:
    """Those whom a spy can help."""
    team = state.spies if state.mode == "team" else {}
    return {key: ally for key, ally in team.items() if ally is not spy and ally.group == spy.group and ally.active}


def coordinate(turn: Turn, spy: str, margin: int) -> None:
    """Count an attack towards Coordinated Execution."""
    state = turn.state
    least, most = CRITICAL_MARGINS
    critical = margin >= least and (margin <= most or state.house_rules.critical_or_better)
    if critical and state.mode == "team" and spy not in state.criticals:
        state.criticals.append(spy)
        if len(state.criticals) == 2:
            state.pool += COORDINATION_ADRENALINE
            turn.tell(Event("coordinated", f"Coordinated Execution: +{COORDINATION_ADRENALINE} Adrenaline.", spy=spy))


@verbs.add(gm_only=True, any_time=True)
def manoeuvre(turn: Turn, *, name: str, cost: int, spy: str | None = None, enemy: str = "") -> None:
    state = turn.state
    if spy is not None:
        who = state.active_spy(spy).name
        state.spend(cost, name)
    else:
        who = state.active_enemy(enemy).name
        state.charge([enemy], cost, name)
    turn.tell(
        Event("manoeuvre", f"{who} spends {cost} Adrenaline: {name}.", spy=spy, enemy=enemy or None, amendable=True)
    )


def _pair(state: State, spy: str, to: str) -> tuple[Spy, Spy]:
    helper, ally = state.active_spy(spy), state.active_spy(to)
    if state.mode != "team":
        raise AgainstTheRules("That takes a team on a mission.")
    if to not in allies(state, helper):
        raise AgainstTheRules(f"{helper.name} can only help another spy in the same group.")
    return helper, ally
