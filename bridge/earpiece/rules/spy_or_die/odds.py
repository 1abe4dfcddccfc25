"""Exact chances of each row, from the same dice and tables that play uses."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import structs

from earpiece.rules.game import Chance
from earpiece.rules.spy_or_die import outcomes
from earpiece.rules.spy_or_die.matchup import matchup_of
from earpiece.rules.spy_or_die.outcomes import TableName
from earpiece.rules.spy_or_die.state import Check, Die, State
from earpiece.rules.state import Command

if TYPE_CHECKING:
    import icepool

# A lead this large reads an end row of any table, whichever side attacks.
_DECISIVE = 1 + max(abs(row.least or 0) for row in outcomes.ROWS.values())


def odds(state: State, command: Command) -> tuple[Chance, ...]:
    match command["type"]:
        case "check":
            drawn = matchup_of(state, command)
            return chances(drawn.table, drawn.dice, drawn.bonus, defending=command["kind"] == "defend")
        case "reroll" if state.pending:
            return _after_reroll(state.pending, state.pending.die(command["die"]))
    return ()


def chances(table: TableName, dice: list[Die], lead: int = 0, *, defending: bool = False) -> tuple[Chance, ...]:
    """The odds once `dice` are added to the spy's `lead`, best first."""
    nameless = sorted((structs.replace(die, name="", label="") for die in dice), key=repr)
    return _chances(table, tuple(nameless), lead, defending)


def _after_reroll(check: Check, die: Die) -> tuple[Chance, ...]:
    if die.side == "director" or die.name == "lent" or check.verdict:
        return ()
    lead = check.total - check.newest(die).value - check.against
    return chances(check.table, [structs.replace(die, keep=None)], lead, defending=check.defending)


@lru_cache(maxsize=4096)
def _chances(table: TableName, dice: tuple[Die, ...], lead: int, defending: bool) -> tuple[Chance, ...]:
    against = _total(tuple(die for die in dice if die.side == "director"), 0)
    # Explosions have no end, but every total from `enough` up reads the same row. Capping there loses nothing.
    enough = max(1, against.max_outcome() + _DECISIVE - lead)
    total = _total(tuple(die for die in dice if die.side == "spy"), enough)
    margin = against - total - lead if defending else total + lead - against
    rows = margin.map(lambda points: outcomes.read(table, points).outcome)
    return tuple(
        Chance(
            row.outcome,
            row.title(defending=defending),
            Fraction(rows.probability(row.outcome)),
            row.good(defending=defending),
        )
        for row in outcomes.best_first(table, defending=defending)
    )


@lru_cache(maxsize=512)
def _total(dice: tuple[Die, ...], cap: int) -> icepool.Die[int]:
    """The sum of some dice, counted up to `cap` if there is one."""
    import icepool

    if not dice:
        return icepool.Die([0])
    total = _total(dice[:-1], cap) + _chain(dice[-1], cap)
    return total.clip(None, cap) if cap else total


@lru_cache(maxsize=512)
def _chain(die: Die, cap: int) -> icepool.Die[int]:
    import icepool

    plain = icepool.d(die.sides)
    first = plain.highest(2) if die.keep == "higher" else plain.lowest(2) if die.keep == "lower" else plain
    if die.explodes:
        return first.map({die.sides: die.sides + plain.explode(depth=cap // die.sides)})
    return first.clip(die.floor, None)
