"""Calling for a check, and rolling it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec import convert, to_builtins

from earpiece.rules.mission import people
from earpiece.rules.refusals import AgainstTheRules, NotYours
from earpiece.rules.spy_or_die import choices, goals, rolling
from earpiece.rules.spy_or_die.matchup import KIND_NAMES, Matchup, as_before, faced, matchup, to_front
from earpiece.rules.spy_or_die.outcomes import TABLES
from earpiece.rules.spy_or_die.rulebook import label
from earpiece.rules.spy_or_die.state import Call, Check, Event, Kind, Spy, State, Turn
from earpiece.rules.state import Command, Json
from earpiece.rules.turn import Verbs

USUAL_DEFENCE = "finesse"
_USUAL_SKILLS = {
    "task": ("infiltration", "stealth", "discipline", "brute_force"),
    "attack": ("marksmanship", "cqc"),
    "defend": ("agility", "toughness", "cqc"),
}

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
    if kind == "defend" and not (named := [key for key in turn.keep("attackers", named) if key in named]):
        raise AgainstTheRules("Nobody is left to attack.")
    _call(turn, spy, Call(kind=kind, talent=talent, enemies=named, **terms))


def _call(turn: Turn, spy: str, call: Call) -> None:
    state, called, kind, named = turn.state, turn.state.spies[spy], call.kind, call.enemies
    replaces = called.call and called.call.kind == kind != "defend"  # the Director has had second thoughts
    if called.call and not replaces:
        called.next_calls.append(call)
    else:
        called.call = call
    told = partial(Event, "call", spy=spy, enemy=next(iter(named), None), check=kind, description=call.description)
    extras = [f"a bonus d{call.bonus_die}"] * bool(call.bonus_die) + [f"a bonus of {call.bonus}"] * bool(call.bonus)
    means = " and ".join([label(call.talent), *extras])
    if kind == "defend":
        text = f"{called.name} is attacked by {state.names(named)}. Defend with {means}!"
        turn.tell(told(text, cue="enemy_threatens", amendable=True))
    else:
        turn.tell(told(f"The Director calls on {called.name} for {KIND_NAMES[kind]} with {means}.", amendable=True))


@verbs.add(gm_only=True, any_time=True)
def cancel_call(turn: Turn, *, spy: str) -> None:
    called = turn.state.spy(spy)
    if called.call is None:
        raise AgainstTheRules(f"No check is asked of {called.name}.")
    called.call = None
    turn.tell(Event("call_cancelled", f"{called.name} need not roll after all.", spy=spy))


@verbs.add(gm_only=True)
def run_enemies(turn: Turn, *, talent: str = USUAL_DEFENCE, quick: bool = False) -> None:
    state = turn.state
    team, foes = state.active_spies(), state.active_enemies()
    attacks = {
        spy: able
        for spy, attackers in turn.keep("attacks", enemy_attacks(state)).items()
        if spy in team and (able := [key for key in attackers if key in foes and foes[key].can_attack])
    }
    if not attacks:
        raise AgainstTheRules("No enemy is free to attack.")
    for spy, attackers in attacks.items():
        _call(
            turn,
            spy,
            Call(kind="defend", talent=talent, enemies=attackers, quick=quick and not (state.pool or turn.again)),
        )


def follow_up(state: State) -> Command | None:
    """What nobody has anything to decide about."""
    if state.pending:
        return {"type": "commit"} if state.pending.quick else None
    for key, spy in state.spies.items():
        if spy.call and spy.call.quick:
            return {"type": "check", "spy": key, "kind": "defend", "called": True, "quick": True, **usual_defence(spy)}
    return None


def usual_defence(spy: Spy) -> dict[str, str]:
    carried = [item.name for item in spy.gear]
    kept = {name: pick for name, pick in spy.defence.items() if name == "skill" or pick in carried}
    return {"skill": usual_skill(spy, "defend"), **kept}


def usual_skill(spy: Spy, kind: Kind) -> str:
    return max(_USUAL_SKILLS[kind], key=spy.skill_die)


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
    # Nothing says which part of a split party an enemy is near, until it is engaged.
    fighting = any(spy.engaged for spy in team.values()) or len({spy.group for spy in team.values()}) > 1
    for key, enemy in state.enemies.items():
        if enemy.can_attack and not enemy.escaped and key not in busy:
            in_reach = [name for name, spy in free.items() if not fighting or key in spy.engaged]
            if in_reach:
                yield key, in_reach


@verbs.add()
def check(turn: Turn, *, spy: str, kind: Kind, description: str = "", verdict: str | None = None, **picks: Any) -> None:
    state, quick = turn.state, picks.pop("quick", False)
    person, topic = picks.pop("person", ""), picks.pop("topic", 0)
    if turn.limited is not None and any([picks.pop("bonus", 0), picks.pop("bonus_die", None)]):
        raise NotYours("Only the Director adds a bonus.")
    picks = goals.terms(turn, spy, kind, description, picks)
    if before := turn.recall("matchup"):
        drawn = as_before(state, convert(before, Matchup), spy=spy, kind=kind, **picks)
    else:
        drawn = matchup(state, spy=spy, kind=kind, overruling=turn.again, **picks)
    turn.kept["matchup"] = [to_builtins(drawn)]
    roller = state.spies[spy]
    call = roller.call if drawn.call_talent else None
    first_blow = kind == "attack" and not any(ally.engaged for ally in state.spies.values())
    opened = state.pending = Check(
        kind="check", awaiting=spy, prompt="", default={"type": "commit"}, called=bool(call), spy=spy, check=kind,
        table=drawn.table, talent=drawn.talent, skill=picks["skill"], enemies=list(drawn.enemies), dice=drawn.dice,
        bonus=drawn.bonus, goal=picks.get("goal", ""), person=person and people.approach(turn, person), topic=topic,
    )  # fmt: skip
    if kind == "task":
        goals.note_try(state, opened, once=state.house_rules.directed and not (call or turn.again))
    _use_up(state, opened, picks)
    explosions = sum(rolling.roll(turn, die, first=True) for die in opened.dice)
    decree(state, opened, verdict)

    cue = "enemy_threatens" if opened.defending else "opening" if first_blow else None
    told = rolling.event(opened, "check", f"{roller.name} {_deed(state, opened)}: {rolling.score(opened)}.", 0, cue)
    told.description = description or (call.description if call else opened.goal)
    told.working = [*told.working, *["The GM overrules the dice."] * bool(verdict)]
    turn.tell(told)
    rolling.pay_for_explosions(turn, natural=explosions)
    opened.quick = quick and not turn.again and choices.nothing_to_decide(state)


def decree(state: State, opened: Check, verdict: str | None) -> None:
    """Read the check off its dice, or off the row that the GM names."""
    if verdict and all(row.outcome != verdict for row in TABLES[opened.table]):
        raise AgainstTheRules(f"This check reads the {opened.table} table, which has no {label(verdict).lower()}.")
    opened.verdict = verdict
    rolling.add_up(state, opened)


def _use_up(state: State, opened: Check, picks: Json) -> None:
    spy = state.spies[opened.spy]
    spy.call = None if opened.called else spy.call
    spy.lent_die = state.opening = None
    spy.savant_used |= picks.get("savant", False)
    spy.engaged = to_front(opened.enemies, spy.engaged)
    favoured = {die.side for die in opened.dice if die.keep == "higher"}
    if "spy" in favoured:
        spy.overwatched &= len(opened.enemies) != 1
        spy.advantage &= opened.check != "attack"
    if opened.defending:
        spy.defence = {name: picks[name] for name in ("skill", "gear") if picks.get(name)}
    if "director" in favoured:
        spy.exposed = False
        for key in opened.enemies:
            state.enemies[key].advantage = False


def _deed(state: State, opened: Check) -> str:
    *others, last = (die.label for die in opened.dice if die.name in ("talent", "skill", "gear"))
    means = f"{', '.join(others)} and {last}"
    if opened.check == "task":
        return f"tries it with {means}"
    return f"{'defends against' if opened.defending else 'attacks'} {state.names(opened.enemies)} with {means}"
