"""The debrief."""

from earpiece.missions import telling
from earpiece.missions.debrief import markdown, sections_of
from earpiece.missions.recap import recap_of
from earpiece.rules.mission.progress import script_of
from earpiece.rules.state import Json
from earpiece.tables.table import Table
from earpiece.web.bridge import Bridge
from earpiece.web.routing import Context, route


@route("GET", "/api/tables/{table}/debrief", who="players")
async def debrief(context: Context) -> Json:
    """The latest mission's debrief, as `sections` of plain text and as `markdown`."""
    return await _shown(context.bridge, context.table)


@route("POST", "/api/tables/{table}/debrief", who="gm")
async def tell_debrief(context: Context) -> Json:
    """Have the model tell the debrief afresh."""
    await context.bridge.tellers.tell(context.table)
    context.table.audience.tell({"type": "debrief"})
    return await _shown(context.bridge, context.table)


async def _shown(bridge: Bridge, table: Table) -> Json:
    recap = await recap_of(table)
    story = telling.story_of(table, recap)
    title, sections = f"Debrief: {script_of(recap.progress)['title']}", sections_of(table, recap, story)
    return {
        "title": title,
        "success": recap.progress.success,
        "sections": sections,
        "markdown": markdown(title, sections),
        "source": "llm" if story else "plain",
        "telling": table.id in bridge.tellers.at_work,
        "can_tell": bridge.model.chosen,
    }
