"""Leaving a failing provider alone for a while, and telling the GM once."""

import time
from collections import deque
from collections.abc import Callable

import structlog

from earpiece.llm.faults import Fault

# For each kind of fault: failures in a row before the first rest, then the first and longest rest in seconds.
_RESTS = {
    "down": (3, 1, 15),
    "slow": (6, 1, 15),
    "address": (3, 1, 15),
    "model": (3, 1, 15),
    "request": (3, 1, 15),
    "rate": (1, 2, 60),
    "key": (1, 30, 300),
    "credit": (1, 60, 600),
}
_LONGEST_ASKED_REST = 300
_QUIET_FOR = 600  # seconds before a kind of fault that came and went is announced again

log = structlog.get_logger()


class Health:
    def __init__(self) -> None:
        self.on_notice: list[Callable[[Fault], object]] = []
        self.reset()

    def reset(self) -> None:
        self.fault: Fault | None = None
        self._resting: Fault | None = None
        self._failures = 0
        self._told = False  # of this run of failures
        self._until = 0.0
        self._last_seen: dict[str, float] = {}
        self.waits = deque([0.0, 0.0], maxlen=2)  # seconds for one line, in the latest requests

    @property
    def resting(self) -> Fault | None:
        """The fault for which the provider is being left alone."""
        return self._resting if time.monotonic() < self._until else None

    def succeeded(self) -> None:
        self.fault, self._failures, self._told = None, 0, False

    def failed(self, fault: Fault) -> None:
        now = time.monotonic()
        if fault.kind in _RESTS and not self.resting:  # requests that were already under way count as one
            patience, first, longest = _RESTS[fault.kind]
            self._failures += 1
            if self._failures >= patience:
                rest = min(first * 2 ** min(self._failures - patience, 10), longest)
                self._resting, self._until = fault, now + max(rest, min(fault.retry_after, _LONGEST_ASKED_REST))
        ongoing = self.fault is not None and self.fault.kind == fault.kind
        recent = now - self._last_seen.get(fault.kind, -_QUIET_FOR) < _QUIET_FOR
        self.fault, self._last_seen[fault.kind] = fault, now
        # A blip that comes back is not news, but a second outage is. Waiting for a rate limit is no outage.
        outage = self.resting is fault and fault.kind != "rate" and not self._told
        if outage or not (ongoing or recent):
            self._told = True
            log.warning(str(fault))
            for listener in self.on_notice:
                listener(fault)
