"""Damage, death and conditions."""

from earpiece.rules import roster
from earpiece.rules.refusals import AgainstTheRules
from earpiece.rules.spy_or_die.rulebook import condition_key, label
from earpiece.rules.spy_or_die.state import Enemy, Event, Spy, State, Turn
from earpiece.rules.turn import Verbs

verbs = Verbs()


def wound_enemy(turn: Turn, spy: str, enemy: str, damage: int) -> None:
    target = turn.state.enemies[enemy]
    target.hp = max(0, target.hp - damage)
    target.defeated = target.hp == 0
    if target.defeated:
        kind, cue, text = "enemy_defeated", "last_words", f"{target.name} is defeated."
    else:
        kind, cue, text = "enemy_hurt", "enemy_hurt", f"{target.name} is down to {target.hp} HP."
    turn.tell(Event(kind, text, cue=cue, spy=spy, enemy=enemy, damage=damage))


def wound_spy(turn: Turn, spy: str, enemy: str, damage: int, effects: list[str], *, in_flow: bool) -> None:
    target = turn.state.spies[spy]
    saved = in_flow and damage >= target.hp
    target.hp = 1 if saved else max(0, target.hp - damage)
    target.defeated = target.hp == 0
    if target.defeated:
        kind, cue, text = "spy_defeated", "spy_down", f"{target.name} is dead."
    elif saved:
        kind, cue, text = "spy_hurt", "enemy_hits", f"Flow keeps {target.name} alive, on 1 HP."
    else:
        kind, cue, text = "spy_hurt", "enemy_hits", f"{target.name} is down to {target.hp} HP."
    turn.tell(Event(kind, text, cue=cue, spy=spy, enemy=enemy, damage=damage))
    afflict(turn, spy, effects)
    if saved and (fresh := [name for name in turn.state.house_rules.conditions if name not in target.conditions]):
        afflict(turn, spy, [turn.dice.pick("condition", fresh)])


def afflict(turn: Turn, target: str, conditions: list[str]) -> None:
    victim = _anyone(turn.state, target)
    if conditions and not victim.defeated:
        victim.conditions = list(dict.fromkeys(victim.conditions + conditions))
        text = f"{victim.name} is {_listed(conditions)}."
        turn.tell(Event("condition", text, conditions=conditions, **roster.about(turn.state, target)))


def stun(turn: Turn, spy: str, enemies: list[str], condition: str) -> None:
    for key in enemies:
        if condition not in turn.state.enemies[key].conditions:
            turn.state.enemies[key].conditions.append(condition)
    text = f"{turn.state.names(enemies)} {'is' if len(enemies) == 1 else 'are'} {_listed([condition])}."
    turn.tell(Event("condition", text, cue="stunned", spy=spy, enemy=enemies[0], conditions=[condition]))


@verbs.add(gm_only=True, any_time=True)
def clear_conditions(turn: Turn, *, target: str, conditions: list[str] | None = None) -> None:
    patient = _anyone(turn.state, target)
    wanted = set(map(condition_key, conditions or patient.conditions))
    cleared = [name for name in patient.conditions if name in wanted]
    if not cleared:
        raise AgainstTheRules(f"{patient.name} has no such condition.")
    patient.conditions = [name for name in patient.conditions if name not in wanted]
    turn.tell(Event("recovers", f"{patient.name} is no longer {_listed(cleared)}.", **roster.about(turn.state, target)))


def _anyone(state: State, target: str) -> Spy | Enemy:
    found = roster.character(state, target)
    assert isinstance(found, Spy | Enemy)
    return found


def _listed(conditions: list[str]) -> str:
    return " and ".join(label(name).lower() for name in conditions)
