"""The campaign: every mission, each spy's record, and the enemies who got away."""

from earpiece.missions.campaign.fugitives import at_large, summons
from earpiece.missions.campaign.records import MOST_AT_LARGE, Campaign, campaign_of, wanted
from earpiece.missions.campaign.storyteller import story_so_far
from earpiece.missions.chronicle import recaps_of
from earpiece.rules.state import Json
from earpiece.web.routing import Context, route


@route("GET", "/api/tables/{table}/campaign", who="players")
async def campaign(context: Context) -> Campaign:
    """The table's missions, each spy's record and the enemies at large. It is the same for the GM and a player."""
    table = context.table
    return campaign_of(table, await recaps_of(table))


@route("GET", "/api/tables/{table}/campaign/previously", who="players")
async def previously(context: Context) -> Json:
    """The `text` that a new game session would open with."""
    table = context.table
    return {"text": story_so_far(table, await recaps_of(table))}


@route("GET", "/api/tables/{table}/campaign/at-large", who="gm")
async def enemies_at_large(context: Context) -> Json:
    """The `enemies` who got away, the latest first, each with the `command` that brings it back."""
    table = context.table
    loose = at_large(await recaps_of(table), table.state)[:MOST_AT_LARGE]
    return {"enemies": [{"enemy": wanted(career), "command": summons(table.game, career.foe)} for career in loose]}
