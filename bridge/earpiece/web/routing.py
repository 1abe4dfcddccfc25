"""Declaring a route once, for the router, for who may call it, for validation and for the OpenAPI description."""

import asyncio
import hmac
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec
from aiohttp import web
from msgspec import Struct

from earpiece import schemas
from earpiece.rules.refusals import Malformed, NoToken
from earpiece.rules.state import Json, Player
from earpiece.tables.table import Table
from earpiece.web.bridge import BRIDGE, Bridge
from earpiece.web.principal import Principal, Who, tokens_of
from earpiece.web.seating.guests import GUESTS
from earpiece.web.seating.sharing import SHARED
from earpiece.web.throttle import Throttle

MOST_BYTES = 1024 * 1024
_UPLOAD_SECONDS = 60


@dataclass(slots=True)
class Context:
    """A request that has been let in."""

    request: web.Request
    bridge: Bridge
    principal: Principal
    body: Json

    @property
    def player(self) -> Player:
        return self.principal.player

    @property
    def by_gm(self) -> bool:
        return self.principal.role == "gm"

    @property
    def table(self) -> Table:
        return self.bridge.lobby.table(self.request.match_info["table"])

    def pace(self, throttle: Throttle) -> None:
        """For what costs the GM money or disk. Only a guest is held to it."""
        if self.principal.table:
            throttle.admit(self.principal.table, self.principal.name)

    def at_most(self, wanted: int, for_a_guest: int) -> int:
        return min(wanted, for_a_guest) if self.principal.table else wanted

    def number(self, name: str, default: int, most: int = 2**53) -> int:
        """A whole number from the query."""
        text = self.request.query.get(name, str(default))
        if not (text.isdecimal() and len(text) < 20 and int(text) <= most):
            raise Malformed(f"{name} must be a whole number from 0 to {most}.")
        return int(text)


Handler = Callable[[Context], Awaitable[Json | Struct | web.StreamResponse]]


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
        bridge = request.app[BRIDGE]
        holder, body = self._admit(request), {}  # before their body is read
        if holder.table:
            bridge.throttle.admit(holder.table, f"{holder.role}\t{holder.name}")
        if self.body:
            with request.app[GUESTS].uploading(holder):
                body = await _read(request)
            holder = self._admit(request)  # their seat may have gone meanwhile
        principal = holder.relaying([*request.query.getall("as", ()), *([body.pop("as")] if "as" in body else ())])
        principal.require(self.who)
        if principal.role == "player" and not holder.table:
            bridge.throttle.admit(request.match_info.get("table", ""), principal.name)
        if self.body:
            schemas.check(body, self.body, "The request")
        reply = await self.handler(Context(request, bridge, principal, body))
        return reply if isinstance(reply, web.StreamResponse) else json_response(reply, self.status)

    def _admit(self, request: web.Request) -> Principal:
        holder = _holder_of(request)
        holder.require(self.who)
        if self.who != "anyone":
            holder.confine(request.method, request.match_info.get("table"))
        return holder


def route(
    method: str,
    path: str,
    *,
    who: Who,
    body: str | None = None,
    reply: str | None = None,
    status: int = 200,
    query: Mapping[str, str] | None = None,
) -> Callable[[Handler], Route]:
    """`body` and `reply` are schema references, `query` describes parameters, and the docstring is the summary."""
    return lambda handler: Route(method, path, handler, who, body, reply, status, query or {})


def json_response(value: Any, status: int = 200) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), status=status, content_type="application/json")


def _holder_of(request: web.Request) -> Principal:
    """Whom the request's token belongs to. What counts is which listener it came to, never where it came from."""
    app, tokens = request.app, tokens_of(request)
    if not app[SHARED] and any(hmac.compare_digest(token, app[BRIDGE].token.encode()) for token in tokens):
        return Principal("gm")
    if guest := next(filter(None, map(app[GUESTS].holder, tokens)), None):
        return guest
    if app[SHARED]:
        raise NoToken("This link does not work. Ask the GM for a new one.")
    return Principal("visitor")


async def _read(request: web.Request) -> Json:
    if (request.content_length or 0) > MOST_BYTES:
        raise web.HTTPRequestEntityTooLarge(MOST_BYTES, request.content_length or 0)  # without reading it first
    try:
        async with asyncio.timeout(_UPLOAD_SECONDS):
            body = msgspec.json.decode(await request.read())
    except TimeoutError as error:
        raise Malformed(f"The request did not arrive within {_UPLOAD_SECONDS} seconds.") from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Malformed(f"The request is not valid JSON: {error}.") from error
    if not isinstance(body, dict):
        raise Malformed("The request must be a set of named fields.")
    return body
