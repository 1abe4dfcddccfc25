"""Clocks and tables of figures."""

import http.client
import json
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from tests.harness import TOKEN


def percentile(samples: Iterable[float], share: float) -> float:
    ordered = sorted(samples)
    return ordered[min(int(share * len(ordered)), len(ordered) - 1)]


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def print_table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (head, ["---"] * len(head), *rows):
        print("| " + " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row) + " |")
    print(flush=True)


class Stopwatch:
    """An HTTP client that times each request, from the first byte sent to the last byte read."""

    def __init__(self, port: int) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port)
        self.last = 0.0

    def __call__(self, method: str, path: str, body: object = None) -> Any:
        sent = None if body is None else json.dumps(body).encode()
        start = time.perf_counter()
        self._connection.request(method, path, sent, {"Authorization": f"Bearer {TOKEN}"})
        response = self._connection.getresponse()
        reply = response.read()
        self.last = (time.perf_counter() - start) * 1000
        assert response.status < 300, reply
        return json.loads(reply)
