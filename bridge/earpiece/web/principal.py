"""Who is asking: made from a request's credentials, once, before any route sees it."""

import hmac
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from aiohttp import hdrs, web

from earpiece.rules.refusals import Malformed, NoToken, NotYours
from earpiece.rules.state import Player

PROTOCOL = "earpiece"
_TOKEN_PROTOCOL = "token."  # a browser's WebSocket can send no header but this list
_NO_TOKEN = "The token is missing or wrong. Use the link that the bridge printed when it started."

Role = Literal["visitor", "player", "gm"]
Who = Literal["anyone", "players", "gm"]
_ADMITTED: dict[Who, tuple[Role, ...]] = {
    "anyone": ("visitor", "player", "gm"),
    "players": ("player", "gm"),
    "gm": ("gm",),
}


@dataclass(frozen=True, slots=True)
class Principal:
    role: Role
    name: str = ""  # a player's

    @property
    def player(self) -> Player:
        """Whose view they get, and whose commands they send."""
        self.require("players")
        return None if self.role == "gm" else self.name

    def require(self, who: Who) -> None:
        if self.role not in _ADMITTED[who]:
            raise NoToken(_NO_TOKEN) if self.role == "visitor" else NotYours("Only the GM can do that.")

    def relaying(self, named: Sequence[object]) -> "Principal":
        """Only the GM speaks for others. The relay names the player in the query, and their body cannot differ."""
        if self.role != "gm" or not named:
            return self
        if not all(isinstance(name, str) and 0 < len(name) <= 128 and name.isprintable() for name in named):
            raise Malformed("as must name a player, in 1 to 128 characters.")
        if len(set(named)) > 1:
            raise NotYours("A player cannot act as another.")
        return Principal("player", str(named[0]))


def holder_of(request: web.Request, gm_token: str) -> Principal:
    """Whom the request's token belongs to. Each kind of credential is one case here."""
    if any(hmac.compare_digest(token, gm_token.encode().hex().encode()) for token in _tokens(request)):
        return Principal("gm")
    return Principal("visitor")


def _tokens(request: web.Request) -> list[bytes]:
    """Every token offered, in hexadecimal."""
    scheme, _, bearer = request.headers.get(hdrs.AUTHORIZATION, "").partition(" ")
    protocols = (each.strip() for each in request.headers.get(hdrs.SEC_WEBSOCKET_PROTOCOL, "").split(","))
    tokens = [each.removeprefix(_TOKEN_PROTOCOL) for each in protocols if each.startswith(_TOKEN_PROTOCOL)]
    if scheme.lower() == "bearer":
        tokens.append(bearer.strip().encode(errors="replace").hex())
    return [token.encode(errors="replace") for token in tokens]
