"""What a spy's player may do now: start a check, spend on it, commit it, help an ally."""

from collections.abc import Iterator

from earpiece.rules.actions import APPEARANCE, NAME, Action, Input
from earpiece.rules.roster import MOST_SPIES
from earpiece.rules.spy_or_die import blanks, checks, choices, goals, outcomes, spending, tactics
from earpiece.rules.spy_or_die.rulebook import FADE_COST, LEND_COST, MAX_HEAT, OVERWATCH_COST, TALENTS
from earpiece.rules.spy_or_die.state import Check, Gear, Kind, Side, Spy, State
from earpiece.rules.state import Command, Player

_KINDS: dict[Kind, str] = {"attack": "Attack", "task": "Try a task", "defend": "Defend"}

_WEAPON_SKILLS = {"melee": "cqc", "ranged": "marksmanship"}
CHOICES = {
    "negate": "Negate it",
    "last_resort": "Lone Wolf's Survival",
    "end_fight": "End the fight",
    "change_engagement": "Change the engagement",
    "knock_down": "Knock them down",
    "stun_and_hit": "Stun one, hit another",
    "escape": "Escape",
}
# A legal sheet to start from. The character builder replaces the career and the talents.
_ROOKIE = {"career": "rookie", "talents": dict(zip(TALENTS, (2, 3, 2, 3), strict=True))}
_ADD_SPY = Action("Add a spy", {"type": "add_spy", **_ROOKIE}, (NAME, APPEARANCE), "setup")


def actions(state: State, player: Player) -> Iterator[Action]:
    if state.pending and state.may_answer(player):
        directed = state.house_rules.directed and not state.pending.held  # so the Director's choices are nobody's
        yield from _commits(state, state.pending, (player or "") if directed else player)
        if not (state.pending.held or state.pending.verdict):
            yield from _spending(state, state.pending)
    foes = opponents(state) if state.mode and not state.pending else None
    for key, spy in state.active_spies(player).items():
        if foes is not None:
            yield from _checks(state, key, spy, foes)
            yield from _tactics(state, key, spy)
        if spy.gear:
            which = [blanks.gear(spy, required=True)]
            yield Action("Drop gear", {"type": "drop_gear", "spy": key}, which, "setup", key)
    if len(state.spies) < MOST_SPIES and state.needs_a_spy(player):
        yield _ADD_SPY


def boosts(state: State, side: Side, actor: str) -> Iterator[Action]:
    check = state.open_check
    for die in check.dice:
        most = min(check.room(die), spending.purse(state, side))
        if die.side == side and most:
            amount = Input("amount", "number", "Adrenaline", True, default=1, min=1, max=most)
            hot = die.explodes and most == check.room(die) and spending.heat_for(state, 1)
            warning = f"Raising it by {most} explodes it: +1 Heat" if hot else None
            command = {"type": "boost", "die": die.name}
            yield Action(f"Boost {die.label}", command, [amount], "extra", actor, "1 Adrenaline a point", warning)


def opponents(state: State) -> dict[str, list[str]]:
    """Who can be named in each kind of check."""
    standing = state.active_enemies()
    attackers = [key for key, enemy in standing.items() if not enemy.conditions or enemy.can_attack]
    return {"task": [], "attack": list(standing), "defend": attackers}


def way_label(check: Check, way: spending.Way) -> str:
    return f"{way.cost} Adrenaline: {way.row.title(defending=check.defending)}"


def _checks(state: State, key: str, spy: Spy, opposed: dict[str, list[str]]) -> Iterator[Action]:
    call, talent = spy.call, blanks.talent(spy, required=False)
    for kind in [call.kind] if call else _KINDS:
        foes = opposed[kind]
        if (kind != "task" and not foes) or (kind == "defend" and state.house_rules.directed and not call):
            continue
        weapon = _best_weapon(spy) if kind == "attack" and spy.gear else None
        usual = _WEAPON_SKILLS[weapon.kind] if weapon else checks.usual_skill(spy, kind)
        inputs = [blanks.skill(usual)]
        if kind == "task" and state.house_rules.directed and not call:
            if not (left := goals.untried(state, key)):
                continue
            inputs = [blanks.skill(usual if usual in left else left[0], among=tuple(left))]
        if kind != "task" and not (call and call.enemies):
            engaged = list(filter(set(foes).__contains__, spy.engaged))
            title, default = ("Target", engaged[:1]) if kind == "attack" else ("Attackers", engaged)
            inputs.append(Input("enemies", "enemies", title, not engaged, foes, default=default or foes[:1], min=1))
        command: Command = {"type": "check", "spy": key, "kind": kind, "quick": True}
        if call:
            command["called"] = True
        else:
            inputs.append(talent)
        gear = [blanks.gear(spy, default=weapon)] if spy.gear else []
        yield Action(_KINDS[kind], command, [*inputs, *gear, blanks.HOW], "turn", key, odds=True)
        if gear and state.mode == "solo" and not spy.savant_used:
            inputs = [*inputs, blanks.gear(spy, required=True, default=weapon), blanks.HOW]
            command = {**command, "savant": True}
            yield Action(f"{_KINDS[kind]} with Savant", command, inputs, "turn", key, "Once a scene", odds=True)


