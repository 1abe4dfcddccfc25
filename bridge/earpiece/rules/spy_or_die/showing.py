"""The game's own parts of a view. The interface knows no rule, so whatever it shows is worked out here."""

from msgspec import structs, to_builtins

from earpiece.rules import view as common
from earpiece.rules.spy_or_die import blanks, goals, outcomes, rulebook
from earpiece.rules.spy_or_die.rulebook import DIFFICULTIES, MAX_HEAT, label
from earpiece.rules.spy_or_die.state import Check, Die, Enemy, Spy, State
from earpiece.rules.state import Json

_RULEBOOK = {
    "careers": {name: {"label": label(name), **career._asdict()} for name, career in rulebook.CAREERS.items()},
    "talents": {
        name: {"label": label(name), "skills": {skill: label(skill) for skill in skills}}
        for name, skills in rulebook.TALENTS.items()
    },
    "talent_dice": list(rulebook.TALENT_DICE.values()),  # for ratings from 1 up
    "gear_inputs": to_builtins(blanks.GEAR),
    "most_gear": rulebook.MOST_GEAR,
}


class SpySheet(Spy, kw_only=True):
    max_hp: int
    max_heat: int
    talent_dice: dict[str, int]
    adrenaline: int
    off_radar: bool
    facing: str
    leverage: int  # the talents flat too, as the GM's sheet names them
    finesse: int
    composure: int
    subterfuge: int


class EnemySheet(Enemy, kw_only=True):
    idle_dice: bool  # its weapon and armour dice are never rolled, since it has no others


class ShownDie(Die, frozen=True, kw_only=True):
    to_explode: int | None


class OpenCheck(Check, kw_only=True):
    ladder: list[Json]
    opposition: str


class View(common.View, kw_only=True):
    mode: str | None
    pool: int
    mission_difficulty: str
    mission_die: int
    scene_difficulty: str
    scenario_die: int
    intel_due: str | None
    rulebook: Json


def show(state: State, view: common.View) -> View:
    view.spies = {key: _sheet(state, spy) for key, spy in state.spies.items()}
    idle = {
        key: common.widened(view.enemies[key], EnemySheet, idle_dice=True)
        for key, one in state.enemies.items()
        if (one.weapon_die or one.armor_die) and not (one.talent_die or one.skill_die) and key in view.enemies
    }
    view.enemies = {**view.enemies, **idle}
    if view.player is None or state.house_rules.directed:
        view.goals = goals.shown(state)
    view.pending = state.pending and _open_check(state, state.pending)
    return View(
        **structs.asdict(view),
        mode=state.mode,
        pool=state.pool,
        mission_difficulty=state.mission_difficulty,
        mission_die=DIFFICULTIES[state.mission_difficulty],
        scene_difficulty=state.scene_difficulty,
        scenario_die=DIFFICULTIES[state.scene_difficulty],
        intel_due=state.intel_due,
        rulebook=_RULEBOOK,
    )


def _sheet(state: State, spy: Spy) -> SpySheet:
    fields: Json = structs.asdict(spy) | spy.talents
    return SpySheet(
        **fields,
        max_hp=max(spy.full_hp, spy.hp),
        max_heat=MAX_HEAT,
        talent_dice={talent: rulebook.TALENT_DICE[rating] for talent, rating in spy.talents.items()},
        adrenaline=state.pool if spy.active else 0,
        off_radar=state.mode == "team" and spy.active and spy.heat == 0,
        facing=state.names(spy.engaged) if spy.engaged else "",
    )


def _open_check(state: State, check: Check) -> OpenCheck:
    return common.widened(
        check,
        OpenCheck,
        dice=[
            common.widened(die, ShownDie, to_explode=check.room(die) if die.explodes else None) for die in check.dice
        ],
        ladder=outcomes.ladder(check.table, len(check.enemies), defending=check.defending),
        opposition=state.names(check.enemies) if check.enemies else "The Director",
    )
