"""Whispers to the GM, and a whole mission from the same tables."""

import asyncio

from earpiece.rules.games import GAMES
from earpiece.rules.refusals import Malformed
from earpiece.rules.state import Json
from earpiece.web.routing import Context, route
from earpiece.whispers.surprise import surprise


@route("POST", "/api/missions/surprise", who="gm", body="whispers.json#/$defs/surprise")
async def surprise_me(context: Context) -> Json:
    """A three-scene `mission` from the game's tables. Nothing is kept."""
    if context.body["game"] not in GAMES:
        raise Malformed(f"game must be {' or '.join(GAMES)}.")
    return {"mission": await asyncio.to_thread(surprise, context.body["game"], context.body.get("seed"))}
