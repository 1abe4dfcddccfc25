"""Putting the routes together."""

from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from aiohttp import web

from earpiece.assets import ASSETS
from earpiece.tables.hall import Hall
from earpiece.web import routes
from earpiece.web.bridge import BRIDGE, Bridge
from earpiece.web.door import add_headers, door
from earpiece.web.routing import MOST_BYTES, ROUTES

FEATURES = [import_module(f"{routes.__name__}.{found.name}") for found in iter_modules(routes.__path__)]


def make_app(folder: Path, hall: Hall, token: str) -> web.Application:
    app = web.Application(middlewares=[door], client_max_size=MOST_BYTES)
    app[BRIDGE] = Bridge(folder, hall, token, set(hall.store.setting("origins", [])))
    app.on_response_prepare.append(add_headers)
    app.on_shutdown.append(_dismiss_listeners)
    app.cleanup_ctx.extend(feature.lifespan for feature in FEATURES if hasattr(feature, "lifespan"))
    for route in ROUTES:
        app.router.add_route(route.method, route.path, route.answer)
    app.router.add_get("/", _browser_table)
    for pages in ("browser-table", "foundry-module"):
        app.router.add_static(f"/{pages}", ASSETS / pages)
    return app


async def _browser_table(_: web.Request) -> web.FileResponse:
    return web.FileResponse(ASSETS / "browser-table" / "index.html")


async def _dismiss_listeners(app: web.Application) -> None:
    app[BRIDGE].hall.dismiss()
