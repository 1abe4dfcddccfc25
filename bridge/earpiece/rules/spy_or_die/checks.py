"""Calling for a check, and rolling it."""

from collections.abc import Iterator
from typing import Any

from earpiece.rules.refusals import AgainstTheRules, NotYours
from earpiece.rules.spy_or_die import rolling
from earpiece.rules.spy_or_die.matchup import KIND_NAMES, faced, matchup, to_front
from earpiece.rules.spy_or_die.outcomes import TABLES
from earpiece.rules.spy_or_die.rulebook import label
from earpiece.rules.spy_or_die.state import Call, Check, Kind, State, Turn
from earpiece.rules.state import Json
from earpiece.rules.turn import Verbs

USUAL_DEFENCE = "finesse"

verbs = Verbs()


@verbs.add(gm_only=True)
def call_check(
    turn: Turn, *, spy: str, kind: Kind, talent: str, enemies: list[str] | None = None, **terms: Any
) -> None:
    state = turn.state
    called = state.active_spy(spy)
    state.require_mission()
    named = list(enemies or [])
    if named or kind == "defend":
        foes = faced(state, called, kind, named)
        named = foes and (named or foes)
    elif kind == "attack" and not state.active_enemies():
        raise AgainstTheRules("There is nobody to attack.")
    call = called.call = Call(kind=kind, talent=talent, enemies=named, **terms)
    told: Json = {"spy": spy, "enemy": named[0] if named else None, "check": kind, "description": call.description}
    if kind == "defend":
        text = f"{called.name} is attacked by {state.names(named)}. Defend with {label(talent)}!"
        turn.tell("call", text, cue="enemy_threatens", **told)
    else:
        turn.tell("call", f"The Director calls on {called.name} for {KIND_NAMES[kind]} with {label(talent)}.", **told)


@verbs.add(gm_only=True, any_time=True)
def cancel_call(turn: Turn, *, spy: str) -> None:
    called = turn.state.spy(spy)
    if called.call is None:
        raise AgainstTheRules(f"No check is asked of {called.name}.")
    called.call = None
    turn.tell("call_cancelled", f"{called.name} need not roll after all.", spy=spy)


@verbs.add(gm_only=True)
def run_enemies(turn: Turn, *, talent: str = USUAL_DEFENCE) -> None:
    attacks = enemy_attacks(turn.state)
    if not attacks:
        raise AgainstTheRules("No enemy is free to attack.")
    for spy, attackers in attacks.items():
        call_check(turn, spy=spy, kind="defend", talent=talent, enemies=attackers)


def enemy_attacks(state: State) -> dict[str, list[str]]:
    """Who would attack each spy, shared out evenly."""
    attacks: dict[str, list[str]] = {key: [] for key in state.active_spies()}
    for key, in_reach in attackers(state):
        attacks[min(in_reach, key=lambda name: len(attacks[name]))].append(key)
    return {key: foes for key, foes in attacks.items() if foes}


def attackers(state: State) -> Iterator[tuple[str, list[str]]]:
    """Each enemy who is free to attack, with the spies in its reach: those engaged or, before any fight, all."""
    team = state.active_spies()
    free = {key: spy for key, spy in team.items() if spy.call is None}
    busy = {enemy for spy in team.values() if spy.call and spy.call.kind == "defend" for enemy in spy.call.enemies}
    fighting = any(spy.engaged for spy in team.values())
    for key, enemy in state.enemies.items():
        if enemy.can_attack and key not in busy:
            in_reach = [name for name, spy in free.items() if not fighting or key in spy.engaged]
            if in_reach:
                yield key, in_reach


@verbs.add()
def check(
    turn: Turn, *, spy: str, kind: Kind, skill: str, description: str = "", verdict: str | None = None, **picks: Any
) -> None:
    state = turn.state
    if turn.player is not None and (picks.get("bonus") or picks.get("bonus_die")):
        raise NotYours("Only the Director adds a bonus.")
    table, talent, foes, dice, bonus = matchup(state, spy=spy, kind=kind, skill=skill, **picks)
    roller = state.spies[spy]
    description = description or (roller.call.description if roller.call else "")
    first_blow = kind == "attack" and not any(ally.engaged for ally in state.spies.values())
    opened = state.pending = Check(
        kind="check", awaiting=spy, prompt="", default={"type": "commit"}, called=bool(roller.call),
        spy=spy, check=kind, table=table, talent=talent, skill=skill, enemies=foes, dice=dice, bonus=bonus,
    )  # fmt: skip
    _use_up(state, opened, savant=picks.get("savant", False))
    explosions = sum(rolling.roll(turn, die, first=True) for die in dice)
    decree(state, opened, verdict)

    cue = "enemy_threatens" if opened.defending else "opening" if first_blow else None
    text = f"{roller.name} {_deed(state, opened)}: {rolling.score(opened)}."
    turn.tell("check", text, cue=cue, description=description, **rolling.details(opened, since=0))
    rolling.pay_for_explosions(turn, natural=explosions)


def decree(state: State, opened: Check, verdict: str | None) -> None:
    """Read the check off its dice, or off the row that the GM names."""
    if verdict and all(row.outcome != verdict for row in TABLES[opened.table]):
        raise AgainstTheRules(f"This check reads the {opened.table} table, which has no {label(verdict).lower()}.")
    opened.verdict = verdict
    rolling.add_up(state, opened)


def _use_up(state: State, opened: Check, *, savant: bool) -> None:
    spy = state.spies[opened.spy]
    spy.call = spy.lent_die = state.opening = None
    spy.savant_used |= savant
    spy.engaged = to_front(opened.enemies, spy.engaged)
    if len(opened.enemies) == 1:
        spy.overwatched = False
    if opened.check == "attack":
        spy.advantage = False
    elif opened.defending:
        spy.exposed = False
        for key in opened.enemies:
            state.enemies[key].advantage = False


def _deed(state: State, opened: Check) -> str:
    *others, last = (die.label for die in opened.dice if die.name in ("talent", "skill", "gear"))
    means = f"{', '.join(others)} and {last}"
    if opened.check == "task":
        return f"tries it with {means}"
    return f"{'defends against' if opened.defending else 'attacks'} {state.names(opened.enemies)} with {means}"
