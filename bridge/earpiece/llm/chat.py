"""One question to one provider's chat model, from the request to an answer with no thinking in it."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, TypedDict

from earpiece.llm import faults
from earpiece.llm.connection import Connection
from earpiece.llm.faults import Fault
from earpiece.llm.loading import Loading
from earpiece.llm.pace import Pace
from earpiece.llm.providers import PATHS, Provider
from earpiece.llm.quirks import ROOM_TO_THINK, Quirks
from earpiece.llm.replies import Reply, chunks
from earpiece.llm.tokens import Tokens, estimate

if TYPE_CHECKING:
    from openai import AsyncStream

_MOST_CHARACTERS = 200_000


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True)
class Question:
    messages: Sequence[Message]
    max_tokens: int
    options: Mapping[str, object] = field(default_factory=dict)
    enough: Callable[[str], bool] | None = None

    @property
    def tokens(self) -> int:
        return estimate(sum(len(message["content"]) for message in self.messages))


HELLO = Question([{"role": "user", "content": "Say hello, in two words."}], ROOM_TO_THINK)


class Chat:
    def __init__(self, provider: Provider, tokens: Tokens) -> None:
        self.connection = Connection(provider)
        # A server on the home network is plain HTTP, and loads its models as one on this computer does.
        self.loading = Loading(possible=provider.local or provider.url.startswith("http:"))
        self._tokens = tokens
        self.forget()

    def forget(self) -> None:
        """The GM may have put another model behind the same name, or paid for a higher limit."""
        self.pace, self._quirks = Pace(), Quirks()
        self.connection.forget()

    async def close(self) -> None:
        await self.loading.close()
        await self.connection.close()

    async def answer(self, question: Question, seconds: float) -> Reply:
        try:
            async with asyncio.timeout(seconds):
                reply = await self._past_thinking(question)
        except TimeoutError:
            if self.loading.under_way:
                raise faults.warming() from None
            self.loading.missed_a_deadline()
            cure = "One that does not think first" if self._quirks.thinks else "A smaller or faster one"
            raise Fault("slow", f"The model did not answer in time. {cure} would keep up.") from None
        except Fault as fault:
            if fault.kind == "rate":
                self.pace.refused(fault.per_minute)
            elif fault.kind == "warming":
                self.loading.turned_away()
            elif fault.kind == "model":  # another may be picked
                self._quirks = Quirks()
            raise
        if reply.refused:
            raise Fault("refused", "The model refused to write. Try a gentler tone, or another model.")
        if self._is_answered(reply):
            return reply
        if reply.ending == "length" or reply.raw.strip() or reply.thought:
            raise Fault("empty", "The model spent its whole reply thinking. One that does not reason first is quicker.")
        raise Fault("empty", "The model sent an empty reply. Check that it is a chat model.")

    async def _past_thinking(self, question: Question) -> Reply:
        quirks = self._quirks
        had_room = quirks.thinks
        reply = await self._reply(question)
        if quirks.unmarked is None and reply.raw.strip():
            # Cut short, so it may be an answer or a thought. A reply that is left to finish tells which.
            if question is not HELLO:
                await self._reply(HELLO)
            quirks.unmarked = bool(quirks.unmarked)
        if quirks.thinks and not had_room and (reply.ending == "length" or not self._is_answered(reply)):
            return await self._reply(question)
        return reply

    def _is_answered(self, reply: Reply) -> bool:
        return self._quirks.is_answer(reply) and bool(reply.text.strip())

    async def _reply(self, question: Question) -> Reply:
        self.pace.spend(question.tokens + question.max_tokens)
        model, reply, enough = await self.connection.model(), Reply(), question.enough
        await self.connection.client()
        with self.connection.naming_faults(model):
            stream = await self.loading.through(self._send(model, question))
            self.pace.read(stream.response.headers)
            try:
                async with aclosing(chunks(stream)) as coming:
                    async for chunk in coming:
                        if chunk.error:
                            raise self.connection.named(model, 200, chunk.error, {})
                        reply.add(chunk)
                        if len(reply.raw) > _MOST_CHARACTERS:
                            break
                        if enough and not reply.ending and self._is_answered(reply) and enough(reply.text):
                            break
                        await asyncio.sleep(0)  # a flood of chunks must not hold the loop
            finally:
                written = reply.usage.completion_tokens or estimate(len(reply.raw) + reply.thought)
                self._tokens.count(reply.usage.prompt_tokens or question.tokens, written)
        self._quirks.learn(reply)
        return reply

    async def _send(self, model: str, question: Question) -> "AsyncStream[object]":
        import openai

        client, quirks, plainly = await self.connection.client(), self._quirks, False
        while True:
            body = quirks.adapted(question.options, question.max_tokens)
            body |= {"model": model, "messages": question.messages, "stream": True}
            if plainly:
                body.pop("reasoning_effort", None)
            try:  # `post` skips the typed wrappers, which are slow to import and strict about what servers send
                stream = await client.post(
                    PATHS["chat"], body=body, cast_to=object, stream=True, stream_cls=openai.AsyncStream[object]
                )
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                if faults.named(self.connection.provider, 400, error.body, {}).kind != "request":
                    raise
                if not quirks.blame(body, str(error.body)):
                    if "reasoning_effort" not in body:
                        raise
                    plainly = True  # some servers reject an option that is new to them without naming it
            else:
                if plainly:
                    quirks.drop_effort()
                return stream
