"""Reading a chat completion, whether or not the server streams it."""

from collections.abc import AsyncGenerator
from typing import TYPE_CHECKING, Any

from msgspec import Struct, convert, json

from earpiece.llm import thinking

if TYPE_CHECKING:
    from openai import AsyncStream

_MOST_BYTES = 1024 * 1024


class Part(Struct):
    type: str = "text"
    text: str = ""


class Words(Struct):
    content: str | list[Part] | None = None
    refusal: str | None = None
    reasoning: str | None = None
    reasoning_content: str | None = None

    @property
    def text(self) -> str:
        parts = self.content or ""
        return parts if isinstance(parts, str) else "".join(part.text for part in parts if part.type == "text")

    @property
    def thought(self) -> str:
        return self.reasoning or self.reasoning_content or ""


class Choice(Struct):
    delta: Words | None = None
    message: Words | None = None
    finish_reason: str | None = None


class Details(Struct):
    reasoning_tokens: int | None = None


class Usage(Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    completion_tokens_details: Details | None = None


class Chunk(Struct):
    choices: list[Choice] | None = None
    usage: Usage | None = None
    error: Any = None


class Reply:
    """As much of a reply as has come."""

    def __init__(self) -> None:
        self.raw = ""  # with any thinking that the server left in
        self.thought = 0  # characters of reasoning that it sent apart, which count as tokens
        self.refused = False
        self.ending: str | None = None
        self.usage = Usage()

    @property
    def text(self) -> str:
        return thinking.without_thinking(self.raw, whole=self.ending == "stop")

    @property
    def shows_thinking(self) -> bool:
        details = self.usage.completion_tokens_details
        return bool(self.thought or (details and details.reasoning_tokens) or thinking.is_marked(self.raw))

    def add(self, chunk: Chunk) -> None:
        self.usage = chunk.usage or self.usage
        for choice in (chunk.choices or [])[:1]:
            words = choice.delta or choice.message or Words()
            self.raw += words.text
            self.thought += len(words.thought)
            self.ending = choice.finish_reason or self.ending or ("stop" if choice.message else None)
            self.refused |= bool(words.refusal) or self.ending == "content_filter"


async def chunks(stream: "AsyncStream[object]") -> AsyncGenerator[Chunk]:
    """Raises ValueError if the reply is not a chat completion."""
    async with stream:
        if "event-stream" in stream.response.headers.get("content-type", ""):
            async for data in stream:
                yield convert(data, Chunk)
            return
        body = b""
        async for part in stream.response.aiter_bytes():
            body += part
            if len(body) > _MOST_BYTES:
                raise ValueError("too long")
    whole = json.decode(body, type=Chunk)
    if whole.choices is None and not whole.error:
        raise ValueError("no choices")
    yield whole
