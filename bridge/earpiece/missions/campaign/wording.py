"""The campaign's own words, from prompts/campaign."""

import tomllib
from functools import cache
from typing import Any

from earpiece.assets import ASSETS
from earpiece.banter.slots import fill
from earpiece.missions.recap import Moment


@cache
def words(file: str) -> dict[str, Any]:
    return tomllib.loads((ASSETS / "prompts" / "campaign" / f"{file}.toml").read_text(encoding="utf-8"))


def retold(moment: Moment, way: int) -> str:
    """In one sentence or two. Another `way` gives other words, where there are any."""
    ways = words("moments").get(moment.kind, [moment.cue.happened])
    text = fill(
        ways[way % len(ways)], {"spy": moment.spy_name, "enemy": moment.foe.name if moment.foe else "the enemy"}
    )
    return f"{text.removesuffix('.')}, with thanks to {moment.invoked}." if moment.invoked else text
