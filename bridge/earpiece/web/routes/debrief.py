"""The debrief. The model starts to tell it as the mission ends, and the plain one is there meanwhile."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from aiohttp import web

from earpiece.missions import telling
from earpiece.missions.debrief import markdown, sections_of
from earpiece.missions.recap import recap_of
from earpiece.rules.mission.progress import script_of
from earpiece.rules.refusals import Refusal
from earpiece.rules.state import Json
from earpiece.tables.table import Played, Table
from earpiece.web.bridge import BRIDGE
from earpiece.web.routes.llm import model_of
from earpiece.web.routing import Call, route

_TELLING = web.AppKey("telling", dict[str, asyncio.Task[None]])


async def lifespan(app: web.Application) -> AsyncIterator[None]:
    tasks = app[_TELLING] = {}

    def stop(table: Table) -> None:
        if task := tasks.pop(table.id, None):
            task.cancel()

    async def tell_if_able(table: Table) -> None:
        with suppress(Refusal):  # the model's faults reach the GM as notices
            await _tell(app, table)
        del tasks[table.id]
        table.audience.tell({"type": "debrief"})

    def watch(played: Played) -> None:
        was, now = (bool(state.mission and state.mission.over) for state in (played.before, played.after))
        if was != now:
            stop(played.table)
            if now and played.entry.role == "play" and model_of(app).chosen:
                tasks[played.table.id] = asyncio.create_task(tell_if_able(played.table))

    app[BRIDGE].hall.on_played.append(watch)
    app[BRIDGE].hall.on_deleted.append(stop)
    yield
    for task in tasks.values():
        task.cancel()


@route("GET", "/api/tables/{table}/debrief", who="players")
async def debrief(call: Call) -> Json:
    """The latest mission's debrief, as `sections` of plain text and as `markdown`."""
    return await _shown(call.request.app, call.table)


@route("POST", "/api/tables/{table}/debrief")
async def tell_debrief(call: Call) -> Json:
    """Have the model tell the debrief afresh."""
    await _tell(call.request.app, call.table)
    call.table.audience.tell({"type": "debrief"})
    return await _shown(call.request.app, call.table)


async def _shown(app: web.Application, table: Table) -> Json:
    recap = await recap_of(table)
    story = telling.story_of(table, recap)
    title, sections = f"Debrief: {script_of(recap.progress)['title']}", sections_of(table, recap, story)
    return {
        "title": title,
        "success": recap.progress.success,
        "sections": sections,
        "markdown": markdown(title, sections),
        "source": "llm" if story else "plain",
        "telling": table.id in app[_TELLING],
        "can_tell": model_of(app).chosen,
    }


async def _tell(app: web.Application, table: Table) -> None:
    bridge = app[BRIDGE]
    told = await telling.tell(model_of(app), table, bridge.folder / "prompts")
    telling.keep(bridge.hall.table(table.id), told)  # refuses if the table was deleted meanwhile
