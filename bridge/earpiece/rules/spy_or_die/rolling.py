"""The dice of an open check: rolling, exploding and adding up."""

from copy import copy

from earpiece.rules.spy_or_die import heat, outcomes
from earpiece.rules.spy_or_die.rulebook import FLOW_ADRENALINE
from earpiece.rules.spy_or_die.state import Check, Die, Event, HouseRules, Roll, Side, State, Turn

_KEEPS = {"higher": "advantage", "lower": "disadvantage", None: ""}


def roll(turn: Turn, die: Die, *, first: bool = False) -> int:
    """Add a face to a die's chain, and follow it for as long as it explodes. Returns how often it did."""
    kept = _face(turn, die)
    if first and die.keep:
        other = _face(turn, die)
        if other.face > kept.face if die.keep == "higher" else other.face < kept.face:
            kept, other = other, kept
        other.dropped = True
    kept.exploded = die.explodes and kept.face == die.sides
    explosions = 0
    while kept.exploded:
        explosions += 1
        kept = _face(turn, die)
        kept.exploded = kept.face == die.sides
    return explosions


def pay_for_explosions(turn: Turn, *, bought: int = 0, natural: int = 0) -> None:
    """The first explosion of a check enters Flow. Later ones draw attention."""
    check = turn.state.open_check
    for was_bought in [True] * bought + [False] * natural:
        if not check.flow:
            enter_flow(turn, check)
        elif draws_heat(turn.state.house_rules, bought=was_bought):
            heat.gain(turn, check.spy, 1, "Another explosion. ")


def draws_heat(rules: HouseRules, *, bought: bool) -> bool:
    return rules.explosion_heat == "all" or (bought and rules.explosion_heat == "bought")


def enter_flow(turn: Turn, check: Check) -> None:
    check.flow = True
    turn.state.pool += FLOW_ADRENALINE
    name = turn.state.spies[check.spy].name
    turn.tell(Event("flow", f"{name} enters Flow: +{FLOW_ADRENALINE} Adrenaline.", cue="flow", spy=check.spy))


def add_up(state: State, check: Check) -> None:
    totals = {"spy": check.bonus, "director": 0}
    for rolled in check.rolls:
        if not rolled.dropped:
            totals[rolled.side] += rolled.value
    check.total, check.against = totals["spy"], totals["director"]
    check.margin = check.against - check.total if check.defending else check.total - check.against
    outcome = check.verdict or outcomes.read(check.table, check.margin).outcome
    if outcome != check.outcome:
        check.outcome = outcome
        hand_to_player(state, check)


def hand_to_player(state: State, check: Check) -> None:
    check.held, check.awaiting = None, check.spy
    check.prompt = f"{state.spies[check.spy].name} can spend Adrenaline, or commit the check."


def reading(check: Check) -> int:
    """The margin that the rules go by: under a verdict, the nearest one in the decreed row."""
    least, most = outcomes.span(check.table, check.outcome)
    margin = check.margin if least is None else max(check.margin, least)
    return margin if most is None else min(margin, most)


def score(check: Check) -> str:
    return f"{check.total} against {check.against}, {check.title}"


def event(check: Check, kind: str, text: str, since: int | None = None, cue: str | None = None) -> Event:
    """An event of a check, with the dice rolled `since` a place in its list, and the sums that they now make."""
    return Event(
        kind, text, cue=cue, spy=check.spy, enemy=next(iter(check.enemies), None), check=check.check,
        total=check.total, against=check.against, margin=check.margin, outcome=check.outcome,
        rolls=[] if since is None else list(map(copy, check.rolls[since:])),
        working=[] if since is None else [_sum(check, "spy"), _sum(check, "director")],
    )  # fmt: skip


def _sum(check: Check, side: Side) -> str:
    terms = []
    for die in (die for die in check.dice if die.side == side):
        kept = [roll for roll in check.rolls if roll.name == die.name and not roll.dropped]
        boost, floored = sum(roll.boost for roll in kept), any(roll.value - roll.boost > roll.face for roll in kept)
        notes = [die.note, _KEEPS.get(die.keep), floored and "Heat floor", boost and f"{boost} bought"]
        why = ", ".join(str(note) for note in notes if note)
        terms.append(f"{die.label} {' + '.join(str(roll.value) for roll in kept)}" + f" ({why})" * bool(why))
    terms += [f"bonus {check.bonus}"] if side == "spy" and check.bonus else []
    return f"{' + '.join(terms)} = {check.total if side == 'spy' else check.against}"


def _face(turn: Turn, die: Die) -> Roll:
    face = turn.dice.roll(die.name, die.sides)
    rolled = Roll(die.name, die.sides, face, die.side, max(face, die.floor))
    turn.state.open_check.rolls.append(rolled)
    return rolled
