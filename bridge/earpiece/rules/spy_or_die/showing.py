"""The game's own parts of a view. The interface knows no rule, so whatever it shows is worked out here."""

from msgspec import to_builtins

from earpiece.rules.spy_or_die import blanks, outcomes, rulebook
from earpiece.rules.spy_or_die.rulebook import DIFFICULTIES, MAX_HEAT, label
from earpiece.rules.spy_or_die.state import State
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


def show(state: State, view: Json) -> None:
    for key, sheet in view["spies"].items():
        spy = state.spies[key]
        sheet["max_hp"] = max(spy.full_hp, spy.hp)
        sheet["max_heat"] = MAX_HEAT
        sheet["talent_dice"] = {talent: spy.die(talent) for talent in spy.talents}
        sheet["adrenaline"] = state.pool if spy.active else 0
        sheet["off_radar"] = state.mode == "team" and spy.active and spy.heat == 0
        sheet["facing"] = state.names(spy.engaged) if spy.engaged else ""
        sheet |= spy.talents  # flat too, as the GM's sheet names them
    view["mode"] = state.mode
    view["pool"] = state.pool
    view["mission_difficulty"], view["mission_die"] = state.mission_difficulty, DIFFICULTIES[state.mission_difficulty]
    view["scene_difficulty"], view["scenario_die"] = state.scene_difficulty, DIFFICULTIES[state.scene_difficulty]
    view["intel_due"] = state.intel_due
    view["rulebook"] = _RULEBOOK
    if check := state.pending:
        view["pending"]["ladder"] = outcomes.ladder(check.table, defending=check.defending)
        view["pending"]["opposition"] = state.names(check.enemies) if check.enemies else "The Director"
        for die, shown in zip(check.dice, view["pending"]["dice"], strict=True):
            shown["to_explode"] = check.room(die) if die.explodes else None
