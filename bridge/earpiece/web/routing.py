"""Declaring a route once, for the router, for validation and for the OpenAPI description."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import msgspec
from aiohttp import web

from earpiece import schemas
from earpiece.rules.refusals import Malformed, NotYours
from earpiece.rules.state import Json, Player
from earpiece.tables.table import Table
from earpiece.web.bridge import BRIDGE, Bridge

MOST_BYTES = 1024 * 1024

Who = Literal["gm", "players", "anyone"]  # "anyone" needs no token


@dataclass(slots=True)
class Call:
    request: web.Request
    bridge: Bridge
    player: Player
    body: Json

    @property
    def table(self) -> Table:
        return self.bridge.hall.table(self.request.match_info["table"])

    def number(self, name: str, default: int, most: int = 2**53) -> int:
        """A whole number from the query."""
        text = self.request.query.get(name, str(default))
        if not (text.isdecimal() and len(text) < 20 and int(text) <= most):
            raise Malformed(f"{name} must be a whole number from 0 to {most}.")
        return int(text)


Handler = Callable[[Call], Awaitable[Json | web.StreamResponse]]


@dataclass(frozen=True, slots=True)
class Route:
    method: str
    path: str
    handler: Handler
    who: Who
    body: str | None
    reply: str | None
    status: int
    query: Mapping[str, str]

    async def answer(self, request: web.Request) -> web.StreamResponse:
        body = await _read(request) if self.body else {}
        call = Call(request, request.app[BRIDGE], _player(request, body), body)
        if call.player is not None:
            if self.who == "gm":
                raise NotYours("Only the GM can do that.")
            call.bridge.throttle.admit(request.match_info.get("table", ""), call.player)
        if self.body:
            schemas.check(body, self.body, "The request")
        reply = await self.handler(call)
        return reply if isinstance(reply, web.StreamResponse) else json_response(reply, self.status)


ROUTES: list[Route] = []


def route(
    method: str,
    path: str,
    *,
    who: Who = "gm",
    body: str | None = None,
    reply: str | None = None,
    status: int = 200,
    query: Mapping[str, str] | None = None,
) -> Callable[[Handler], Handler]:
    """`body` and `reply` are schema references, `query` describes parameters, and the docstring is the summary."""

    def register(handler: Handler) -> Handler:
        ROUTES.append(Route(method, path, handler, who, body, reply, status, query or {}))
        return handler

    return register


def json_response(value: Any, status: int = 200) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), status=status, content_type="application/json")


async def _read(request: web.Request) -> Json:
    if (request.content_length or 0) > MOST_BYTES:
        raise web.HTTPRequestEntityTooLarge(MOST_BYTES, request.content_length or 0)  # without reading it first
    try:
        body = msgspec.json.decode(await request.read())
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Malformed(f"The request is not valid JSON: {error}.") from error
    if not isinstance(body, dict):
        raise Malformed("The request must be a set of named fields.")
    return body


def _player(request: web.Request, body: Json) -> Player:
    """A relay names the player in the query, and the player cannot contradict it in the body."""
    named = [*request.query.getall("as", ()), *([body.pop("as")] if "as" in body else ())]
    if not all(isinstance(name, str) and 0 < len(name) <= 128 and name.isprintable() for name in named):
        raise Malformed("as must name a player, in 1 to 128 characters.")
    if len(set(named)) > 1:
        raise NotYours("A player cannot act as another.")
    return named[0] if named else None
