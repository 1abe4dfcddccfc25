"""The debriefs."""

from earpiece.missions.chronicle import mission_of, missions_in, recaps_of
from earpiece.missions.debrief import Transcript, markdown, sections_of
from earpiece.missions.recap import Recap
from earpiece.missions.telling import Stories
from earpiece.rules.state import Json
from earpiece.tables.table import Table
from earpiece.web.routing import Context, route

_WHICH = {"number": "The mission's place in the campaign, from 1. By default, the latest."}


@route("GET", "/api/tables/{table}/debriefs", who="players")
async def debriefs(context: Context) -> Json:
    """The debrief of every mission that the table has finished, oldest first, each with its `title`."""
    table = context.table
    missions, transcript, stories = missions_in(await recaps_of(table)), Transcript(table), Stories(table)
    finished = ((number, recap) for number, recap in enumerate(missions, 1) if recap.over)
    return {"debriefs": [{"number": number, **_told(table, recap, transcript, stories)} for number, recap in finished]}


@route("GET", "/api/tables/{table}/debrief", who="players", query=_WHICH)
async def debrief(context: Context) -> Json:
    """One mission's debrief, as `sections` of plain text and as `markdown`."""
    return await _shown(context)


@route("POST", "/api/tables/{table}/debrief", who="gm", query=_WHICH)
async def tell_debrief(context: Context) -> Json:
    """Have the model tell the debrief afresh."""
    await context.bridge.tellers.tell(context.table, context.number("number", 0))
    context.table.audience.tell({"type": "debrief"})
    return await _shown(context)


async def _shown(context: Context) -> Json:
    table, bridge = context.table, context.bridge
    recap = await mission_of(table, context.number("number", 0))
    latest = table.state.mission is not None and table.state.mission.opened == recap.opened
    return {
        **_told(table, recap, Transcript(table), Stories(table)),
        "title": _heading(recap),
        "telling": latest and table.id in bridge.tellers.at_work,
        "can_tell": bridge.model.chosen,
    }


def _told(table: Table, recap: Recap, transcript: Transcript, stories: Stories) -> Json:
    story = stories.of(recap)
    sections = sections_of(table, recap, transcript, story)
    return {
        "title": recap.title,
        "over": recap.over,
        "success": recap.success,
        "sections": sections,
        "markdown": markdown(_heading(recap), sections),
        "source": "llm" if story else "plain",
    }


def _heading(recap: Recap) -> str:
    return f"Debrief: {recap.title}"
