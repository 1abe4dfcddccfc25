"""Playing by a spoken or typed phrase."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Sequence

from aiohttp import web

from earpiece.rules.refusals import Refusal
from earpiece.rules.state import Json, Player
from earpiece.rules.views import events_for
from earpiece.tables.entries import Entry
from earpiece.voice.listening.clips import clip_from
from earpiece.voice.phrases.guesses import likeliest
from earpiece.voice.phrases.lag import understand_since
from earpiece.voice.phrases.readings import Aim, Reading
from earpiece.voice.phrases.suggestions import suggest
from earpiece.voice.phrases.understanding import RETORT
from earpiece.voice.phrases.wording import examples, hotwords, label_of
from earpiece.web.routes.banter import BOOTHS
from earpiece.web.routes.listening import EARS
from earpiece.web.routes.llm import model_of
from earpiece.web.routing import Call, route

# Answers to recent phrases, so that a resend neither transcribes nor talks back twice.
_ANSWERS: web.AppKey[OrderedDict[tuple[str, Player, str], asyncio.Future[Json]]] = web.AppKey("answers")
_KEPT = 256


async def lifespan(app: web.Application) -> AsyncIterator[None]:
    app[_ANSWERS] = OrderedDict()
    yield


@route(
    "POST",
    "/api/tables/{table}/phrases",
    who="players",
    body="listening.json#/$defs/phrase",
    reply="listening.json#/$defs/heard",
)
async def phrase(call: Call) -> Json:
    """Act on a typed phrase or a recording, if it clearly asks for one of the speaker's actions."""
    answers, key = call.request.app[_ANSWERS], (call.table.id, call.player, call.body["id"])
    if key in answers:
        answer = await asyncio.shield(answers[key])
    else:
        answers[key] = asyncio.ensure_future(_answer(call))
        if len(answers) > _KEPT:
            answers.popitem(last=False)
        try:
            answer = await asyncio.shield(answers[key])
        except Refusal:
            answers.pop(key, None)  # its traceback holds the recording
            raise
    return {**answer, "view": call.table.view(call.player)}


@route("POST", "/api/tables/{table}/phrases/suggestions", who="players", body="listening.json#/$defs/unclear")
async def suggestions(call: Call) -> Json:
    """The language model's readings of a phrase that matched nothing. They are never acted on."""
    view = call.table.view(call.player)
    readings = await suggest(model_of(call.request.app), call.body["text"], view, _aim(call))
    return {"readings": _shown(readings, view)}


@route("GET", "/api/tables/{table}/phrases", who="players")
async def phrase_examples(call: Call) -> Json:
    """Some things that this speaker could say just now."""
    return {"examples": examples(call.table.view(call.player), Aim())}


async def _answer(call: Call) -> Json:
    table, player, aim = call.table, call.player, _aim(call)
    seq, heard = call.body.get("seq", table.log.seq), call.body.get("text", "").strip()
    if entry := table.log.with_id(call.body["id"]):
        return _reply(heard, "acted", "That was done already.") | _played(entry, player)
    if "audio" in call.body:
        clip, words = clip_from(call.body.pop("audio")), hotwords(table.view(player), aim)
        guesses = await call.request.app[EARS].hear(clip, words, by_gm=player is None)
        table = call.table  # it may have been deleted meanwhile
        heard = likeliest(guesses, table.view(player), aim)
    understanding, view = understand_since(seq, table, player, heard, aim), table.view(player)
    if understanding.verdict == "choose":
        return _reply(heard, "choose", understanding.message) | {"readings": _shown(understanding.readings, view)}
    if understanding.verdict != "sure":
        reply = _reply(heard, "nothing", understanding.message)
        if understanding.verdict == "unclear":
            reply |= {"examples": examples(view, aim, 3), "may_suggest": not model_of(call.request.app).obstacle}
        return reply
    [reading] = understanding.readings
    try:
        return _reply(heard, "acted", label_of(reading, view)) | await _play(call, reading)
    except Refusal as refusal:
        return _reply(heard, "refused", str(refusal))


async def _play(call: Call, reading: Reading) -> Json:
    command = reading.command
    if command["type"] == RETORT:
        await call.request.app[BOOTHS][call.table].retort(
            call.player, command["enemy"], command["text"], command["spy"]
        )
        return {"command": command}
    return {"command": command} | _played(call.table.run(call.body["id"], command, call.player), call.player)


def _reply(heard: str, outcome: str, message: str) -> Json:
    return {"heard": heard, "outcome": outcome, "message": message, "readings": []}


def _played(entry: Entry, player: Player) -> Json:
    return {"seq": entry.seq, "events": events_for(entry.events, player)}


def _aim(call: Call) -> Aim:
    return Aim(call.body.get("selected"), call.body.get("targets", ()))


def _shown(readings: Sequence[Reading], view: Json) -> list[Json]:
    return [
        {
            "label": label_of(reading, view),
            "command": reading.command,
            "group": reading.action.group,
            "cost": reading.action.cost,
            "warning": reading.action.warning,
        }
        for reading in readings
    ]
