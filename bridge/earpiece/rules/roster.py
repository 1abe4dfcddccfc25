"""Spies and enemies joining and leaving a table, in any game."""

import re
from itertools import count
from typing import Any, TypeVar

from msgspec import convert

from earpiece.rules.refusals import AgainstTheRules, NotYours
from earpiece.rules.state import TABLE, AnyState, Character, Enemy, Json, Spy
from earpiece.rules.turn import Turn, Verbs

MOST_SPIES = 100
MOST_ENEMIES = 500

verbs = Verbs()
_SpyT = TypeVar("_SpyT", bound=Spy)
_EnemyT = TypeVar("_EnemyT", bound=Enemy)


def enlist_spy(turn: Turn[Any], kind: type[_SpyT], key: str | None, sheet: Json) -> tuple[str, _SpyT]:
    if turn.player is not None and sheet.setdefault("owner", turn.player) != turn.player:
        raise NotYours("You can add a spy only for yourself.")
    if len(turn.state.spies) >= MOST_SPIES:
        raise AgainstTheRules(f"A table seats at most {MOST_SPIES} spies. Remove one first.")
    spy = convert({**sheet, "name": sheet["name"].strip()}, kind)
    key = _free_id(turn.state, key, spy.name)
    turn.state.spies[key] = spy
    turn.tell("spy_joins", f"{spy.name} joins the team.", spy=key)
    return key, spy


def enlist_enemy(turn: Turn[Any], kind: type[_EnemyT], key: str | None, sheet: Json) -> tuple[str, _EnemyT]:
    if len(turn.state.enemies) >= MOST_ENEMIES:
        raise AgainstTheRules(f"A table holds at most {MOST_ENEMIES} enemies. Remove one first.")
    dossier = turn.state.dossiers.get(sheet.get("actor"), {})
    hp = sheet.get("hp", 1)
    enemy = convert({**dossier, **sheet, "name": sheet["name"].strip(), "hp": hp, "max_hp": hp}, kind)
    key = _free_id(turn.state, key, enemy.name)
    turn.state.enemies[key] = enemy
    turn.tell("enemy_appears", f"{enemy.name} appears.", enemy=key)
    return key, enemy


def character(state: AnyState, target: str) -> Character:
    """Anyone at the table, hidden or not: for the GM's commands only."""
    found: Character | None = state.spies.get(target) or state.enemies.get(target)
    if found is None:
        raise AgainstTheRules(f"There is nobody called {target}.")
    return found


def about(state: AnyState, target: str) -> dict[str, Any]:
    """The detail that names `target` in an event."""
    return {"spy" if target in state.spies else "enemy": target}


@verbs.add(gm_only=True, any_time=True)
def remove(turn: Turn[Any], *, target: str) -> None:
    leaving = character(turn.state, target)
    turn.tell("leaves", f"{leaving.name} leaves the table.", **about(turn.state, target))
    (turn.state.spies if target in turn.state.spies else turn.state.enemies).pop(target)


@verbs.add(gm_only=True, any_time=True)
def dossier(turn: Turn[Any], *, actor: str, set: Json) -> None:
    """Keep secrets for every enemy, present or to come, that is made from one Foundry actor."""
    turn.state.dossiers.setdefault(actor, {}).update(set)
    for key, enemy in turn.state.enemies.items():
        if enemy.actor == actor:
            turn.game.override(turn, key, set)
    turn.tell("dossier", "A dossier is updated.", secret=True)


def _free_id(state: AnyState, wanted: str | None, name: str) -> str:
    def taken(key: str) -> bool:
        return key == TABLE or key in state.spies or key in state.enemies

    if wanted is None:
        stem = re.sub(r"\W+", "-", name.lower()).strip("-")[:80] or "someone"
        return next(key for key in (f"{stem}-{n}" if n > 1 else stem for n in count(1)) if not taken(key))
    if taken(wanted):
        raise AgainstTheRules(f"The id {wanted} is already in use.")
    return wanted
