"""Who is asking: made from a request's credentials, once, before any route sees it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, get_args

from aiohttp import hdrs, web

from earpiece.rules.refusals import Malformed, NoToken, NotYours
from earpiece.rules.state import Player
from earpiece.tables.audience import SCREEN

PROTOCOL = "earpiece"
_TOKEN_PROTOCOL = "token."  # a browser's WebSocket can send no header but this list
_NO_TOKEN = "The token is missing or wrong. Use the link that the bridge printed when it started."

# Someone who is `invited` may knock, and is then `waiting` until the GM makes them a `player`.
Role = Literal["visitor", "invited", "waiting", "screen", "player", "gm"]
Who = Literal["anyone", "invited", "guests", "players", "gm"]
_ADMITTED: dict[Who, tuple[Role, ...]] = {
    "anyone": get_args(Role),
    "invited": ("invited",),
    "guests": ("waiting", "screen", "player"),
    "players": ("screen", "player", "gm"),
    "gm": ("gm",),
}


@dataclass(frozen=True, slots=True)
class Principal:
    role: Role
    name: str = ""  # a player's
    table: str = ""  # a guest's token opens this one and nothing else

    @property
    def player(self) -> Player:
        """Whose view they get, and whose commands they send."""
        self.require("players")
        return None if self.role == "gm" else SCREEN if self.role == "screen" else self.name

    def require(self, who: Who) -> None:
        if self.role == "visitor" and who != "anyone":
            raise NoToken(_NO_TOKEN)
        if self.role not in _ADMITTED[who]:
            raise NotYours("Only the GM can do that." if who == "gm" else "This link does not open that.")

    def confine(self, method: str, table: str | None) -> None:
        """Whatever a route states, a guest stays at their table and the shared screen only looks."""
        if self.table and self.table != table:
            raise NotYours("This link opens only its own table.")
        if self.role == "screen" and method != hdrs.METH_GET:
            raise NotYours("The shared screen only shows the table.")

    def relaying(self, named: Sequence[object]) -> "Principal":
        """Only the GM speaks for others. The relay names the player in the query, and their body cannot differ."""
        if self.role != "gm" or not named:
            return self
        if not all(map(is_player_name, named)):
            raise Malformed("as must name a player, in 1 to 128 characters.")
        if len(set(named)) > 1:
            raise NotYours("A player cannot act as another.")
        return Principal("player", str(named[0]))


def is_player_name(name: object) -> bool:
    return isinstance(name, str) and 0 < len(name) <= 128 and name.isprintable()


def tokens_of(request: web.Request) -> list[bytes]:
    """Every token offered."""
    scheme, _, bearer = request.headers.get(hdrs.AUTHORIZATION, "").partition(" ")
    tokens = [bearer.strip().encode(errors="replace")] if scheme.lower() == "bearer" else []
    for protocol in map(str.strip, request.headers.get(hdrs.SEC_WEBSOCKET_PROTOCOL, "").split(",")):
        if protocol.startswith(_TOKEN_PROTOCOL):
            with suppress(ValueError):
                tokens.append(bytes.fromhex(protocol.removeprefix(_TOKEN_PROTOCOL)))
    return tokens
