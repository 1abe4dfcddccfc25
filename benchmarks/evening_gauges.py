"""The real bridge, with one more route for what cannot be counted from outside."""

import asyncio
import sys

from earpiece import cli
from earpiece.rules.state import Json
from earpiece.web.routes import ROUTES
from earpiece.web.routing import Context, route


@route("GET", "/api/gauges", who="gm")
async def gauges(_: Context) -> Json:
    return {"tasks": len(asyncio.all_tasks()), "blocks": sys.getallocatedblocks()}


if __name__ == "__main__":
    ROUTES.append(gauges)
    cli.main()
