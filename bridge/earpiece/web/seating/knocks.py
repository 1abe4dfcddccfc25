"""Whoever has given a name and waits for the GM. A knock's token becomes their seat's."""

import secrets
import time
from typing import NamedTuple

from earpiece.rules.refusals import NotFound, TooFast
from earpiece.web.principal import Principal
from earpiece.web.seating.passes import digest_of, new_token
from earpiece.web.throttle import Throttle

MOST_WAITING = 12
_SECONDS_APART = 5
_WAITS_FOR = 15 * 60


class Knock(NamedTuple):
    id: str
    digest: str
    guest: Principal
    time: float


class Knocks:
    def __init__(self) -> None:
        self._knocks: list[Knock] = []
        # By table and not by address: behind a tunnel, everyone has the same one.
        self._throttle = Throttle(MOST_WAITING, 1 / _SECONDS_APART, "Too many knocks. Try again in a few seconds.")

    def at(self, table: str) -> list[Knock]:
        return [knock for knock in self._waiting() if knock.guest.table == table]

    def holder(self, digest: str) -> Principal | None:
        return next((knock.guest for knock in self._waiting() if knock.digest == digest), None)

    def add(self, table: str, name: str) -> str:
        if len(self.at(table)) >= MOST_WAITING:
            raise TooFast("Too many people are waiting. Ask the GM to let them in, or to turn them away.")
        self._throttle.admit(table, "")
        token, guest = new_token(), Principal("waiting", name, table)
        knock = Knock(secrets.token_hex(6), digest_of(token.encode()), guest, time.monotonic())
        self._knocks = [*self._waiting(), knock]
        return token

    def find(self, table: str, knock_id: str) -> Knock:
        for knock in self.at(table):
            if knock.id == knock_id:
                return knock
        raise NotFound("They are no longer waiting. Ask them to knock again.")

    def remove(self, *knocks: Knock) -> None:
        self._knocks = [knock for knock in self._knocks if knock not in knocks]

    def _waiting(self) -> list[Knock]:
        return [knock for knock in self._knocks if time.monotonic() - knock.time < _WAITS_FOR]