def _best_weapon(spy: Spy) -> Gear | None:
    weapons = (item for item in spy.gear if item.kind in _WEAPON_SKILLS)
    return max(weapons, key=lambda item: (item.proficient, item.die), default=None)


def _tactics(state: State, key: str, spy: Spy) -> Iterator[Action]:
    def offer(label: str, verb: str, cost: int, *inputs: Input) -> Iterator[Action]:
        if cost <= state.pool and inputs[0].options:
            yield Action(label, {"type": verb, "spy": key}, inputs, "extra", key, _adrenaline(cost))

    if not tactics.fade_obstacle(state, spy):
        keep = Input("enemy", "enemy", "Keep fighting (empty: nobody)", options=spy.engaged)
        yield from offer("Fade", "fade", FADE_COST, keep)
    allies = tactics.allies(state, spy)
    borrower = Input("to", "spy", "Ally", True, [name for name, ally in allies.items() if not ally.lent_die])
    yield from offer("Lend a die", "lend_die", LEND_COST, borrower, blanks.talent(spy, default=spy.best_talent))
    duelling = [name for name, ally in allies.items() if len(ally.engaged) == 1 and not ally.overwatched]
    yield from offer("Overwatch", "overwatch", OVERWATCH_COST, Input("to", "spy", "Ally", True, duelling))


def _commits(state: State, check: Check, player: Player) -> Iterator[Action]:
    held = check.held
    others = choices.open_to(state, player)
    if held:  # the player has had their say, so only the Director's own choices are left
        others = [choice for choice in others if choices.is_directors(check, choice) and not held.choice]
    for choice in [None, *others]:
        made = choice or (held.choice if held else None)
        inputs = [] if held else _aim(check, choice, player)
        if (most := choices.most_effects(check, made)) and (player is None if check.defending else not held):
            inputs.append(blanks.conditions("effects", "Extra effects", state.house_rules.conditions, most))
        command = {"type": "commit", "choice": choice} if choice else {"type": "commit"}
        cost = _adrenaline(choices.cost(state, choice))
        warning = _heat_warning(state, check, made)
        yield Action(_commit_label(check, choice), command, inputs, "answer", check.spy, cost, warning)


def _aim(check: Check, choice: str | None, player: Player) -> list[Input]:
    """Whom a blow against several lands on. A second choice has no default, so that its button asks."""
    row, foes = check.row, check.enemies
    if choice == "stun_and_hit":
        return [Input("stun", "enemy", "Stun", True, foes), Input("targets", "enemies", "Hit", False, foes, max=1)]
    if not 0 < row.targets < len(foes):
        return []
    reach = len(foes) if row.kills and player is None else row.targets
    first = None if choice else foes[: row.targets]
    return [Input("targets", "enemies", "Targets", bool(choice), foes, default=first, min=1, max=reach)]


def _commit_label(check: Check, choice: str | None) -> str:
    if choices.is_directors(check, choice):
        return "The enemy escapes"
    return CHOICES[choice] if choice else f"{'Let it stand' if check.held else 'Commit'}: {check.title}"


def _heat_warning(state: State, check: Check, choice: str | None) -> str | None:
    row, spy = outcomes.read("task", 0) if choice == "last_resort" else check.row, state.spies[check.spy]
    if choice == "negate":
        return None
    if check.defending:
        return f"{spy.name} would die" if row.damage >= spy.hp and not check.flow else None
    if not row.heat or spy.heat == MAX_HEAT:
        return None
    return "Max Heat" if spy.heat + row.heat >= MAX_HEAT else f"+{row.heat} Heat"


def _spending(state: State, check: Check) -> Iterator[Action]:
    for place, way in enumerate(spending.ways_up(state)):
        command = {"type": "climb", "without_heat": True} if place else {"type": "climb"}
        risky = way.explode and spending.heat_for(state, len(way.explode) + 1, bought=False)
        warning = f"+{way.heat} Heat" if way.heat else "Heat if the new die explodes too" if risky else None
        yield Action(way_label(check, way), command, (), "answer", check.spy, warning=warning)
    yield from boosts(state, "spy", check.spy)
    cost = state.house_rules.reroll_cost
    for die in check.dice:
        if die.side == "spy" and die.name != "lent" and cost <= state.pool:
            warning = "A top face: +1 Heat" if die.explodes and spending.heat_for(state, 1, bought=False) else None
            command = {"type": "reroll", "die": die.name}
            yield Action(f"Reroll {die.label}", command, (), "extra", check.spy, _adrenaline(cost), warning, odds=True)


def _adrenaline(cost: int) -> str | None:
    return f"{cost} Adrenaline" if cost else None
