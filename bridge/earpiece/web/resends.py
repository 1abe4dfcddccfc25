"""Answers to recent phrases, so that a resend neither transcribes nor talks back twice."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable

from earpiece.rules.refusals import Refusal
from earpiece.rules.state import Json

_KEPT = 256


class Resends:
    def __init__(self) -> None:
        self._answers: OrderedDict[Hashable, asyncio.Future[Json]] = OrderedDict()

    async def once(self, key: Hashable, answer: Callable[[], Awaitable[Json]]) -> Json:
        if key not in self._answers:
            self._answers[key] = asyncio.ensure_future(answer())
            if len(self._answers) > _KEPT:
                self._answers.popitem(last=False)
        try:
            return await asyncio.shield(self._answers[key])
        except Refusal:
            self._answers.pop(key, None)  # its traceback holds the recording
            raise
