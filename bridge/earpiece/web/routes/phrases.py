"""Playing by a spoken or typed phrase."""

from asyncio import to_thread
from collections.abc import Sequence
from typing import NamedTuple

from earpiece.rules.events import Event
from earpiece.rules.refusals import Refusal
from earpiece.rules.state import Json, Player
from earpiece.rules.view import View
from earpiece.rules.views import events_for
from earpiece.tables.entries import Entry
from earpiece.voice.listening.clips import clip_from
from earpiece.voice.phrases.guesses import is_better, likeliest, likeliest_mended, may_be_misheard
from earpiece.voice.phrases.lag import understand_since
from earpiece.voice.phrases.readings import Aim, Reading
from earpiece.voice.phrases.suggestions import suggest
from earpiece.voice.phrases.understanding import RETORT, Understanding, assents
from earpiece.voice.phrases.wording import examples, hotwords, label_of, overheard, questions
from earpiece.web.answers import Answerer, Said
from earpiece.web.routes import people
from earpiece.web.routes.questions import leftover_question, lost, plain_question
from earpiece.web.routes.whispers import oracle_question, whisper_request
from earpiece.web.routing import Context, route
from earpiece.web.throttle import Throttle

_SUGGESTIONS = Throttle(10, 10 / 60, "The model takes 10 phrases a minute from each player.")
_RECORDINGS = Throttle(30, 1, "Slow down: a player may send a recording a second.")
# Their own, or a speaker who paused often would have the whole recording refused.
_BEGINNINGS = Throttle(30, 2, "Slow down: a player may send two unfinished recordings a second.")

# Each of the first takes only words that are plainly its own. The others get what is left over.
_BEFORE_MOVES: Sequence[Answerer] = (lost, people.addressed, whisper_request, plain_question, oracle_question)
_AFTER_MOVES: Sequence[Answerer] = (leftover_question, people.left_over)


@route(
    "POST",
    "/api/tables/{table}/phrases",
    who="players",
    body="listening.json#/$defs/phrase",
    reply="listening.json#/$defs/heard",
)
async def phrase(context: Context) -> Json:
    """Act on a typed phrase or a recording, if it clearly asks for one of the speaker's actions."""
    key = context.table.id, context.player, context.body["id"]
    answer = await context.bridge.resends.once(key, lambda: _answer(context))
    return {**answer, "view": context.table.view(context.player)}


@route("POST", "/api/tables/{table}/phrases/suggestions", who="players", body="listening.json#/$defs/unclear")
async def suggestions(context: Context) -> Json:
    """The language model's readings of a phrase that matched nothing. They are never acted on."""
    context.pace(_SUGGESTIONS)
    view = context.table.view(context.player)
    readings = await suggest(context.bridge.model, context.body["text"], view, _aim(context))
    return {"readings": _shown(readings, view)}


@route("POST", "/api/tables/{table}/phrases/beginnings", who="players", body="listening.json#/$defs/beginning")
async def beginning(context: Context) -> Json:
    """A recording so far, sent at a pause so that transcribing starts before the key is let go. It plays nothing."""
    context.pace(_BEGINNINGS)
    words = await to_thread(hotwords, context.table.view(context.player), _aim(context))
    await context.bridge.listening.get_ahead(clip_from(context.body["audio"]), words)
    return {}


@route("GET", "/api/tables/{table}/phrases", who="players")
async def phrase_examples(context: Context) -> Json:
    """Some things that this speaker could say just now."""
    view = context.table.view(context.player)
    return {"examples": await to_thread(examples, view, Aim(), 5) + questions(view)}


class _Move(NamedTuple):
    """Words that nobody answered, as the matcher read them."""

    heard: str
    understanding: Understanding


async def _answer(context: Context) -> Json:
    table, typed = context.table, context.body.get("text", "").strip()
    context.body.setdefault("seq", table.log.seq)
    if entry := table.log.with_id(context.body["id"]):
        return _reply(typed, "acted", "That was done already.") | _played(entry, context.player)
    read = await (_listen(context) if "audio" in context.body else _read(context, typed))
    return await _act(context, *read) if isinstance(read, _Move) else read


