"""A limit on each guest's requests, far above real play. The GM is not limited."""

import time

from earpiece.rules.refusals import TooFast

BURST = 300
PER_SECOND = 30
_SLOW_DOWN = f"Slow down: a player may send {PER_SECOND} requests a second."


class Throttle:
    def __init__(self, burst: int = BURST, per_second: float = PER_SECOND, refusal: str = _SLOW_DOWN) -> None:
        self._burst, self._per_second, self._refusal = burst, per_second, refusal
        self._paid_up_at: dict[tuple[str, str], float] = {}

    def admit(self, table_id: str, player: str) -> None:
        now = time.monotonic()
        paid_up = max(now, self._paid_up_at.get((table_id, player), now)) + 1 / self._per_second
        if paid_up - now > self._burst / self._per_second:
            raise TooFast(self._refusal)
        self._paid_up_at[table_id, player] = paid_up
