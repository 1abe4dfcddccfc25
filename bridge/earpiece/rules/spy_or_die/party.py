"""Characters: making them, equipping them and changing them by decree."""

from typing import Any

from earpiece.rules import overrides, roster
from earpiece.rules.refusals import AgainstTheRules
from earpiece.rules.spy_or_die import heat, scenes
from earpiece.rules.spy_or_die.rulebook import CAREERS, MAX_HEAT, MOST_GEAR, SOLO_ADRENALINE, TALENTS, condition_key
from earpiece.rules.spy_or_die.state import Enemy, Event, Gear, Spy, Turn
from earpiece.rules.state import TABLE, Json
from earpiece.rules.turn import Verbs

verbs = Verbs()


@verbs.add(any_time=True)
def add_spy(turn: Turn, *, spy: str | None = None, **sheet: Any) -> None:
    career, spent = CAREERS[sheet["career"]], sum(sheet["talents"].values())
    if spent != career.points:
        raise AgainstTheRules(f"The {sheet['career']} career has {career.points} talent points, not {spent}.")
    archetypes = [name.strip() for name in sheet.get("archetypes", ()) if name.strip()]
    if len(archetypes) > career.archetypes:
        most = f"{career.archetypes} archetype{'s' * (career.archetypes > 1)}"
        raise AgainstTheRules(f"The {sheet['career']} career has room for {most}.")
    talents = {talent: sheet["talents"][talent] for talent in TALENTS}
    sheet |= {"hp": career.hp, "talents": talents, "archetypes": archetypes}
    key, recruit = roster.enlist_spy(turn, Spy, spy, sheet)
    _check_gear(recruit)
    _arrive(turn, key)


@verbs.add(gm_only=True, any_time=True)
def add_enemy(turn: Turn, *, enemy: str | None = None, **sheet: Any) -> None:
    roster.enlist_enemies(turn, Enemy, enemy, sheet)


@verbs.add(gm_only=True, any_time=True)
def give_gear(turn: Turn, *, spy: str, **item: Any) -> None:
    carrier = turn.state.spy(spy)
    carrier.gear.append(Gear(**item))
    _check_gear(carrier)
    turn.tell(Event("gear", f"{carrier.name} now carries {carrier.gear[-1].name}.", spy=spy))


@verbs.add(any_time=True)
def drop_gear(turn: Turn, *, spy: str, gear: str) -> None:
    carrier = turn.state.spy(spy)
    item = carrier.item(gear)
    carrier.gear.remove(item)
    turn.tell(Event("gear", f"{carrier.name} no longer carries {item.name}.", spy=spy))


def override(turn: Turn, target: str, changes: Json) -> None:
    state, changes = turn.state, dict(changes)
    if "conditions" in changes:
        changes["conditions"] = list(dict.fromkeys(map(condition_key, changes["conditions"])))
    if target == TABLE:
        state.require_mission()
        overrides.assign(state, changes)
    elif target in state.spies:
        _override_spy(turn, target, changes)
    else:
        overrides.apply(state.enemies[target], changes, full_hp=state.enemies[target].max_hp)


def _override_spy(turn: Turn, key: str, changes: Json) -> None:
    state, spy = turn.state, turn.state.spies[key]
    was_active, heat_before = spy.active, spy.heat
    pool = changes.pop("adrenaline", None)
    if "engaged" in changes:
        scenes.set_engagement(state, key, changes.pop("engaged"))
    spy.talents |= changes.pop("talents", {}) | {talent: changes.pop(talent) for talent in TALENTS if talent in changes}
    overrides.apply(spy, changes, full_hp=spy.full_hp)
    _check_gear(spy)
    if not was_active:
        _arrive(turn, key)
    if pool is not None:
        if not (was_active or spy.active):
            raise AgainstTheRules(f"{spy.name} has no share of the Adrenaline while away or dead.")
        state.pool = pool
    if spy.active and heat_before < spy.heat == MAX_HEAT:
        heat.spread(turn)


def _arrive(turn: Turn, key: str) -> None:
    """A spy who turns up in mid-mission brings their share of Adrenaline, once."""
    state, spy = turn.state, turn.state.spies[key]
    if state.mode is None or not spy.active:
        return
    if state.mode == "solo" and len(state.active_spies()) > 1:
        state.mode = "team"
        turn.tell(Event("mode", "The lone wolf has company: team rules apply from here."))
    if not spy.shared:
        successor = state.mode == "solo" and not any(
            other.shared and not other.defeated for other in state.spies.values()
        )
        state.pool = SOLO_ADRENALINE if successor else state.pool + state.house_rules.pool_share
        spy.shared = True
        turn.tell(Event("pool", f"With {spy.name} on the mission, Adrenaline stands at {state.pool}.", spy=key))


def _check_gear(spy: Spy) -> None:
    if len(spy.gear) > MOST_GEAR:
        raise AgainstTheRules(f"A spy carries at most {MOST_GEAR} pieces of gear.")
    for item in spy.gear:
        item.name = item.name.strip()
    for item in spy.gear:
        if spy.item(item.name) is not item:
            raise AgainstTheRules(f"{spy.name} has two things called {item.name}. Give one another name.")
