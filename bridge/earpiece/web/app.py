"""The web applications: the GM's on loopback, and the shared one for guests. Both have the same door and routes."""

import re

from aiohttp import web
from aiohttp.typedefs import Handler

from earpiece.assets import ASSETS
from earpiece.web.bridge import BRIDGE, Bridge
from earpiece.web.door import add_headers, door
from earpiece.web.routes import ROUTES
from earpiece.web.routing import MOST_BYTES
from earpiece.web.seating.guests import GUESTS, Guests
from earpiece.web.seating.sharing import SHARED, SHARING, Sharing


def make_app(bridge: Bridge) -> web.Application:
    guests = Guests(bridge.lobby, bridge.token)
    sharing: Sharing = Sharing(bridge.lobby, lambda: _app(bridge, guests, sharing, shared=True))
    app = _app(bridge, guests, sharing, shared=False)
    app.cleanup_ctx.extend([bridge.running, sharing.running])
    return app


def _app(bridge: Bridge, guests: Guests, sharing: Sharing, *, shared: bool) -> web.Application:
    app = web.Application(middlewares=[door], client_max_size=MOST_BYTES)
    app[BRIDGE], app[GUESTS], app[SHARING], app[SHARED] = bridge, guests, sharing, shared
    app.on_response_prepare.append(add_headers)
    app.on_shutdown.append(_dismiss_listeners)
    for route in ROUTES:
        # By default a part of a path cannot hold braces, and a player's name may.
        app.router.add_route(route.method, re.sub(r"{(\w+)}", r"{\1:[^/]+}", route.path), route.answer)
    # The guests' page never asks for the GM's token, so that it cannot be sent to the shared listener.
    app.router.add_get("/", _page("guest.html" if shared else "index.html"))
    for path in ("/join", "/screen"):
        app.router.add_get(path, _page("guest.html"))
    if shared:
        app.router.add_get(r"/browser-table/{page:(?i:.*\.htm.*)}", _page("guest.html"))
    for pages in ("browser-table", "foundry-module"):
        app.router.add_static(f"/{pages}", ASSETS / pages)
    return app


def _page(name: str) -> Handler:
    async def serve(_: web.Request) -> web.FileResponse:
        return web.FileResponse(ASSETS / "browser-table" / name)

    return serve


async def _dismiss_listeners(app: web.Application) -> None:
    if app[SHARED]:
        app[GUESTS].hang_up_shared()
    else:
        app[BRIDGE].lobby.dismiss()
