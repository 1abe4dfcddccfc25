"""Committing a check: the row's effects, for a task, an attack and a defence."""

from dataclasses import replace

from earpiece.rules.mission import intel, people
from earpiece.rules.refusals import AgainstTheRules
from earpiece.rules.spy_or_die import checks, choices, directed, goals, harm, heat, outcomes, rolling, spending, tactics
from earpiece.rules.spy_or_die.matchup import to_front
from earpiece.rules.spy_or_die.outcomes import Intel, Row
from earpiece.rules.spy_or_die.rulebook import SOCIAL_MARGIN
from earpiece.rules.spy_or_die.state import Check, Choices, Event, Opening, Turn
from earpiece.rules.turn import Verbs

verbs = Verbs()


@verbs.add(answers="check")
def commit(
    turn: Turn,
    *,
    choice: str | None = None,
    targets: list[str] | None = None,
    stun: str | None = None,
    effects: list[str] | None = None,
    verdict: str | None = None,
) -> None:
    state, check = turn.state, turn.state.open_check
    if verdict:
        checks.decree(state, check, verdict)
    if stun:
        targets = to_front([stun], targets or [])
    held = check.held or Choices()
    made = Choices(choice or held.choice, list(targets or held.targets), list(effects or held.effects))
    if turn.again:
        made.targets = [key for key in made.targets if key in check.enemies]
        _ask_again_if_changed(turn, check, made)
    choices.verify(state, made, turn.limited)
    turn.kept["asked"] = [[check.outcome, *choices.questions(state)]]
    by_a_player = turn.player is not None or (state.house_rules.directed and not (check.held or verdict))
    answerable = by_a_player and state.house_rules.commit_waits and bool(spending.way_down(state))
    if turn.keep("held", answerable) or answerable:
        turn.kept["held"] = [True]
        check.held, check.awaiting = made, None
        check.prompt = "The Director can spend the enemy's Adrenaline, or let the check stand."
        text = f"{state.spies[check.spy].name} is ready to commit. The Director may answer."
        turn.tell(rolling.event(check, "held", text))
        return
    if made.choice == "negate":
        _negate(turn, check)
    elif check.defending:
        _defence(turn, check, made)
    elif check.check == "attack":
        _attack(turn, check, made)
    else:
        _task(turn, check, made)
    state.pending = None
    _mark_the_end(turn)
    directed.after_commit(turn, check, negated=made.choice == "negate")


@verbs.add(gm_only=True)
def let_escape(turn: Turn) -> None:
    """The enemy's other choice against a total failure, after a player's commit has given it the Adrenaline."""
    opening = _take_opening(turn, "escape")
    assert opening.enemy is not None
    enemy = turn.state.enemies[opening.enemy]
    enemy.adrenaline = max(0, enemy.adrenaline - opening.amount)
    _escape(turn, opening.enemy)


@verbs.add(gm_only=True)
def inflict(turn: Turn, *, effects: list[str]) -> None:
    """The extra effects of an enemy's blow, after a player's commit."""
    opening = _take_opening(turn, "effects")
    choices.verify_effects(turn.state, effects, opening.amount)
    harm.afflict(turn, opening.spy, effects)


def _ask_again_if_changed(turn: Turn, check: Check, made: Choices) -> None:
    """A correction has moved the check to a row with something to decide that its player has not been asked."""
    outcome, *asked = turn.recall("asked") or [check.outcome]
    if outcome != check.outcome and set(choices.questions(turn.state)) - set(asked) - {made.choice}:
        raise AgainstTheRules("The new result leaves a choice.")


def _take_opening(turn: Turn, kind: str) -> Opening:
    opening, turn.state.opening = turn.state.opening, None
    if opening is None or opening.kind != kind:
        raise AgainstTheRules("The last check left no such choice.")
    return opening


def _mark_the_end(turn: Turn) -> None:
    fallen = {event.kind for event in turn.events}
    if "spy_defeated" in fallen and not turn.state.active_spies():
        turn.tell(Event("combat_ends", "No spy is left standing.", winner="enemies"))
    elif "enemy_defeated" in fallen and all(enemy.escaped for enemy in turn.state.active_enemies().values()):
        turn.tell(Event("combat_ends", "No enemy is left to fight.", winner="spies"))


def _negate(turn: Turn, check: Check) -> None:
    price = choices.cost(turn.state, "negate")
    turn.state.spend(price, "Negating")
    text = f"{turn.state.spies[check.spy].name} spends {price} Adrenaline to negate it: {rolling.score(check)}."
    text += " The goal still fails." * (check.check == "task")
    cue = {"task": "task_failure", "attack": "spy_misses", "defend": "dodge"}[check.check]
    told = rolling.event(check, "outcome", text, cue=cue)
    told.choice, told.good = "negate", check.defending
    turn.tell(told)


def _task(turn: Turn, check: Check, made: Choices) -> None:
    state, spy = turn.state, turn.state.spies[check.spy]
    if made.choice == "last_resort":
        spy.last_resort_used = True
        turn.tell(Event("last_resort", f"{spy.name} calls on Lone Wolf's Survival.", spy=check.spy))
        check.outcome = outcomes.read("task", 0).outcome
    row = check.row
    written = state.house_rules.directed and check.goal and goals.named(state, check.goal)
    told_already = written and ("success" if row.achieved else "failure") in written
    _announce(turn, check, made, None if told_already or check.person else row.cue)
    _reward(turn, check, row)
    if row.achieved and check.person:
        people.win_over(turn, check.person, check.topic)
    elif check.person:
        people.rebuff(turn, check.person)
    if row.intel:
        _earn_intel(turn, check.spy, row.intel)
    # A GM judges whether a use of Subterfuge was social. Earpiece goes by the skill.
    smooth = check.skill == "deception" or (check.talent == "subterfuge" and not state.house_rules.directed)
    if smooth and spy.heat and rolling.reading(check) >= SOCIAL_MARGIN:
        state.opening = Opening("cool_down", check.spy)


