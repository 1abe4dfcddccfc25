"""Which dice a check rolls and which table it reads. Nothing here changes the state, so the odds can ask too."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import structs

from earpiece.rules.refusals import AgainstTheRules
from earpiece.rules.spy_or_die import goals
from earpiece.rules.spy_or_die.outcomes import TableName
from earpiece.rules.spy_or_die.rulebook import DIFFICULTIES, SKILLS, UNPROFICIENT_MELEE_DIE, label, threat_die
from earpiece.rules.spy_or_die.state import Call, Die, Gear, Kind, Spy, State
from earpiece.rules.state import Command

KIND_NAMES = {"task": "a task", "attack": "an attack", "defend": "a defence"}
_NO_BEARING = frozenset({"type", "dice", "description", "verdict", "quick", "person", "topic"})


class Matchup(NamedTuple):
    table: TableName
    talent: str
    enemies: list[str]  # those faced, the named ones first
    dice: list[Die]
    bonus: int
    call_talent: str = ""  # of the call that it answers
    call_enemies: Sequence[str] = ()


def matchup(
    state: State,
    *,
    spy: str,
    kind: Kind,
    skill: str,
    talent: str | None = None,
    gear: str | None = None,
    enemies: list[str] | None = None,
    savant: bool = False,
    called: bool = False,
    goal: str | None = None,
    bonus: int | None = None,
    bonus_die: int | None = None,
    overruling: bool = False,
) -> Matchup:
    roller = state.active_spy(spy)
    state.require_mission()
    item = roller.item(gear) if gear else None
    if goal and not (overruling and talent):
        talent = goals.named(state, goal)["talent"]
    if call := roller.call:
        if not overruling:
            _match_call(state, roller, call, kind, talent, enemies)
        talent, enemies = talent or call.talent, enemies or call.enemies
        bonus = call.bonus if bonus is None else bonus
        bonus_die = call.bonus_die if bonus_die is None else bonus_die
    elif called:
        raise AgainstTheRules(f"The Director is no longer asking {roller.name} for that check.")
    talent = talent or (item and item.focus) or SKILLS[skill]
    if savant:
        talent = _savant_talent(state, roller, item)
    foes = faced(state, roller, kind, enemies or [])

    favoured = (roller.advantage and kind == "attack") or (roller.overwatched and len(foes) == 1)
    dice = [
        Die(
            "talent",
            label(talent),
            roller.die(talent),
            explodes=True,
            keep="higher" if favoured else None,
            note="Savant" * savant,
        ),
        Die("skill", label(skill), roller.skill_die(skill), explodes=True),
    ]
    if item:
        dice.append(_gear_die(item))
    if roller.lent_die:
        dice.append(Die("lent", "Lent die", roller.lent_die))
    if bonus_die:
        dice.append(Die("bonus", "Bonus die", bonus_die))
    dice += _opposition(state, roller, kind, foes)
    table: TableName = "task" if kind == "task" else "multiple" if kind == "attack" and len(foes) > 1 else "single"
    return Matchup(table, talent, foes, dice, bonus or 0, *((call.talent, list(call.enemies)) if call else ("", [])))


def matchup_of(state: State, command: Command, *, overruling: bool = False) -> Matchup:
    return matchup(
        state, overruling=overruling, **{key: value for key, value in command.items() if key not in _NO_BEARING}
    )


def as_before(state: State, before: Matchup, *, spy: str, kind: Kind, **picks: Any) -> Matchup:
    """A later check after a correction: the same foes and the same dice, at the Heat that the spy has now."""
    roller, standing = state.active_spy(spy), state.active_enemies()
    foes = [key for key in before.enemies if key in standing and (kind == "attack" or standing[key].can_attack)]
    call = roller.call if before.call_talent else None
    if call:  # which may be what was corrected
        picks["talent"] = None if picks.get("talent") == before.call_talent else picks.get("talent")
        if call.enemies and set(call.enemies) != set(before.call_enemies) & set(foes):
            picks["enemies"] = call.enemies
            return matchup(state, spy=spy, kind=kind, overruling=True, **picks)
    if before.enemies and (not foes or (kind == "attack" and foes[0] != before.enemies[0])):
        raise AgainstTheRules("Its target is no longer there.")
    table = before.table
    if kind == "attack":  # whoever was drawn in only by a fight that now never began stays out
        facing = {foes[0], *roller.engaged, *(picks.get("enemies") or before.call_enemies)}
        if not facing.issuperset(foes):
            foes = [key for key in foes if key in facing]
            table = table if len(foes) > 1 else "single"
    stand_in = structs.replace(state, spies={spy: structs.replace(roller, call=call)})
    picks |= {"enemies": foes, "called": bool(before.call_talent)}
    now = matchup(stand_in, spy=spy, kind=kind, overruling=True, **picks)
    # An advantage can be lost, which leaves the first face. It cannot be gained, which would take a new die.
    keeps = {die.name: die.keep for die in before.dice}
    own = [structs.replace(die, keep=die.keep and keeps.get(die.name)) for die in now.dice if die.side == "spy"]
    favoured = any(die.keep for die in now.dice if die.side == "director")
    theirs = [
        structs.replace(die, floor=_floor(state, roller, die.sides), keep=die.keep if favoured else None)
        for die in before.dice
        if die.side == "director"
    ]
    return Matchup(table, now.talent, foes, own + theirs, now.bonus, now.call_talent, now.call_enemies)


def faced(state: State, spy: Spy, kind: Kind, named: list[str]) -> list[str]:
    """An attack faces the whole engagement, a defence only those who attack."""
    for key in named:
        enemy = state.active_enemy(key)
        if kind == "defend" and not enemy.can_attack:
            raise AgainstTheRules(f"{enemy.name} cannot attack while stunned or knocked down.")
    if kind == "task":
        return []
    if kind == "attack":
        foes = to_front(named, spy.engaged)
    else:
        foes = list(named) or [key for key in spy.engaged if state.enemies[key].can_attack]
    if not foes:
        raise AgainstTheRules(f"Name an enemy for {spy.name} to {'attack' if kind == 'attack' else 'defend against'}.")
    return foes


def to_front(named: list[str], engaged: list[str]) -> list[str]:
    return list(dict.fromkeys(named + engaged))


def _match_call(state: State, spy: Spy, call: Call, kind: Kind, talent: str | None, named: list[str] | None) -> None:
    other_enemies = named and call.enemies and set(named) != set(call.enemies)
    if kind != call.kind or talent not in (None, call.talent) or other_enemies:
        against = f" against {state.names(call.enemies)}" if call.enemies else ""
        asked = f"{KIND_NAMES[call.kind]} with {label(call.talent)}{against}"
        raise AgainstTheRules(f"The Director has called on {spy.name} for {asked}.")


def _savant_talent(state: State, spy: Spy, item: Gear | None) -> str:
    if state.mode != "solo":
        raise AgainstTheRules("Savant is for solo play.")
    if spy.savant_used:
        raise AgainstTheRules(f"{spy.name} has already used Savant in this scene.")
    if item is None:
        raise AgainstTheRules("Savant needs a weapon or a gadget.")
    return spy.best_talent


def _gear_die(item: Gear) -> Die:
    if item.proficient:
        return Die("gear", item.name, item.die, explodes=True)
    if item.kind == "melee":
        return Die("gear", item.name, UNPROFICIENT_MELEE_DIE, note=f"unproficient, so a d{UNPROFICIENT_MELEE_DIE}")
    return Die("gear", item.name, item.die, keep="lower", note="unproficient")


def _floor(state: State, spy: Spy, sides: int) -> int:
    return spy.heat if state.house_rules.floor_past_size else min(spy.heat, sides)


def _opposition(state: State, spy: Spy, kind: Kind, foes: list[str]) -> Iterator[Die]:
    favoured = kind == "defend" and (spy.exposed or any(state.enemies[key].advantage for key in foes))

    def die(name: str, title: str, sides: int, *, advantage: bool = False) -> Die:
        return Die(
            name, title, sides, "director", keep="higher" if advantage else None, floor=_floor(state, spy, sides)
        )

    rival = state.enemies[foes[0]] if len(foes) == 1 else None
    if rival and (talent_die := rival.talent_die or rival.skill_die):
        yield die("enemy_talent", "Enemy talent", talent_die, advantage=favoured)
        yield die("enemy_skill", "Enemy skill", rival.skill_die or talent_die)
        title, sides = ("Enemy weapon", rival.weapon_die) if kind == "defend" else ("Enemy armour", rival.armor_die)
        if sides:
            yield die("enemy_gear", title, sides)
        return
    yield die("mission", "Mission", DIFFICULTIES[state.mission_difficulty])
    if kind == "task":
        yield die("scenario", "Scenario", DIFFICULTIES[state.scene_difficulty])
    else:
        yield die("threat", "Threat", threat_die(len(foes)), advantage=favoured)
