"""Keeping to a provider's limits, with a share held back for lines that someone is waiting for."""

import time
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass

from earpiece.llm import limits

_MINUTE = 61  # seconds, with one to spare: the provider's clock starts when a request arrives
_AHEAD = 0.6  # the share of an allowance that writing ahead may use
_LOWEST_GUESS = 5  # requests a minute
_GUESS_LASTS = 600  # seconds: the provider may only have been busy


@dataclass
class _Allowance:
    """Of requests or tokens, as a reply's headers gave it. It fills up again at an even rate."""

    size: int
    left: float
    per_second: float
    at: float
    cost: int = 1  # of the latest request

    def wait(self, now: float, held_back: float, requests: int = 1) -> float:
        needed = min(self.size * held_back + self.cost * requests, self.size)
        return self.at + (needed - self.left) / self.per_second - now

    def spend(self, now: float, cost: int) -> None:
        self.left = min(self.left + (now - self.at) * self.per_second, self.size) - cost
        self.at, self.cost = now, cost


class Pace:
    def __init__(self) -> None:
        self._sent: deque[float] = deque()
        self._allowances: dict[str, _Allowance] = {}
        self._tokens = 1  # of the latest request
        self._stated: int | None = None  # requests a minute
        self._guess, self._guess_until = 0, 0.0

    @property
    def per_minute(self) -> int | None:
        return self._stated or (self._guess if time.monotonic() < self._guess_until else None)

    @property
    def is_tight(self) -> bool:
        now = time.monotonic()
        return bool(self.per_minute) or any(each.wait(now, 1 - _AHEAD, 3) > 0 for each in self._allowances.values())

    def wait(self, *, urgent: bool) -> float:
        """Seconds until a request may go."""
        now, share = time.monotonic(), 1 if urgent else _AHEAD
        waits = [allowance.wait(now, 1 - share) for allowance in self._allowances.values()]
        limit = self._stated if urgent else self.per_minute  # a guess holds up nobody who is waiting
        if limit and self._sent:
            if len(self._sent) >= (most := max(int(limit * share), 1)):
                waits.append(self._sent[-most] + _MINUTE - now)
            if not urgent:  # spread out, so that each turn of play gets some
                waits.append(self._sent[-1] + _MINUTE / limit - now)
        return max([0, *waits])

    def spend(self, tokens: int) -> None:
        now, self._tokens = time.monotonic(), tokens
        self._sent.append(now)
        while self._sent[0] < now - _MINUTE:
            self._sent.popleft()
        for unit, allowance in self._allowances.items():
            allowance.spend(now, self._cost(unit))

    def read(self, headers: Mapping[str, str]) -> None:
        for unit in ("requests", "tokens"):
            size, left, reset = (
                headers.get(f"x-ratelimit-{part}-{unit}", "") for part in ("limit", "remaining", "reset")
            )
            if size.isdecimal() and left.isdecimal() and len(size + left) < 30 and int(size):
                rate = max(int(size) - int(left), 1) / (limits.seconds(reset) or _MINUTE)
                self._allowances[unit] = _Allowance(int(size), int(left), rate, time.monotonic(), self._cost(unit))

    def refused(self, per_minute: int | None) -> None:
        """Where a provider never states its limit, what it accepted in the last minute is the best guess."""
        if self._sent:
            self._sent.pop()
        if per_minute:
            self._stated = per_minute
        elif not (self._allowances or self.per_minute):
            self._guess, self._guess_until = max(len(self._sent), _LOWEST_GUESS), time.monotonic() + _GUESS_LASTS

    def _cost(self, unit: str) -> int:
        return self._tokens if unit == "tokens" else 1
