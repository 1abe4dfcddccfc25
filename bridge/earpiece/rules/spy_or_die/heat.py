"""Heat: rising, spreading through the team and cooling."""

from earpiece.rules.spy_or_die.rulebook import MAX_HEAT
from earpiece.rules.spy_or_die.state import Event, Turn
from earpiece.rules.turn import Verbs

verbs = Verbs()


def gain(turn: Turn, spy: str, amount: int, why: str = "") -> None:
    marked = turn.state.spies[spy]
    if marked.heat == MAX_HEAT:
        return
    marked.heat = min(MAX_HEAT, marked.heat + amount)
    if marked.heat < MAX_HEAT:
        turn.tell(
            Event("heat", f"{why}{marked.name}'s Heat rises to {marked.heat}.", cue="heat", spy=spy, heat=marked.heat)
        )
    else:
        turn.tell(Event("heat", f"{why}{marked.name} is at max Heat!", cue="max_heat", spy=spy, heat=MAX_HEAT))
        spread(turn)


def spread(turn: Turn) -> None:
    """A spy has just reached max Heat, which takes along everyone who is not off the radar."""
    for key, spy in turn.state.active_spies().items():
        if 0 < spy.heat < MAX_HEAT:
            spy.heat = MAX_HEAT
            turn.tell(Event("heat", f"{spy.name}'s cover goes too: max Heat.", spy=key, heat=MAX_HEAT))


@verbs.add(gm_only=True, any_time=True)
def spotted(turn: Turn, *, spy: str) -> None:
    seen = turn.state.active_spy(spy)
    if seen.heat < MAX_HEAT and any(ally.heat == MAX_HEAT for ally in turn.state.active_spies().values()):
        gain(turn, spy, MAX_HEAT, "Spotted while the alarm is up. ")
    else:
        turn.tell(Event("spotted", f"{seen.name} is spotted. Heat stays at {seen.heat}.", spy=spy))


@verbs.add(gm_only=True, any_time=True)
def cool_down(turn: Turn, *, spy: str) -> None:
    state = turn.state
    cooled = state.active_spy(spy)
    cooled.heat = max(0, cooled.heat - 1)
    if state.opening and (state.opening.kind, state.opening.spy) == ("cool_down", spy):
        state.opening = None
    turn.tell(Event("cool_down", f"{cooled.name} cools down to Heat {cooled.heat}.", spy=spy, heat=cooled.heat))
