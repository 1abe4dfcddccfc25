"""Asking the model."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import aclosing, contextmanager, nullcontext
from typing import TYPE_CHECKING, Literal, TypedDict

from msgspec import Struct, json

from earpiece.llm import providers
from earpiece.llm.connection import Connection
from earpiece.llm.faults import Fault
from earpiece.llm.health import Health
from earpiece.llm.replies import Reply, chunks
from earpiece.llm.thinking import without_thinking
from earpiece.llm.tokens import Tokens, estimate
from earpiece.rules.state import Json
from earpiece.tables.store import Store

if TYPE_CHECKING:
    from openai import AsyncStream

_MOST_CHARACTERS = 200_000
_ROOM_TO_THINK = 1000  # tokens
# What some models reject, and the name to try in its place, if any.
_OPTIONAL = {
    "max_tokens": "max_completion_tokens",
    "max_completion_tokens": None,
    "temperature": None,
    "stream_options": None,
    "response_format": None,
    "reasoning_effort": None,
}


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


class _Listed(Struct):
    id: str


class _Listing(Struct):
    data: list[_Listed]


class Model:
    def __init__(self, store: Store) -> None:
        self.health = Health()
        self.tokens = Tokens(store)
        # Called when someone starts to wait for a reply, so that work which can wait gives way.
        self.on_urgent: list[Callable[[], object]] = []
        self.idle = asyncio.Event()  # set while nobody is
        self.idle.set()
        self._waiting = 0
        self._store = store
        self._connection = Connection(providers.chosen(store))
        self._rejected: set[str] = set()
        self._thinks = False

    @property
    def provider(self) -> providers.Provider:
        return self._connection.provider

    @property
    def chosen(self) -> bool:
        return bool(self.provider.url)

    @property
    def obstacle(self) -> Fault | None:
        """Why a request would be refused without being sent."""
        if not self.chosen:
            return Fault("unset", "No language model is chosen. Choose one in the GM panel, under Banter.")
        if self.tokens.spent:
            return Fault("cap", "The token cap is reached. Raise it, or reset the count, in the GM panel.")
        return self.health.resting

    def warm_up(self) -> None:
        if providers.is_address(self.provider.url):
            self._connection.warm_up()

    async def choose(self, changes: Json) -> None:
        provider = self.provider.changed(changes)
        providers.choose(self._store, provider)
        self.health.reset()
        if provider != self.provider:
            last, self._connection, self._rejected = self._connection, Connection(provider), set()
            self._thinks = False
            self.warm_up()
            await last.close()

    async def close(self) -> None:
        await self._connection.close()

    async def complete(
        self,
        messages: Sequence[Message],
        *,
        max_tokens: int,
        seconds: float,
        temperature: float = 0.8,
        json_schema: Json | None = None,
    ) -> str:
        """The model's reply, without its thinking. Raises Fault, within `seconds` whatever the server does."""
        options: Json = {"max_tokens": max_tokens, "temperature": temperature}
        if json_schema:
            options["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": "reply", "schema": json_schema},
            }
        return without_thinking((await self.ask(messages, options, seconds)).text).strip()

    async def ask(
        self,
        messages: Sequence[Message],
        options: Json,
        seconds: float,
        *,
        enough: Callable[[str], bool] = lambda _: False,
        urgent: bool = True,
    ) -> Reply:
        """`enough` sees the text as it grows, and ends the reply early by returning true."""
        if obstacle := self.obstacle:
            if obstacle.kind == "cap":
                self.health.failed(obstacle)
            raise Fault(obstacle.kind, str(obstacle))
        connection = self._connection
        try:
            with self._awaited() if urgent else nullcontext():
                reply = await self._within(seconds, connection, messages, options, enough)
        except Fault as fault:
            if connection is self._connection:
                self.health.failed(fault)
            raise
        self.health.succeeded()
        return reply

    async def names(self) -> list[str]:
        """The models that the server offers, if it says."""
        try:
            async with asyncio.timeout(5):
                client = await self._connection.client()
                with self._connection.naming_faults():
                    listing = json.decode(await client.get("/models", cast_to=bytes), type=_Listing)
        except (Fault, TimeoutError):
            return []
        return sorted(listed.id for listed in listing.data)[:1000]

    @contextmanager
    def _awaited(self) -> Iterator[None]:
        self._waiting += 1
        self.idle.clear()
        for listener in self.on_urgent:
            listener()
        try:
            yield
        finally:
            self._waiting -= 1
            if not self._waiting:
                self.idle.set()

    async def _within(
        self,
        seconds: float,
        connection: Connection,
        messages: Sequence[Message],
        options: Json,
        enough: Callable[[str], bool],
    ) -> Reply:
        try:
            async with asyncio.timeout(seconds):
                await connection.client()
                with connection.naming_faults():
                    stream = await self._send(connection, messages, options)
                    reply = await self._read(stream, messages, enough)
        except TimeoutError:
            raise Fault("slow", "The model did not answer in time. A smaller or faster one would keep up.") from None
        if reply.refused:
            raise Fault("refused", "The model refused to write. Try a gentler tone, or another model.")
        if not without_thinking(reply.text).strip():
            if not (reply.thought or reply.text.strip() or reply.ending == "length"):
                raise Fault("empty", "The model sent an empty reply. Check that it is a chat model.")
            self._thinks = True
            raise Fault("empty", "The model spent its whole reply thinking. One that does not reason first is quicker.")
        return reply

    async def _send(self, connection: Connection, messages: Sequence[Message], options: Json) -> "AsyncStream[object]":
        import openai

        client = await connection.client()
        while True:
            body = {"model": connection.provider.model or "default", "messages": messages, "stream": True}
            body |= self._adapted({"stream_options": {"include_usage": True}, **options})
            try:  # `post` skips the typed wrappers, which are slow to import and strict about what servers send
                return await client.post(
                    "/chat/completions", body=body, cast_to=object, stream=True, stream_cls=openai.AsyncStream[object]
                )
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                blamed = next((name for name in _OPTIONAL if name in body and name in str(error.body)), None)
                if blamed is None:
                    raise
                self._rejected.add(blamed)

    def _adapted(self, options: Json) -> Json:
        if self._thinks:
            options |= {"reasoning_effort": "none", "max_tokens": options["max_tokens"] + _ROOM_TO_THINK}
        for name, instead in _OPTIONAL.items():
            if name in self._rejected and name in options:
                value = options.pop(name)
                options |= {instead: value} if instead else {}
        return options

    async def _read(
        self, stream: "AsyncStream[object]", messages: Sequence[Message], enough: Callable[[str], bool]
    ) -> Reply:
        reply = Reply()
        try:
            async with aclosing(chunks(self.provider, stream)) as coming:
                async for chunk in coming:
                    reply.add(chunk)
                    if len(reply.text) > _MOST_CHARACTERS or (not reply.ending and enough(reply.text)):
                        break
                    await asyncio.sleep(0)  # a flood of chunks must not hold the loop
        finally:
            self.tokens.count(
                reply.usage.prompt_tokens or estimate(sum(len(message["content"]) for message in messages)),
                reply.usage.completion_tokens or estimate(len(reply.text) + reply.thought),
            )
        return reply
