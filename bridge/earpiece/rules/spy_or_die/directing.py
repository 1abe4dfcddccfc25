"""What only the Director may do now."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from earpiece.rules.actions import COUNT, HIDDEN, NAME, PERSONA, WEAKNESS, Action, Input, choice
from earpiece.rules.roster import MOST_ENEMIES
from earpiece.rules.spy_or_die import blanks, checks, offers, spending
from earpiece.rules.spy_or_die.outcomes import INTEL_DUE
from earpiece.rules.spy_or_die.rulebook import MAX_HEAT, MOST_GEAR, TALENTS
from earpiece.rules.spy_or_die.state import Enemy, Opening, Spy, State

_ADD_ENEMY = Action(
    "Add an enemy",
    {"type": "add_enemy"},
    (
        NAME,
        COUNT,
        Input("hp", "number", "HP", default=1, min=1, max=999),
        blanks.die("talent_die", "Talent die (empty: Mission + Threat)"),
        blanks.die("skill_die", "Skill die"),
        blanks.die("weapon_die", "Weapon die (with a Talent die)"),
        blanks.die("armor_die", "Armour die (with a Talent die)"),
        WEAKNESS,
        PERSONA,
        HIDDEN,
    ),
    "setup",
)
_TALENT = choice("talent", "Talent", blanks.labelled(TALENTS), default=checks.USUAL_DEFENCE)
_CALLS = {"defend": "Enemy attack", "task": "Call for a task", "attack": "Call for an attack"}


def actions(state: State) -> Iterator[Action]:
    team = state.active_spies()
    if state.pending:
        yield from _on_the_check(state)
    elif team:
        if state.opening:
            yield _opening(state, state.opening)
        if state.mode:
            yield from _calls(state, list(team))
        yield from _fresh_starts(state)
    if state.mode:
        yield from _scene(state, team)
    yield from _upkeep(state, team)


def _fresh_starts(state: State) -> Iterator[Action]:
    """A written mission has its own buttons for moving on, so with one of those these stay out of the way."""
    new_mission = [blanks.difficulty(state.mission_difficulty)]
    if state.mode:
        new_scene = [blanks.difficulty("medium")]
        yield Action("New scene", {"type": "start_scene"}, new_scene, "setup" if state.scripted else "scene")
        yield Action("New mission", {"type": "start_mission"}, new_mission, "setup")
    elif not state.scripted:
        yield Action("Start the mission", {"type": "start_mission"}, new_mission, "scene")


def _on_the_check(state: State) -> Iterator[Action]:
    check = state.open_check
    if way := spending.way_down(state):
        yield Action(f"Enemy spends {offers.way_label(check, way)}", {"type": "press"}, (), "answer", check.enemies[0])
    if check.enemies and not check.verdict:
        yield from offers.boosts(state, "director", check.enemies[0])


def _opening(state: State, opening: Opening) -> Action:
    name = state.spies[opening.spy].name
    if opening.kind == "cool_down":
        return Action(f"That was social: {name} cools down", {"type": "cool_down", "spy": opening.spy}, (), "scene")
    if opening.kind == "escape":
        cost = f"{opening.amount} Adrenaline"
        label = f"{state.enemies[opening.enemy or ''].name} escapes instead"
        return Action(label, {"type": "let_escape"}, (), "scene", cost=cost)
    effects = blanks.conditions("effects", "Extra effects", state.house_rules.conditions, opening.amount, required=True)
    return Action(f"Add effects to {name}", {"type": "inflict"}, [effects], "scene")


def _calls(state: State, team: list[str]) -> Iterator[Action]:
    if any(checks.attackers(state)):
        yield Action("Run all enemies", {"type": "run_enemies", "quick": True}, (), "scene")
    who = Input("spy", "spy", "Spy", True, team)
    opposed = offers.opponents(state)
    for kind, label in _CALLS.items():
        foes = opposed[kind]
        if foes or kind == "task":
            title = "Attackers" if kind == "defend" else "Against"
            against = [Input("enemies", "enemies", title, kind == "defend", foes, min=1)] if foes else []
            what = Input("description", "text", "What is at stake?", max=1000)
            inputs = [who, _TALENT, *against, blanks.BONUS, blanks.BONUS_DIE, what]
            yield Action(label, {"type": "call_check", "kind": kind}, inputs, "scene")


def _scene(state: State, team: dict[str, Spy]) -> Iterator[Action]:
    def for_spies(label: str, verb: str, spies: list[str], *inputs: Input) -> Iterator[Action]:
        if spies:
            yield Action(label, {"type": verb}, [Input("spy", "spy", "Spy", True, spies), *inputs], "scene")

    if state.intel_due:
        intel = Input("intel", "text", "Intel (or just say it aloud)", max=1000)
        yield Action(f"Hand over {INTEL_DUE[state.intel_due]}", {"type": "give_intel"}, [intel], "scene")
    yield from for_spies("Cancel a call", "cancel_call", [key for key, spy in team.items() if spy.call])
    if foes := list(state.active_enemies()):
        yield from for_spies(
            "Set an engagement", "engage", list(team), Input("enemies", "enemies", "Enemies", True, foes)
        )
    yield Action(
        "Change the difficulty", {"type": "set_difficulty"}, [blanks.difficulty(state.scene_difficulty)], "scene"
    )
    yield from for_spies("Clean up: -1 Heat", "cool_down", [key for key, spy in team.items() if spy.heat])
    if any(spy.heat == MAX_HEAT for spy in team.values()):
        yield from for_spies("Spotted", "spotted", [key for key, spy in team.items() if spy.heat < MAX_HEAT])
    if state.pool:
        yield from for_spies("Charge a manoeuvre", "manoeuvre", list(team), *_manoeuvre(state.pool))
    groups = Counter(spy.group for spy in team.values())
    if groups and (size := max(groups.values())) > 1:
        together = [key for key, spy in team.items() if groups[spy.group] == size]
        leaving = Input("spies", "spies", "Who goes off together?", True, together, min=1, max=size - 1)
        yield Action("Split the party", {"type": "split_party"}, [leaving], "scene")
    if len(groups) > 1:
        yield Action("Regroup", {"type": "regroup"}, (), "scene")


def _upkeep(state: State, team: dict[str, Spy]) -> Iterator[Action]:
    everyone: dict[str, Spy | Enemy] = {**team, **state.active_enemies()}
    for key, one in everyone.items():
        if one.conditions:
            which = blanks.conditions("conditions", "Only these", one.conditions, len(one.conditions))
            yield Action("Clear conditions", {"type": "clear_conditions", "target": key}, [which], "extra", key)
        if isinstance(one, Enemy) and one.adrenaline:
            yield _enemy_manoeuvre(key, one.adrenaline)
    if len(state.enemies) < MOST_ENEMIES:
        yield _ADD_ENEMY
    if carriers := [key for key, spy in team.items() if len(spy.gear) < MOST_GEAR]:
        yield Action(
            "Give gear", {"type": "give_gear"}, [Input("spy", "spy", "Spy", True, carriers), *blanks.GEAR], "setup"
        )
    yield Action("New game session", {"type": "new_session"}, (), "setup")


@lru_cache(maxsize=512)
def _enemy_manoeuvre(enemy: str, funds: int) -> Action:
    return Action("Manoeuvre", {"type": "manoeuvre", "enemy": enemy}, _manoeuvre(funds), "extra", enemy)


def _manoeuvre(funds: int) -> list[Input]:
    cost = Input("cost", "number", "Adrenaline", True, default=1, min=1, max=min(funds, 999))
    return [Input("name", "text", "Manoeuvre", required=True, max=80), cost]
