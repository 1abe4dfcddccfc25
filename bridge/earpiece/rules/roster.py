"""Spies and enemies joining and leaving a table, in any game."""

import re
from itertools import count, islice
from typing import Any, TypeVar

from msgspec import convert, structs

from earpiece.rules.actions import Action
from earpiece.rules.events import Event
from earpiece.rules.refusals import AgainstTheRules, NotYours
from earpiece.rules.state import TABLE, AnyState, Character, Enemy, Json, Player, Spy, secrets_of
from earpiece.rules.turn import Turn, Verbs

MOST_SPIES = 100
MOST_ENEMIES = 500
_MOST_ISSUED = 1000
_NUMBER = re.compile(r"(?<=\S) \(?\d+\)?$")

verbs = Verbs()
_SpyT = TypeVar("_SpyT", bound=Spy)
_EnemyT = TypeVar("_EnemyT", bound=Enemy)


def enlist_spy(turn: Turn[Any], kind: type[_SpyT], key: str | None, sheet: Json) -> tuple[str, _SpyT]:
    if turn.player is not None and sheet.setdefault("owner", turn.player) != turn.player:
        raise NotYours("You can add a spy only for yourself.")
    _require_free_hands(turn)
    if len(turn.state.spies) >= MOST_SPIES:
        raise AgainstTheRules(f"A table seats at most {MOST_SPIES} spies. Remove one first.")
    spy = convert({**sheet, "name": sheet["name"].strip()}, kind)
    key = _free_id(turn, key, spy.name)
    turn.state.spies[key] = spy
    turn.tell(Event("spy_joins", f"{spy.name} joins the team.", spy=key))
    return key, spy


def enlist_enemies(turn: Turn[Any], kind: type[_EnemyT], key: str | None, sheet: Json) -> list[_EnemyT]:
    state, name, like, number = turn.state, sheet["name"].strip(), sheet.pop("like", ""), sheet.pop("count", 1)
    if len(state.enemies) + number > MOST_ENEMIES:
        raise AgainstTheRules(f"A table holds at most {MOST_ENEMIES} enemies. Remove one first.")
    if key is not None and number > 1:
        raise AgainstTheRules("Several enemies cannot share one id.")
    newcomers = []
    for called in turn.keep("names", _names_apart(state, name, number)):
        if returning := state.departed.pop(like, None) if like == key else None:
            enemy = structs.replace(returning, name=name, hidden=sheet.get("hidden", False))
        else:
            enemy = _new_enemy(state, kind, {**sheet, "name": called}, like)
        own = _free_id(turn, key, enemy.name)
        state.enemies[own] = enemy
        turn.tell(Event("enemy_appears", f"{enemy.name} appears.", enemy=own))
        newcomers.append(enemy)
    return newcomers


def _names_apart(state: AnyState, name: str, number: int) -> list[str]:
    """Namesakes are numbered. Hidden ones do not count, or a gap would give them away."""
    taken = {enemy.name for enemy in state.active_enemies().values()}
    if number == 1 and name not in taken:
        return [name]
    stem = name if number > 1 else _NUMBER.sub("", name)
    numbered = (f"{stem[:76]} {n}" for n in count(2 if stem in taken or number == 1 else 1))
    return list(islice((one for one in numbered if one not in taken), number))


def _new_enemy(state: AnyState, kind: type[_EnemyT], sheet: Json, like: str) -> _EnemyT:
    original = state.enemies.get(like) or state.departed.get(like)
    secrets = {name: getattr(original, name) for name in secrets_of(kind)} if original else {}
    full = sheet.get("hp", 1)
    hp = max(0, full - sheet.pop("wounds", 0))
    settled = {"hp": hp, "max_hp": full, "defeated": not hp}
    return convert({**state.dossiers.get(sheet.get("actor", ""), {}), **secrets, **sheet, **settled}, kind)


def character(state: AnyState, target: str) -> Character:
    """Anyone at the table, hidden or not: for the GM's commands only."""
    found: Character | None = state.spies.get(target) or state.enemies.get(target)
    if found is None:
        raise AgainstTheRules(f"There is nobody called {target}.")
    return found


def about(state: AnyState, target: str) -> dict[str, Any]:
    """The detail that names `target` in an event."""
    return {"spy" if target in state.spies else "enemy": target}


@verbs.add(any_time=True)
def claim(turn: Turn[Any], *, target: str) -> None:
    spy = turn.state.spy(target)
    if turn.player is None:
        raise AgainstTheRules("Only a player claims a spy. The GM gives one away on its sheet.")
    if spy.owner or spy.defeated:
        raise AgainstTheRules(f"{spy.name} is {'defeated' if spy.defeated else 'already taken'}.")
    _require_free_hands(turn)
    spy.owner = turn.player
    turn.tell(Event("claim", f"{spy.name} has a player.", spy=target))


def claims(state: AnyState, player: Player) -> list[Action]:
    if player is None or not state.needs_a_spy(player):
        return []
    free = {key: spy for key, spy in state.spies.items() if not (spy.owner or spy.defeated)}
    return [Action(f"Play {spy.name}", {"type": "claim", "target": key}, (), "setup") for key, spy in free.items()]


@verbs.add(gm_only=True, any_time=True)
def dossier(turn: Turn[Any], *, actor: str, set: Json) -> None:
    """Keep secrets for every enemy, present or to come, that is made from one Foundry actor."""
    turn.state.dossiers.setdefault(actor, {}).update(set)
    for key, enemy in turn.state.enemies.items():
        if enemy.actor == actor:
            turn.game.override(turn, key, set)
    turn.tell(Event("dossier", "A dossier is updated.", secret=True))


def _require_free_hands(turn: Turn[Any]) -> None:
    if not turn.state.needs_a_spy(turn.limited):
        raise NotYours("You already have a spy. Ask the GM for another.")


def _free_id(turn: Turn[Any], wanted: str | None, name: str) -> str:
    key = turn.keep("id", _new_id(turn.state, name)) if wanted is None else wanted
    if turn.again:
        turn.state.enemies.pop(key, None)  # one who had gone by now, the first time
    if _is_taken(turn.state, key):
        raise AgainstTheRules(f"The id {key} is already in use.")
    return key


def _is_taken(state: AnyState, key: str) -> bool:
    return key == TABLE or key in state.spies or key in state.enemies


def _new_id(state: AnyState, name: str) -> str:
    # Never a namesake's old id: corrections, lines and tokens all know a character by it.
    stem = re.sub(r"\W+", "-", name.lower()).strip("-")[:80] or "someone"
    keys = ((n, f"{stem}-{n}" if n > 1 else stem) for n in count(state.issued.get(stem, 0) + 1))
    number, key = next((n, key) for n, key in keys if not (_is_taken(state, key) or key in state.issued))
    state.issued |= {key: 1, stem: number}
    if len(state.issued) > _MOST_ISSUED:
        state.issued = dict(list(state.issued.items())[_MOST_ISSUED // 2 :])
    return key
