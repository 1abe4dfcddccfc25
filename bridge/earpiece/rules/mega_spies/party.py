"""Characters: making them, levelling them and changing them by decree."""

from typing import Any

from earpiece.rules import overrides, roster
from earpiece.rules.mega_spies import combat
from earpiece.rules.mega_spies.state import FULL_HP, Enemy, Event, Spy, State, Turn
from earpiece.rules.refusals import AgainstTheRules, NotYours
from earpiece.rules.state import TABLE, Json
from earpiece.rules.turn import Verbs

TOP_LEVEL = 99

verbs = Verbs()


@verbs.add(any_time=True)
def add_spy(turn: Turn, *, spy: str | None = None, level: int = 1, good_at: str | list[str] = "", **sheet: Any) -> None:
    if turn.limited is not None and level > (most := party_level(turn.state)):
        raise NotYours(f"A new spy joins at level {most} at most. Higher is the GM's to give.")
    talents = [thing.strip() for thing in (good_at.split(",") if isinstance(good_at, str) else good_at)]
    sheet |= {"level": level, "gfy": level, "good_at": list(filter(None, talents)), "fighting": bool(turn.state.phase)}
    roster.enlist_spy(turn, Spy, spy, sheet)


@verbs.add(gm_only=True, any_time=True)
def add_enemy(turn: Turn, *, enemy: str | None = None, **sheet: Any) -> None:
    for newcomer in roster.enlist_enemies(turn, Enemy, enemy, sheet):
        newcomer.fighting = bool(turn.state.phase)


@verbs.add(gm_only=True, any_time=True)
def level_up(turn: Turn, *, spy: str | None = None) -> None:
    for key, lucky in _standing(turn.state, spy).items():
        lucky.level = min(lucky.level + 1, TOP_LEVEL)
        lucky.gfy, lucky.hp = lucky.level, FULL_HP
        turn.tell(Event("level_up", f"{lucky.name} reaches level {lucky.level}.", spy=key))


@verbs.add(gm_only=True, any_time=True)
def refill(turn: Turn, *, spy: str | None = None, what: str = "both") -> None:
    for key, lucky in _standing(turn.state, spy).items():
        if what != "gfy":
            lucky.hp = FULL_HP
        if what != "hp":
            lucky.gfy = lucky.level
        turn.tell(Event("refill", f"{lucky.name} has {lucky.hp} HP and {lucky.gfy} GFY.", spy=key))


def party_level(state: State) -> int:
    return max((spy.level for spy in state.spies.values()), default=1)


def override(turn: Turn, target: str, changes: Json) -> None:
    state = turn.state
    if target == TABLE:
        _override_table(turn, changes)
        return
    subject = state.spies.get(target) or state.enemies[target]
    was_active = subject.active
    overrides.apply(subject, changes, full_hp=subject.max_hp if isinstance(subject, Enemy) else FULL_HP)
    if state.phase and subject.active and not was_active and "fighting" not in changes:
        subject.fighting = True
    if not state.phase:
        subject.fighting = subject.acted = False


def _override_table(turn: Turn, changes: Json) -> None:
    state = turn.state
    if not state.phase and not changes.keys().isdisjoint({"phase", "round"}):
        raise AgainstTheRules("No fight is on.")
    if changes.get("phase", state.phase) != state.phase:
        state.pending = None
        combat.begin_phase(state, changes["phase"])
    overrides.assign(state, changes)


def _standing(state: State, spy: str | None) -> dict[str, Spy]:
    chosen = state.spies if spy is None else {spy: state.spy(spy)}
    standing = {key: spy for key, spy in chosen.items() if not spy.defeated}
    if not standing:
        raise AgainstTheRules("That takes a spy who is still standing.")
    return standing
