"""Questions about the rules and the table, by their own route and from the command box."""

from asyncio import to_thread
from functools import partial

from earpiece.people.addressing import is_about_the_room
from earpiece.questions.answers import MOST_ASKED, Reply, answer, prepare
from earpiece.questions.bearings import bearings
from earpiece.questions.primer import Primer, primer_of
from earpiece.questions.second_opinion import second_opinion
from earpiece.questions.sorting import Claim, claim, sounds_asked
from earpiece.rules.refusals import TooFast
from earpiece.web.answers import Answer, Said
from earpiece.web.routing import Context, route
from earpiece.web.throttle import Throttle

_MODEL_PACE = Throttle(10, 10 / 60, "The model was not asked: it takes 10 questions a minute from each person.")


@route(
    "POST",
    "/api/tables/{table}/questions",
    who="players",
    body="questions.json#/$defs/question",
    reply="questions.json#/$defs/answer",
)
async def question(context: Context) -> Reply:
    """Answer a question about the rules or the table. It changes no game."""
    await _ready(context)
    text = context.body["text"]
    return await _or_model(context, text, answer(text, context.table, context.player))


@route("GET", "/api/tables/{table}/primer", who="players")
async def primer(context: Context) -> Primer:
    """The rules as this table plays them: `passages` with the `terms` that each explains, and the `primer`'s titles."""
    await _ready(context)  # every page asks for this as it opens, so the first question is as quick as the rest
    return primer_of(context.table.view(context.player))


async def lost(context: Context, said: Said) -> Answer | None:
    """For the command box, first of all: these words are never meant for a person in the scene."""
    found = bearings(said.text, context.table, context.player)
    return Answer(found) if found else None


async def plain_question(context: Context, said: Said) -> Answer | None:
    """For the command box, before moves."""
    return await _from_box(context, said, "plainly")


async def leftover_question(context: Context, said: Said) -> Answer | None:
    """For the command box, once the words have turned out to be no move."""
    return await _from_box(context, said, "if_no_move")


async def _from_box(context: Context, said: Said, wanted: Claim) -> Answer | None:
    if len(said.text) > MOST_ASKED or not sounds_asked(said.text, context.table.view(context.player)):
        return None
    if is_about_the_room(said.text) and "rule" not in said.text.lower():
        return None
    await _ready(context)
    reply = answer(said.text, context.table, context.player, said.aim.selected)
    if claim(said.text, context.table.view(context.player), reply) != wanted:
        return None
    reply = await _or_model(context, said.text, reply)
    return Answer(f"The model's reading, not a rule: {reply.answer}" if reply.source == "llm" else reply.answer)


async def _or_model(context: Context, text: str, reply: Reply) -> Reply:
    if reply.source != "none":
        return reply
    admit = partial(_MODEL_PACE.admit, context.table.id, context.principal.name)
    try:
        return await second_opinion(context.bridge.model, text, context.table, admit) or reply
    except TooFast as refusal:
        return Reply(f"{reply.answer} {refusal}", "none")


async def _ready(context: Context) -> None:
    await to_thread(prepare, context.table.game.name)
