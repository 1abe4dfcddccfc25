"""Everyone but the GM: who has a seat, who is knocking, and who is connected."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from aiohttp import web
from msgspec import Struct

from earpiece.rules.refusals import AgainstTheRules, Malformed, TooFast
from earpiece.rules.roster import MOST_SPIES
from earpiece.tables.audience import Inbox
from earpiece.tables.lobby import Lobby
from earpiece.tables.table import Table
from earpiece.web.principal import Principal, is_player_name
from earpiece.web.seating.knocks import Knocks
from earpiece.web.seating.passes import Passes, digest_of, new_token

MOST_WINDOWS = 6  # of one guest's. The oldest gives way, since a phone that slept leaves its connection behind.
MOST_UPLOADS = 16  # of one guest's that are still arriving, so that a stalled phone holds little


class Seat(Struct):
    player: str
    connected: bool


class Knocking(Struct):
    id: str
    name: str
    replaces: bool  # someone has a seat under that name, and would lose it


class Roll(Struct):
    """For the GM's eyes."""

    seats: list[Seat]
    knocks: list[Knocking]
    screens: int


class _Visit(NamedTuple):
    table: Table
    guest: Principal
    shared: bool  # through the shared listener


class Guests:
    def __init__(self, lobby: Lobby, gm_token: str) -> None:
        self.passes = Passes(lobby.store, gm_token)
        self._knocks = Knocks()
        self._visits: dict[Inbox, _Visit] = {}
        self._uploading: list[Principal] = []
        lobby.on_deleted.append(self._forget)

    def holder(self, token: bytes) -> Principal | None:
        digest = digest_of(token)
        return self.passes.holder(digest) or self._knocks.holder(digest)

    def roll(self, table: Table) -> Roll:
        here = [visit.guest for visit in self._visits.values() if visit.table is table]
        players = self.passes.players(table.id)
        return Roll(
            [Seat(player, Principal("player", player, table.id) in here) for player in players],
            [Knocking(each.id, each.guest.name, each.guest.name in players) for each in self._knocks.at(table.id)],
            sum(guest.role == "screen" for guest in here),
        )

    def seat(self, table: Table, player: str) -> str:
        """A new token for a player, in place of any that they had."""
        token = new_token()
        self._seat(table, _checked(player), digest_of(token.encode()))
        return token

    def knock(self, table: Table, name: str) -> str:
        name = _checked(" ".join(name.split()))
        # Back on another phone, "ana" is still Ana, and gets her spy.
        known = [*self.passes.players(table.id), *(spy.owner for spy in table.state.spies.values() if spy.owner)]
        token = self._knocks.add(table.id, next((old for old in known if old.casefold() == name.casefold()), name))
        self._announce(table)
        return token

    def answer(self, table: Table, knock_id: str, *, let_in: bool) -> None:
        knock = self._knocks.find(table.id, knock_id)
        if let_in:
            self._seat(table, knock.guest.name, knock.digest)
        self._knocks.remove(knock)
        self._announce(table)

    def withdraw(self, table: Table, guest: Principal) -> None:
        self.passes.withdraw(lambda holder: holder == guest)
        if guest.role == "invited":
            self._knocks.remove(*self._knocks.at(table.id))
        self._hang_up(lambda visit: visit.guest == guest)
        self._announce(table)

    def hang_up_shared(self) -> None:
        self._hang_up(lambda visit: visit.shared)

    @contextmanager
    def attending(self, table: Table, listener: Principal, *, shared: bool) -> Iterator[Inbox]:
        """A place in the table's audience. A guest's is on the roll, and goes with their token."""
        with table.audience.seat(listener.player) as inbox:
            if not listener.table:
                yield inbox
                return
            self._visits[inbox] = _Visit(table, listener, shared)
            for oldest in [each for each, visit in self._visits.items() if visit.guest == listener][:-MOST_WINDOWS]:
                self._visits.pop(oldest).table.audience.drop(oldest)
            self._announce(table)
            try:
                yield inbox
            finally:
                self._visits.pop(inbox, None)
                self._announce(table)

    @contextmanager
    def uploading(self, sender: Principal) -> Iterator[None]:
        if sender.table and self._uploading.count(sender) >= MOST_UPLOADS:
            raise TooFast("Your earlier requests are still arriving. Check the connection.")
        self._uploading.append(sender)
        try:
            yield
        finally:
            self._uploading.remove(sender)

    def _seat(self, table: Table, player: str, digest: str) -> None:
        if len({*self.passes.players(table.id), player}) > MOST_SPIES:
            raise AgainstTheRules(f"A table has at most {MOST_SPIES} seats. Take one away first.")
        guest = Principal("player", player, table.id)
        self.passes.grant(guest, digest)
        self._hang_up(lambda visit: visit.guest == guest)
        self._announce(table)

    def _hang_up(self, unwanted: Callable[[_Visit], bool]) -> None:
        for inbox in [inbox for inbox, visit in self._visits.items() if unwanted(visit)]:
            self._visits.pop(inbox).table.audience.drop(inbox)

    def _forget(self, table: Table) -> None:
        self.passes.withdraw(lambda holder: holder.table == table.id)
        self._knocks.remove(*self._knocks.at(table.id))

    def _announce(self, table: Table) -> None:
        table.audience.tell({"type": "roll", "roll": self.roll(table)}, gm_only=True)


def _checked(name: str) -> str:
    if not is_player_name(name) or not name.strip(". "):  # a browser reads dots in an address as a way up
        raise Malformed("A player's name needs a letter or two, and no invisible characters.")
    return name


GUESTS = web.AppKey("guests", Guests)