async def _listen(context: Context) -> Json | _Move:
    """A quick hearing, and a careful one only if that leaves a doubt."""
    context.pace(_RECORDINGS)
    listening, player, aim = context.bridge.listening, context.player, _aim(context)
    clip, words = clip_from(context.body.pop("audio")), await to_thread(hotwords, context.table.view(player), aim)
    guesses = await listening.hear(clip, words, by_gm=context.by_gm)
    heard = await to_thread(likeliest, guesses, context.table.view(player), aim)
    first = await _read(context, heard.text)
    if not (guesses and isinstance(first, _Move)):
        return first
    if heard.disputed and first.understanding.verdict == "sure":
        first = _Move(heard.text, Understanding("choose", first.understanding.readings, "Did you mean this?"))
    elif not await to_thread(may_be_misheard, *first, context.table.view(player)):
        return first
    again = await listening.listen_again(clip, await to_thread(overheard, context.table.view(player), aim))
    second = await _read(context, await to_thread(likeliest_mended, again or guesses, context.table.view(player), aim))
    return first if isinstance(second, _Move) and not is_better(second.understanding, first.understanding) else second


async def _read(context: Context, heard: str) -> Json | _Move:
    table, player, aim = context.table, context.player, _aim(context)
    if context.body.get("offered") and assents(heard, table.view(player)):
        return _reply(heard, "agreed", "")
    said = Said(context.body["id"], heard, aim)
    if answered := await _ask(_BEFORE_MOVES, context, said):
        return answered
    understanding = await understand_since(context.body["seq"], table, player, heard, aim)
    if understanding.verdict not in ("sure", "choose") and (answered := await _ask(_AFTER_MOVES, context, said)):
        return answered
    return _Move(heard, understanding)


async def _act(context: Context, heard: str, understanding: Understanding) -> Json:
    view, aim = context.table.view(context.player), _aim(context)
    if understanding.verdict in ("choose", "guess"):
        vague = understanding.readings[0].proposed == {} and not context.bridge.model.obstacle
        offer = {"readings": _shown(understanding.readings, view), "may_suggest": vague}
        return _reply(heard, "choose", understanding.message) | offer
    if understanding.verdict != "sure":
        reply = _reply(heard, "nothing", understanding.message)
        if understanding.verdict == "unclear":
            reply |= {
                "examples": await to_thread(examples, view, aim, 3),
                "may_suggest": not context.bridge.model.obstacle,
            }
        return reply
    [reading] = understanding.readings
    try:
        return _reply(heard, "acted", label_of(reading, view)) | await _play(context, reading)
    except Refusal as refusal:
        return _reply(heard, "refused", str(refusal))


async def _ask(answerers: Sequence[Answerer], context: Context, said: Said) -> Json | None:
    for answerer in answerers:
        if answer := await answerer(context, said):
            return _reply(said.text, "answered", answer.message) | {"readings": answer.readings}
    return None


async def _play(context: Context, reading: Reading) -> Json:
    command = reading.command
    if command["type"] == RETORT:
        await context.bridge.banter[context.table].retort(
            context.player, command["enemy"], command["text"], command["spy"]
        )
        return {"command": command}
    return {"command": command} | _played(
        context.table.run(context.body["id"], command, context.player), context.player
    )


def _reply(heard: str, outcome: str, message: str) -> Json:
    return {"heard": heard, "outcome": outcome, "message": message, "readings": []}


def _played(entry: Entry[Event], player: Player) -> Json:
    return {"seq": entry.seq, "events": events_for(entry.events, player)}


def _aim(context: Context) -> Aim:
    return Aim(context.body.get("selected"), context.body.get("targets", ()))


def _shown(readings: Sequence[Reading], view: View) -> list[Json]:
    return [
        {
            "label": label_of(reading, view),
            "command": reading.command,
            "group": reading.action.group,
            "cost": reading.action.cost,
            "warning": reading.action.warning,
            "odds": reading.action.odds,
        }
        for reading in readings
    ]
