"""Making a scene easier or harder: each field marked `x-harder` is moved until the bots feel it."""

import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from statistics import fmean
from typing import Any, NamedTuple

from msgspec import Struct

from earpiece.missions.danger import Trial
from earpiece.missions.findings import mean
from earpiece.rules.refusals import AgainstTheRules
from earpiece.rules.state import Json

PROPOSALS = 3
SCOUTING, CHECKING = 24, 180  # the runs that pick a change, and those that it has had once others have checked it
_LOOKS = ((72, 2), (CHECKING, 1))  # after so many runs, a change must clear so many times the 95% margin
STEPS = (1, 2, 3, 5, 8, 13)
SECONDS = 2  # after which no further change is tried if one has served,
MOST_SECONDS = 15  # and if none has
_SLIGHT = 0.01
_FAR_SHORT = 0.4  # of the effect that is wanted
_FELT = 0.25  # a change moves the toll by this much of itself,
_LEAST_HARDER = 0.05  # and a harder scene costs at least this much more of the team's HP

Try = Callable[[Json, int], Awaitable[Trial]]  # a scene, and how many runs


class Change(Struct):
    who: str | None  # an enemy's name, or None for the scene itself
    field: str  # nothing: the enemy goes
    was: Any
    now: Any


class Proposal(Struct):
    changes: list[Change]
    scene: Json
    danger: Json


class _Lever(NamedTuple):
    field: str
    schema: Json
    of_enemies: bool


async def proposals(scene: Json, schema: Json, attempt: Try, *, harder: bool) -> list[Proposal]:
    found: list[Proposal] = []
    toll = fmean(run.toll for run in (await attempt(scene, _LOOKS[0][0])).runs)
    began = time.monotonic()  # now that the bots are awake
    wanted = min(max(toll * _FELT, _LEAST_HARDER), (1 - toll) / 2) if harder else -toll * _FELT
    if abs(toll - harder) < _SLIGHT:  # there is no further to go
        return []

    async def effects(changed: Json, runs: int) -> list[float]:
        """Of each run, as a share of what is wanted. Both scenes get the same dice, so much of the luck cancels out."""
        before, after = await attempt(scene, runs), await attempt(changed, runs)
        return [(new.toll - old.toll) / wanted for old, new in zip(before.runs[:runs], after.runs, strict=False)]

    async def scouted(changed: Json) -> float:
        return fmean(await effects(changed, SCOUTING))

    async def proven(changed: Json) -> Trial | None:
        """Without the runs that picked the change, unless the scene is too big to have had others."""
        for runs, margins in _LOOKS:
            seen = await effects(changed, runs)
            effect = mean(seen[SCOUTING:] or seen)
            if effect.value > margins * (effect.high - effect.value):
                return await attempt(changed, runs)
            if effect.value < _FAR_SHORT:
                break
        return None

    for lever in _levers(schema):
        flag = lever.schema.get("type") == "boolean"  # it has no larger step to wait for
        steps, skip = list(_pulled(scene, lever, harder=harder)), False
        with suppress(AgainstTheRules):
            for step, (changed, changes) in enumerate(steps):
                if len(found) == PROPOSALS or time.monotonic() - began > (SECONDS if found else MOST_SECONDS):
                    return found
                if step == 1 and lever.field and not harder and await scouted(steps[-1][0]) < 1:
                    break  # nor will any step between. A far harder scene is too slow to try ahead.
                if skip and step < len(steps) - 1:
                    skip = False
                    continue
                effect = 1 if flag else await scouted(changed)
                if effect >= 1 and (after := await proven(changed)):
                    found.append(Proposal(changes, changed, after.shown()))
                    break
                skip = bool(lever.field) and effect < _FAR_SHORT  # the next step is at most twice this one
    return found


def _levers(schema: Json) -> Iterator[_Lever]:
    fields = schema.get("properties", {})
    enemy = fields.get("enemies", {}).get("items", {}).get("properties", {})
    yield from (_Lever(name, field, False) for name, field in fields.items() if "x-harder" in field)
    yield from (_Lever(name, field, True) for name, field in enemy.items() if "x-harder" in field)
    yield _Lever("", {}, True)


def _pulled(scene: Json, lever: _Lever, *, harder: bool) -> Iterator[tuple[Json, list[Change]]]:
    """Ever larger changes. Each step falls on the enemy who has the most of that field."""
    scene, changes = deepcopy(scene), dict[int, Change]()
    holders: list[Json] = scene.get("enemies", []) if lever.of_enemies else [scene]
    if not lever.field:
        for place, enemy in reversed(list(enumerate(holders))) if len(holders) > 1 and not harder else ():
            rest = [*holders[:place], *holders[place + 1 :]]
            yield scene | {"enemies": rest}, [Change(enemy.get("name", ""), "", None, None)]
        return
    for step in range(1, STEPS[-1] + 1):
        rungs = [(rung, n) for n, holder in enumerate(holders) if (rung := _next_rung(holder, lever, harder))]
        if not rungs:
            if changes and step - 1 not in STEPS:
                yield scene, list(changes.values())
            return
        (_, was, now), n = max(rungs, key=lambda found: (found[0][0], bool(holders[found[1]].get("per_spy"))))
        who = holders[n].get("name", "") if lever.of_enemies else None
        changes[n] = Change(who, lever.field, changes[n].was if n in changes else was, now)
        holders[n][lever.field] = now
        if now is None:
            del holders[n][lever.field]
        if step in STEPS:
            yield deepcopy(scene), list(changes.values())


def _next_rung(holder: Json, lever: _Lever, harder: bool) -> tuple[int, Any, Any] | None:
    """How high the field stands, its value, and the next one. Text only goes, and a flag only goes back to normal."""
    schema, value = lever.schema, holder.get(lever.field, lever.schema.get("default"))
    ladder: Sequence[Any] = [option for option in schema.get("enum", ()) if option is not None]
    if not ladder and "maximum" in schema:
        ladder = range(schema.get("minimum", 0), schema["maximum"] + 1)
    if schema.get("type") == "boolean":
        return (0, value, harder) if bool(value) != harder == schema.get("default", False) else None
    if not ladder:
        return (0, value, None) if value and not harder else None
    if value not in ladder:
        return None
    height = ladder.index(value)
    onward = height + (1 if harder else -1)
    return (height, value, ladder[onward]) if 0 <= onward < len(ladder) else None
