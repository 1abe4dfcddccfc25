"""Adrenaline on an open check: boosts, rerolls, and the cheapest way to the next row."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from earpiece.rules.refusals import AgainstTheRules, NotYours
from earpiece.rules.spy_or_die import outcomes, rolling
from earpiece.rules.spy_or_die.outcomes import Row
from earpiece.rules.spy_or_die.rulebook import FLOW_ADRENALINE, MAX_HEAT
from earpiece.rules.spy_or_die.state import Check, Die, Side, State, Turn
from earpiece.rules.turn import Verbs

verbs = Verbs()


class Way(NamedTuple):
    """A sure way to the next row. An explosion may get there for less, or go further."""

    cost: int
    heat: int
    row: Row
    explode: tuple[Die, ...] = ()


@verbs.add(answers="check")
def boost(turn: Turn, *, die: str, amount: int = 1) -> None:
    check = turn.state.open_check
    raised = _spendable(turn, die)
    if amount > (room := check.room(raised)):
        if not (turn.again and room):
            raise AgainstTheRules(f"That d{raised.sides} can go up by {room} at most.")
        amount = room
    if raised.side == "spy":
        turn.state.spend(amount, "That boost")
    else:
        turn.state.charge(check.enemies, amount, "That boost")
    newest, since = check.newest(raised), len(check.rolls)
    newest.value += amount
    newest.boost += amount
    newest.exploded = raised.explodes and newest.value == raised.sides
    more = rolling.roll(turn, raised) if newest.exploded else 0
    rolling.add_up(turn.state, check)
    who = turn.state.spies[check.spy].name if raised.side == "spy" else "The Director"
    text = f"{who} spends {amount} Adrenaline on {raised.label}{', which explodes' * newest.exploded}"
    turn.tell(rolling.event(check, "boost", f"{text}: {rolling.score(check)}.", since))
    turn.kept.setdefault("boosts", []).append([die, amount])
    rolling.pay_for_explosions(turn, bought=newest.exploded, natural=more)


@verbs.add(answers="check")
def reroll(turn: Turn, *, die: str) -> None:
    state, check = turn.state, turn.state.open_check
    again = _spendable(turn, die)
    if again.side == "director":
        raise AgainstTheRules("Enemies can boost their dice, but not reroll them.")
    state.spend(state.house_rules.reroll_cost, "A reroll")
    check.newest(again).dropped = True
    since = len(check.rolls)
    explosions = rolling.roll(turn, again)
    rolling.add_up(state, check)
    text = f"{state.spies[check.spy].name} rerolls {again.label}: {rolling.score(check)}."
    turn.tell(rolling.event(check, "reroll", text, since))
    rolling.pay_for_explosions(turn, natural=explosions)


@verbs.add(answers="check")
def climb(turn: Turn, *, without_heat: bool = False) -> None:
    if _bought_before(turn):
        return
    way = way_up(turn.state, without_heat=without_heat)
    if way is None:
        raise AgainstTheRules("There is no sure way to a better row with the Adrenaline at hand.")
    _follow(turn, "spy", way)


@verbs.add(gm_only=True, answers="check")
def press(turn: Turn) -> None:
    if _bought_before(turn):
        return
    way = way_down(turn.state)
    if way is None:
        raise AgainstTheRules("The enemy has too little Adrenaline, or too little room on its dice, to change the row.")
    _follow(turn, "director", way)


def ways_up(state: State) -> list[Way]:
    """The cheapest way for the spy and, if that one draws Heat, the cheapest that does not."""
    # At the same price an explosion wins: it can go further, and the first one pays.
    ways = sorted(_ways_up(state), key=lambda way: (way.cost, way.heat, -len(way.explode)))
    return ways[:1] + [way for way in ways if ways[0].heat and not way.heat][:1]


def way_up(state: State, *, without_heat: bool) -> Way | None:
    return next((way for way in ways_up(state) if not (without_heat and way.heat)), None)


def way_down(state: State) -> Way | None:
    """How the Director can change the row with the enemies' Adrenaline."""
    check = state.open_check
    funds = purse(state, "director")
    need = _need(check, "director") if funds else None
    if need is None or need > min(funds, sum(check.room(die) for die in check.dice if die.side == "director")):
        return None
    return Way(need, 0, _row_after(check, "director", need))


def purse(state: State, side: Side) -> int:
    return state.pool if side == "spy" else sum(state.enemies[key].adrenaline for key in state.open_check.enemies)


def heat_for(state: State, explosions: int, *, bought: bool = True) -> int:
    """The Heat that so many more explosions would add."""
    check = state.open_check
    if not rolling.draws_heat(state.house_rules, bought=bought):
        return 0
    return min(max(0, explosions - (not check.flow)), MAX_HEAT - state.spies[check.spy].heat)


def _ways_up(state: State) -> Iterator[Way]:
    check = state.open_check
    need = _need(check, "spy")
    if need is None:
        return
    own = [die for die in check.dice if die.side == "spy"]
    volatile = sorted((die for die in own if die.explodes), key=check.room)
    for count in range(len(volatile) + 1):
        for explode in combinations(volatile, count):
            fuses = [check.room(die) for die in explode]
            sure = sum(fuses) + count  # each new die shows at least 1
            rest = max(0, need - sure)
            room = sum(die.sides - 2 if die in explode else _quiet_room(check, die) for die in own)
            refund = FLOW_ADRENALINE if explode and not check.flow else 0
            cost = sum(fuses) + rest
            if rest <= room and sum(fuses[:1]) <= state.pool and cost <= state.pool + refund:
                yield Way(cost, heat_for(state, count), _row_after(check, "spy", need), explode)


def _bought_before(turn: Turn) -> bool:
    """After a correction, a way up or down is the boosts that it made, wherever they now lead."""
    boosts = (turn.recalled or {}).get("boosts", ())
    for die, amount in boosts:
        boost(turn, die=die, amount=amount)
    return bool(boosts)


def _follow(turn: Turn, side: Side, way: Way) -> None:
    check = turn.state.open_check
    start = check.outcome
    for die in way.explode:
        if check.outcome == start:
            boost(turn, die=die.name, amount=check.room(die))
    for die in check.dice:
        if die.side == side and check.outcome == start:
            amount = min(_need(check, side) or 0, _quiet_room(check, die))
            if amount:
                boost(turn, die=die.name, amount=amount)


def _quiet_room(check: Check, die: Die) -> int:
    """How far a die can be boosted without exploding."""
    return check.room(die) - die.explodes


def _raises_margin(check: Check, side: Side) -> bool:
    return (side == "director") == check.defending


def _need(check: Check, side: Side) -> int | None:
    """The points that would move the check one row in a side's favour."""
    least, most = outcomes.span(check.table, check.outcome)
    edge = most if _raises_margin(check, side) else least
    return None if edge is None or check.verdict else abs(edge - check.margin) + 1


def _row_after(check: Check, side: Side, points: int) -> Row:
    return outcomes.read(check.table, check.margin + (points if _raises_margin(check, side) else -points))


def _spendable(turn: Turn, name: str) -> Die:
    die = turn.state.open_check.die(name)
    if die.side == "director" and turn.limited is not None:
        raise NotYours("That is one of the Director's dice.")
    if die.name == "lent":
        raise AgainstTheRules("A lent die stays as it fell.")
    return die
