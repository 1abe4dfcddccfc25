"""Which hosts and sites are let in, and how a refusal looks on the way out."""

import asyncio
import sqlite3

import structlog
from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from earpiece.rules.refusals import Malformed, NotYours, Refusal
from earpiece.web.bridge import BRIDGE
from earpiece.web.routing import json_response
from earpiece.web.seating.sharing import SHARED, SHARING

READING_SECONDS = 60
_LOOPBACK = frozenset({"127.0.0.1", "localhost", "[::1]"})
_PAIRING = "/api/pair"
_SIGNS_OF_A_PROXY = (hdrs.FORWARDED, hdrs.X_FORWARDED_FOR, hdrs.X_FORWARDED_HOST, "X-Real-IP")
_HTTP_FAULTS = {
    404: ("not_found", "There is nothing at this address."),
    405: ("wrong_method", "This address does not take that method."),
    413: ("too_large", "A request may be at most 1 MiB."),
}
_PAGE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; media-src 'self' blob: data:; frame-ancestors 'none'; "
        "base-uri 'none'; form-action 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
_PREFLIGHT_HEADERS = {
    "Access-Control-Allow-Methods": "GET, POST, PUT, PATCH, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Allow-Private-Network": "true",
    "Access-Control-Max-Age": "7200",
}

log = structlog.get_logger()


class Stranger(NotYours):
    code = "stranger"


@web.middleware
async def door(request: web.Request, handler: Handler) -> web.StreamResponse:
    response = await _let_in(request, handler)
    _hang_up_unless_read(request)
    return response


def _hang_up_unless_read(request: web.Request) -> None:
    """aiohttp sends the reply in the request's own task, and would wait for ever on a phone that is asleep."""
    sending, line = asyncio.current_task(), request.transport
    if not (sending and line):
        return
    deadline = sending.get_loop().call_later(READING_SECONDS, sending.cancel)

    def finish(task: asyncio.Task[object]) -> None:
        deadline.cancel()
        if task.cancelled():
            line.abort()

    sending.add_done_callback(finish)


async def _let_in(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        _check_host(request)
        if hdrs.ORIGIN in request.headers:
            if not _welcome(request):
                cure = "" if request.app[SHARED] else " Paste the pairing code into its settings."
                raise Stranger(f"This site is not paired with the bridge.{cure}")
            if request.method == hdrs.METH_OPTIONS:
                return web.Response(status=204, headers=_PREFLIGHT_HEADERS)
        return await handler(request)
    except Refusal as refusal:
        return _refuse(refusal.status, refusal.code, str(refusal))
    except RecursionError:
        return _refuse(Malformed.status, Malformed.code, "The request is nested too deeply.")
    except web.RequestPayloadError:
        return _refuse(Malformed.status, Malformed.code, "The request's body cannot be read.")
    except web.HTTPClientError as fault:
        response = _refuse(fault.status, *_HTTP_FAULTS.get(fault.status, (Malformed.code, fault.reason)))
        response.headers.extend((name, value) for name, value in fault.headers.items() if name == hdrs.ALLOW)
        return response
    except sqlite3.DatabaseError as error:
        path = request.app[BRIDGE].lobby.store.path
        log.error("the database is damaged", path=str(path), error=str(error))
        return _refuse(503, "damaged", f"{path.name} is damaged ({error}). Restore a copy, or import an export.")


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    if not request.path.startswith("/api/"):
        response.headers.update(_PAGE_HEADERS)
        return
    response.headers[hdrs.CACHE_CONTROL] = "no-store"  # a proxy must not hand one player's view to another
    if hdrs.ORIGIN in request.headers and _welcome(request):
        response.headers.update({"Access-Control-Allow-Origin": request.headers[hdrs.ORIGIN], "Vary": "Origin"})


def _check_host(request: web.Request) -> None:
    # A page that points its own domain name at 127.0.0.1 still sends that name.
    host = request.headers.get(hdrs.HOST, "").lower()
    name, _, port = host.rpartition(":")
    name = name if port.isdecimal() else host
    if request.app[SHARED]:
        sharing = request.app[SHARING]
        sharing.note(request, welcome=(welcome := name in _LOOPBACK or sharing.answers_to(name)))
        if not welcome:
            raise Stranger("Nothing is shared under this name.")
    elif any(header in request.headers for header in _SIGNS_OF_A_PROXY):
        raise Stranger("This port is the GM's own. Point the tunnel at the one that Invite players shows.")
    elif name not in _LOOPBACK:
        raise Stranger("The bridge answers only at 127.0.0.1 or localhost.")


def _welcome(request: web.Request) -> bool:
    origin = request.headers[hdrs.ORIGIN]
    if request.app[SHARED]:
        return bool(origin) and origin in (f"http://{request.host}", request.app[SHARING].choice.public_url)
    return origin == f"http://{request.host}" or origin in request.app[BRIDGE].origins or request.path == _PAIRING


def _refuse(status: int, code: str, message: str) -> web.Response:
    return json_response({"error": {"code": code, "message": message}}, status)
