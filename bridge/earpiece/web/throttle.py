"""A limit on each player's requests, far above real play. The GM is not limited."""

import time

from earpiece.rules.refusals import TooFast

BURST = 300
PER_SECOND = 30


class Throttle:
    def __init__(self) -> None:
        self._paid_up_at: dict[tuple[str, str], float] = {}

    def admit(self, table_id: str, player: str) -> None:
        now = time.monotonic()
        paid_up = max(now, self._paid_up_at.get((table_id, player), now)) + 1 / PER_SECOND
        if paid_up - now > BURST / PER_SECOND:
            raise TooFast(f"Slow down: a player may send {PER_SECOND} requests a second.")
        self._paid_up_at[table_id, player] = paid_up
