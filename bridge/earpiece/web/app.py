"""The web application: the door, the routes and the pages."""

from aiohttp import web

from earpiece.assets import ASSETS
from earpiece.web import routes
from earpiece.web.bridge import BRIDGE, Bridge
from earpiece.web.door import add_headers, door
from earpiece.web.routes import ROUTES
from earpiece.web.routing import MOST_BYTES


def make_app(bridge: Bridge) -> web.Application:
    app = web.Application(middlewares=[door], client_max_size=MOST_BYTES)
    app[BRIDGE] = bridge
    for module, key, feature in (
        ("llm", "_MODEL", bridge.model),
        ("speech", "_SPEECH", bridge.speech),
        ("listening", "EARS", bridge.listening),
        ("banter", "BOOTHS", bridge.banter),
        ("missions", "_DANGER", bridge.danger),
        ("debrief", "_TELLING", bridge.tellers.at_work),
    ):
        app[getattr(getattr(routes, module), key, web.AppKey(key))] = feature
    app.on_response_prepare.append(add_headers)
    app.on_shutdown.append(_dismiss_listeners)
    app.cleanup_ctx.append(bridge.running)
    for route in ROUTES:
        app.router.add_route(route.method, route.path, route.answer)
    app.router.add_get("/", _browser_table)
    for pages in ("browser-table", "foundry-module"):
        app.router.add_static(f"/{pages}", ASSETS / pages)
    return app


async def _browser_table(_: web.Request) -> web.FileResponse:
    return web.FileResponse(ASSETS / "browser-table" / "index.html")


async def _dismiss_listeners(app: web.Application) -> None:
    app[BRIDGE].lobby.dismiss()