def _earn_intel(turn: Turn, spy: str, amount: Intel) -> None:
    state = turn.state
    text = f"{state.spies[spy].name} has earned {outcomes.INTEL_DUE[amount]}."
    turn.tell(Event("intel_earned", text, spy=spy, intel=amount))
    if not state.scripted:  # no scene is written down, so the Director makes it up
        state.intel_due = "all" if state.intel_due == "all" else amount
    elif amount == "all":
        intel.earn(turn)
    else:
        intel.earn(turn, pieces=2, clues=1)


def _attack(turn: Turn, check: Check, made: Choices) -> None:
    state, row = turn.state, check.row
    spy, first = state.spies[check.spy], check.enemies[0]
    _announce(turn, check, made, row.cue)
    _reward(turn, check, row)
    _strike(turn, check, made)
    spy.exposed |= row.exposes
    state.enemies[first].advantage |= row.defender_advantage
    if made.choice == "escape":
        _escape(turn, first)
    else:
        state.enemies[first].adrenaline += row.defender_adrenaline
        if "escape" in row.choices and turn.player is not None:
            state.opening = Opening("escape", check.spy, first, row.defender_adrenaline)
    if row.kills and made.choice == "end_fight":
        spy.engaged = []
        turn.tell(Event("disengage", f"{spy.name} ends the fight.", spy=check.spy))
    elif made.choice == "change_engagement":
        turn.tell(Event("engagement", f"{spy.name} changes the terms of the fight.", spy=check.spy))
    tactics.coordinate(turn, check.spy, rolling.reading(check))


def _strike(turn: Turn, check: Check, made: Choices) -> None:
    row = check.row
    reach = max(row.targets, len(made.targets)) if row.kills else row.targets
    targets = to_front(made.targets, check.enemies)[:reach]
    if row.stuns_all:
        harm.stun(turn, check.spy, check.enemies, "knocked_down" if made.choice == "knock_down" else "stunned")
    elif made.choice == "stun_and_hit":
        harm.stun(turn, check.spy, [targets.pop(0)], "stunned")
    outright = row.kills or made.choice == "end_fight"
    turn.state.spend(choices.cost(turn.state, made.choice), "Ending the fight")
    for key in targets:
        harm.wound_enemy(turn, check.spy, key, turn.state.enemies[key].hp if outright else row.damage)
        harm.afflict(turn, key, made.effects)


def _defence(turn: Turn, check: Check, made: Choices) -> None:
    state, row = turn.state, check.row
    spy, first = state.spies[check.spy], check.enemies[0]
    cue = None if row.damage else "enemy_misses" if row.defender_adrenaline else "stalemate"
    _announce(turn, check, made, cue)
    state.enemies[first].adrenaline += row.adrenaline
    spy.advantage |= row.defender_advantage
    if made.choice == "escape":
        spy.engaged = []
        turn.tell(Event("disengage", f"{spy.name} slips out of the fight.", spy=check.spy))
    else:
        state.pool += row.defender_adrenaline
    if row.damage:
        harm.wound_spy(turn, check.spy, first, row.damage, made.effects, in_flow=check.flow)
    if row.effects and turn.player is not None:
        state.opening = Opening("effects", check.spy, first, row.effects)


def _announce(turn: Turn, check: Check, made: Choices, cue: str | None) -> None:
    row = check.row
    who = turn.state.enemies[check.enemies[0]] if check.defending else turn.state.spies[check.spy]
    how = "by the GM's word" if check.verdict else outcomes.signed(check.margin)
    text = f"{who.name}{' attacks' * check.defending}: {row.label} ({how})."
    if made.choice == "end_fight" and not row.kills:
        text += f" {choices.cost(turn.state, made.choice)} Adrenaline ends the fight."
    elif made.choice in (None, "last_resort"):
        reached = min(max(row.targets, len(made.targets) * row.kills), len(check.enemies))
        sides = (who.name, turn.state.spies[check.spy].name) if check.defending else ("", "")
        text += f" {outcomes.summary(check.table, replace(row, targets=reached), check.defending, *sides)}."
    told = rolling.event(check, "outcome", text, cue=cue)
    told.choice, told.good = made.choice, row.good(defending=check.defending)
    turn.tell(told)


def _reward(turn: Turn, check: Check, row: Row) -> None:
    turn.state.pool += row.adrenaline
    if row.flow and not check.flow:
        rolling.enter_flow(turn, check)
    if row.heat:
        heat.gain(turn, check.spy, row.heat)


def _escape(turn: Turn, enemy: str) -> None:
    for spy in turn.state.spies.values():
        spy.engaged = [key for key in spy.engaged if key != enemy]
    turn.state.enemies[enemy].escaped = True
    turn.tell(Event("enemy_escapes", f"{turn.state.enemies[enemy].name} gets out of reach.", enemy=enemy))
