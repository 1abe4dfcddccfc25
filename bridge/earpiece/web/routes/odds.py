"""The chances of a roll, worked out apart from any command's reply."""

import asyncio
from collections.abc import Sequence

from earpiece.rules.game import AnyGame, Chance
from earpiece.rules.refusals import Refusal
from earpiece.rules.state import AnyState, Command, Json
from earpiece.tables.commands import check_command
from earpiece.web.routing import Context, route


@route(
    "POST",
    "/api/tables/{table}/odds",
    who="players",
    body="odds.json#/$defs/question",
    reply="odds.json#/$defs/answer",
)
async def odds(context: Context) -> Json:
    """The exact chance of each outcome of some commands, before any spending. Nothing is played."""
    # A played state never changes, so a thread can read it while play goes on.
    game, state = context.table.game, context.table.state
    return {"odds": await asyncio.to_thread(lambda: [_price(game, state, each) for each in context.body["commands"]])}


@route("POST", "/api/tables/{table}/dice", who="players", body="odds.json#/$defs/roll")
async def dice(context: Context) -> Json:
    """`inputs` for the real dice or card that a command would call for."""
    game, state, command = context.table.game, context.table.state, context.body["command"]
    try:
        check_command(game, state, command)
        return {"inputs": game.real_dice(state, command)}
    except Refusal:
        return {"inputs": []}


def _price(game: AnyGame, state: AnyState, command: Command) -> Json | None:
    try:
        check_command(game, state, command)
        chances = game.odds(state, command)
    except Refusal:  # with no reason given, so that asking about a hidden enemy tells nothing
        return None
    return _shown(chances) if chances else None


def _shown(chances: Sequence[Chance]) -> Json:
    return {
        "good": float(sum(chance.probability for chance in chances if chance.good)),
        "chances": [{**chance._asdict(), "probability": float(chance.probability)} for chance in chances],
    }
