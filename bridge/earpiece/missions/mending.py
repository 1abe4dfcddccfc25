"""Making a model's mission valid by trimming and leaving out. Nothing is made up, and every change is listed."""

from functools import reduce
from operator import getitem
from typing import Any

from earpiece import schemas
from earpiece.missions.mistakes import Place, described, mistakes_in, schema_reference
from earpiece.rules.game import AnyGame
from earpiece.rules.refusals import Malformed
from earpiece.rules.state import Json

# Of one kind of enemy in one scene. A small model thinks nothing of ten guards with 100 HP each.
MOST_OF_A_KIND = 6
MOST_HP = 10


def mended(draft: Json, game: AnyGame) -> tuple[Json, list[str]]:
    mission, repairs = playable(draft, game)
    _cut_down_enemies(mission, repairs)
    return mission, repairs


def playable(draft: Json, game: AnyGame) -> tuple[Json, list[str]]:
    repairs: list[str] = []
    schema = schemas.schema(schema_reference(game))
    mission = _trimmed(draft, schema, (), repairs)
    _mend_spies(mission, game, repairs)
    while mistakes := dict(mistakes_in(mission, game)):
        # Deepest and last first, so that leaving one thing out does not move the next.
        deepest = max(map(len, mistakes))
        for place in [place for place in mistakes if len(place) == deepest][::-1]:
            if not place or (len(place) == 1 and place[0] in schema["required"]):
                raise Malformed(mistakes[place])
            del reduce(getitem, place[:-1], mission)[place[-1]]
            repairs.append(f"{mistakes[place]} It was left out.")
    return mission, repairs


def _cut_down_enemies(mission: Json, repairs: list[str]) -> None:
    for n, scene in enumerate(mission["scenes"]):
        for m, enemy in enumerate(scene.get("enemies", ())):
            count = min(enemy.get("count", 1), MOST_OF_A_KIND)
            most = {"count": count, "hp": MOST_HP // count}
            if cut := {name: limit for name, limit in most.items() if enemy.get(name, 1) > limit}:
                enemy.update(cut)
                repairs.append(f"{described(('scenes', n, 'enemies', m))} was cut down to a size that can be fought.")


def _trimmed(value: Any, schema: Json, place: Place, repairs: list[str]) -> Any:
    kept = value
    if isinstance(value, dict) and (known := schema.get("properties")):
        repairs += [f"{described((*place, name))} is no field. It was left out." for name in value if name not in known]
        return {name: _trimmed(value[name], known[name], (*place, name), repairs) for name in known if name in value}
    if isinstance(value, list):
        kept = value[: schema.get("maxItems")]
    elif isinstance(value, str):
        kept = value[: schema.get("maxLength")]
    elif type(value) is int:
        kept = max(schema.get("minimum", value), min(value, schema.get("maximum", value)))
    if kept != value:
        repairs.append(f"{described(place)} was brought within its limits.")
    if isinstance(kept, list):
        return [_trimmed(item, schema.get("items", {}), (*place, n), repairs) for n, item in enumerate(kept)]
    return kept


def _mend_spies(mission: Json, game: AnyGame, repairs: list[str]) -> None:
    spies = mission.get("spies")
    for number, spy in enumerate(spies if isinstance(spies, list) else ()):
        fits = schemas.validator(f"{schema_reference(game)}#/$defs/spy").is_valid(spy)
        if fits and (lawful := game.playbook.mend_spy(spy)) != spy:
            mission["spies"][number] = lawful
            repairs.append(f"{described(('spies', number))} was adjusted to fit the rules.")
