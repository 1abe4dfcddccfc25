"""Every route, one module for each feature."""

from functools import cache

from earpiece.rules.state import Json
from earpiece.web.openapi import describe
from earpiece.web.routes import (
    banter,
    campaign,
    debrief,
    editor,
    listening,
    llm,
    missions,
    odds,
    pairing,
    people,
    phrases,
    questions,
    seats,
    speech,
    stream,
    tables,
    whispers,
)
from earpiece.web.routing import Context, Route, route

_MODULES = (
    pairing,
    tables,
    stream,
    seats,
    odds,
    phrases,
    people,
    questions,
    banter,
    missions,
    debrief,
    editor,
    campaign,
    whispers,
    llm,
    speech,
    listening,
)
_description = cache(lambda: describe(ROUTES))


@route("GET", "/api/openapi.json", who="anyone")
async def openapi(_: Context) -> Json:
    """This description."""
    return _description()


ROUTES: list[Route] = [
    openapi,
    *(each for module in _MODULES for each in vars(module).values() if isinstance(each, Route)),
]
