"""What the GM may change after a roll, and the blanks for a physical table's dice."""

from earpiece.rules.actions import Input, choice
from earpiece.rules.spy_or_die import blanks, choices, offers, spending
from earpiece.rules.spy_or_die.matchup import matchup_of
from earpiece.rules.spy_or_die.outcomes import best_first
from earpiece.rules.spy_or_die.rulebook import DIE_SIZES, TALENTS
from earpiece.rules.spy_or_die.state import Die, State
from earpiece.rules.state import Command

_BONUS_DIE = choice(
    "bonus_die", "Bonus die", {0: "No die"} | {sides: f"d{sides}" for sides in DIE_SIZES}, required=False
)


def real_dice(state: State, command: Command) -> list[Input]:
    return [
        Input(f"dice.{die.name}", "faces", f"{die.label} d{die.sides}{' twice' * twice}", min=1, max=die.sides)
        for die in _dice_for(state, command)
        for twice in [bool(die.keep) and command["type"] == "check"]
    ]


def _dice_for(state: State, command: Command) -> list[Die]:
    match command["type"]:
        case "check":
            return matchup_of(state, command, overruling=True).dice
        case "boost" | "reroll" if state.pending:
            die = state.pending.die(command["die"])
            explodes = die.explodes and command.get("amount", 1) == state.pending.room(die)
            return [die] if explodes or command["type"] == "reroll" else []
        case "climb" if state.pending:
            way = spending.way_up(state, without_heat=command.get("without_heat", False))
            return list(way.explode) if way else []
    return []


def fields(before: State, command: Command) -> list[Input]:
    match command["type"]:
        case "check":
            spy, table = before.spies[command["spy"]], matchup_of(before, command, overruling=True).table
            defending = command["kind"] == "defend"
            rows = {row.outcome: row.title(defending=defending) for row in best_first(table, defending=defending)}
            gear = [
                choice("gear", "Gear", {"": "No gear"} | {item.name: item.name for item in spy.gear}, required=False)
            ]
            picks = [blanks.skill(), *gear * bool(spy.gear)]
            return [choice("verdict", "Result", rows, required=False), *picks, *_terms(before, command)]
        case "call_check":
            return _terms(before, command)
        case "run_enemies" | "lend_die":
            return [choice("talent", "Talent", blanks.labelled(TALENTS), required=False)]
        case "boost" if before.pending:
            most = before.pending.room(before.pending.die(command["die"]))
            return [Input("amount", "number", "Adrenaline", min=1, max=max(most, 1))]
        case "manoeuvre":
            return [Input("cost", "number", "Adrenaline", min=1, max=999)]
        case "commit" if before.pending:
            return _choices(before, command)
    return []


def _terms(before: State, command: Command) -> list[Input]:
    kind, spy = command["kind"], before.spies[command["spy"]]
    inputs = [blanks.talent(spy, required=False)]
    if not (command["type"] == "check" and spy.call):  # or else that is the call's to change
        inputs.append(Input("spy", "spy", "Spy", options=list(before.active_spies())))
    if foes := offers.opponents(before)[kind]:
        title, most = ("Attackers", None) if kind == "defend" else ("Target", 1)
        inputs.append(Input("enemies", "enemies", title, options=foes, min=1, max=most))
    return [*inputs, blanks.BONUS, _BONUS_DIE, blanks.HOW]


def _choices(before: State, command: Command) -> list[Input]:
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
