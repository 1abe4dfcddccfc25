"""What has been learnt about one model: the options that it rejects, and whether it thinks first."""

import re
from collections.abc import Mapping

from earpiece.llm import thinking
from earpiece.llm.replies import Reply

ROOM_TO_THINK = 2000  # tokens
_EFFORTS = ("none", "minimal", "low")
_ABOUT_THINKING = re.compile("reasoning|thinking", re.I)
# What some models reject, and the name to try in its place, if any.
_OPTIONAL = {
    "max_tokens": "max_completion_tokens",
    "max_completion_tokens": None,
    "temperature": None,
    "stream_options": None,
    "response_format": None,
}


class Quirks:
    def __init__(self) -> None:
        self.thinks = False
        # Whether its thinking starts with no mark, and so reads as an answer until it ends. None: not known yet.
        self.unmarked: bool | None = None
        self._rejected: set[object] = set()  # options and efforts

    def adapted(self, options: Mapping[str, object], max_tokens: int) -> dict[str, object]:
        """Asks for the least reasoning that the model accepts, and leaves room for what it does anyway."""
        effort = next((effort for effort in _EFFORTS if effort not in self._rejected), None)
        room = ROOM_TO_THINK if self.thinks or effort in _EFFORTS[1:] else 0
        adapted = {**options, "stream_options": {"include_usage": True}, "max_tokens": max_tokens + room}
        for name, instead in _OPTIONAL.items():
            if name in self._rejected and name in adapted:
                value = adapted.pop(name)
                adapted |= {instead: value} if instead else {}
        return adapted | ({"reasoning_effort": effort} if effort else {})

    def blame(self, sent: Mapping[str, object], error: str) -> bool:
        """Whether a rejection names something that can be left out."""
        blamed: object = next((name for name in _OPTIONAL if name in sent and name in error), None)
        if not blamed and _ABOUT_THINKING.search(error):
            blamed = sent.get("reasoning_effort")
        if blamed:
            self._rejected.add(blamed)
        return bool(blamed)

    def drop_effort(self) -> None:
        self._rejected.update(_EFFORTS)

    def learn(self, reply: Reply) -> None:
        self.thinks |= reply.shows_thinking or (reply.ending == "length" and not reply.raw.strip())
        if reply.shows_thinking or reply.ending == "stop":
            self.unmarked = self.unmarked or thinking.began_unmarked(reply.raw)

    def is_answer(self, reply: Reply) -> bool:
        """Whether the text so far is known not to be thinking."""
        return self.unmarked is False or reply.ending == "stop" or reply.shows_thinking
