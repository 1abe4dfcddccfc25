"""What only the Director may do now, and what the GM may change after a roll."""

from collections.abc import Iterator

from earpiece.rules.actions import HIDDEN, NAME, PERSONA, Action, Input, choice
from earpiece.rules.roster import MOST_ENEMIES
from earpiece.rules.spy_or_die import blanks, checks, choices, offers, spending
from earpiece.rules.spy_or_die.matchup import matchup_of
from earpiece.rules.spy_or_die.outcomes import INTEL_DUE, TableName, ladder
from earpiece.rules.spy_or_die.rulebook import MAX_HEAT, MOST_GEAR, TALENTS
from earpiece.rules.spy_or_die.state import Die, Enemy, Opening, Spy, State
from earpiece.rules.state import Command

_ADD_ENEMY = Action(
    "Add an enemy",
    {"type": "add_enemy"},
    (
        NAME,
        Input("hp", "number", "HP", default=1, min=1, max=999),
        blanks.die("talent_die", "Talent die (empty: Mission + Threat)"),
        blanks.die("skill_die", "Skill die"),
        blanks.die("weapon_die", "Weapon die"),
        blanks.die("armor_die", "Armour die"),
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
    yield from _upkeep(state)


def corrections(before: State, command: Command) -> list[Input]:
    match command["type"]:
        case "check":
            return _check_corrections(before, command)
        case "call_check":
            return [_optional_talent(before.spies[command["spy"]]), *_retargeting(before, command)]
        case "boost" | "reroll" if before.pending:
            die = before.pending.die(command["die"])
            explodes = die.explodes and command.get("amount", 1) == before.pending.room(die)
            return [_faces(die)] if explodes or command["type"] == "reroll" else []
        case "commit" if before.pending:
            return _commit_corrections(before, command)
    return []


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
        yield Action("Run all enemies", {"type": "run_enemies"}, (), "scene")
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
    if len(team) > 1:
        leaving = Input("spies", "spies", "Who goes off together?", True, list(team), min=1, max=len(team) - 1)
        yield Action("Split the party", {"type": "split_party"}, [leaving], "scene")
    if len({spy.group for spy in team.values()}) > 1:
        yield Action("Regroup", {"type": "regroup"}, (), "scene")


def _upkeep(state: State) -> Iterator[Action]:
    everyone: dict[str, Spy | Enemy] = {**state.active_spies(), **state.active_enemies()}
    for key, one in everyone.items():
        if one.conditions:
            which = blanks.conditions("conditions", "Only these", one.conditions, len(one.conditions))
            yield Action("Clear conditions", {"type": "clear_conditions", "target": key}, [which], "extra", key)
        if isinstance(one, Enemy) and one.adrenaline:
            yield Action("Manoeuvre", {"type": "manoeuvre", "enemy": key}, _manoeuvre(one.adrenaline), "extra", key)
    if len(state.enemies) < MOST_ENEMIES:
        yield _ADD_ENEMY
    if carriers := [key for key, spy in state.active_spies().items() if len(spy.gear) < MOST_GEAR]:
        yield Action(
            "Give gear", {"type": "give_gear"}, [Input("spy", "spy", "Spy", True, carriers), *blanks.GEAR], "setup"
        )
    yield Action("New game session", {"type": "new_session"}, (), "setup")


def _manoeuvre(funds: int) -> list[Input]:
    cost = Input("cost", "number", "Adrenaline", True, default=1, min=1, max=min(funds, 999))
    return [Input("name", "text", "Manoeuvre", required=True, max=80), cost]


def _check_corrections(before: State, command: Command) -> list[Input]:
    spy, drawn = before.spies[command["spy"]], matchup_of(before, command)
    inputs = [_verdict(drawn.table, defending=command["kind"] == "defend"), blanks.skill()]
    if spy.call is None:  # otherwise these are the call's to change
        inputs += [_optional_talent(spy), *_retargeting(before, command)]
    return [*inputs, blanks.BONUS, *map(_faces, drawn.dice)]


def _commit_corrections(before: State, command: Command) -> list[Input]:
    check, inputs = before.open_check, []
    if options := choices.open_to(before, None):
        labels = [offers.CHOICES[name] for name in options]
        inputs.append(Input("choice", "choice", "Choice", False, options, labels, command.get("choice"), nullable=True))
    if check.table == "multiple" and check.row.targets:
        reach = len(check.enemies) if check.row.kills else check.row.targets
        inputs.append(Input("targets", "enemies", "Targets", options=check.enemies, min=1, max=reach))
    if check.row.effects:
        inputs.append(blanks.conditions("effects", "Extra effects", before.house_rules.conditions, check.row.effects))
    return inputs


def _retargeting(before: State, command: Command) -> list[Input]:
    kind = command["kind"]
    inputs = [Input("spy", "spy", "Target", options=list(before.active_spies()))] if kind == "defend" else []
    if foes := offers.opponents(before)[kind]:
        inputs.append(Input("enemies", "enemies", "Attackers" if kind == "defend" else "Target", options=foes, min=1))
    return inputs


def _optional_talent(spy: Spy) -> Input:
    return blanks.talent(spy, required=False)


def _verdict(table: TableName, *, defending: bool) -> Input:
    rows = {rung["outcome"]: rung["label"] for rung in ladder(table, defending=defending)}
    return choice("verdict", "Result", rows, required=False)


def _faces(die: Die) -> Input:
    return Input(f"dice.{die.name}", "faces", f"Real {die.label} d{die.sides}", min=1, max=die.sides)
