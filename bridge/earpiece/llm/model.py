"""The bridge's one language model, and who gets to ask it next."""

import asyncio
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

from earpiece.llm import faults, providers
from earpiece.llm.chat import Chat, Message, Question
from earpiece.llm.faults import Fault
from earpiece.llm.health import Health
from earpiece.llm.replies import Reply
from earpiece.llm.settings import Settings
from earpiece.llm.tokens import Tokens

_LOOK_AGAIN = 0.25  # seconds: the GM may change the provider under someone who is waiting
_TIME_TO_LOAD = 10  # seconds; with less, there is no use in queueing behind a model that is loading


class Model:
    def __init__(self, settings: Settings) -> None:
        self.health = Health()
        self.tokens = Tokens(settings)
        self.chat = Chat(providers.chosen(settings), self.tokens)
        # Called when someone starts to wait for a reply, so that work which can wait gives way.
        self.on_urgent: list[Callable[[], object]] = []
        self.idle = asyncio.Event()  # set while nobody is
        self.idle.set()
        self._waiting = 0
        self._settings = settings

    @property
    def provider(self) -> providers.Provider:
        return self.chat.connection.provider

    @property
    def chosen(self) -> bool:
        return bool(self.provider.url)

    @property
    def per_minute(self) -> int | None:
        """The provider's limit on requests, once it has been met."""
        return self.chat.pace.per_minute

    @property
    def obstacle(self) -> Fault | None:
        """Why a request would be refused without being sent."""
        if not self.chosen:
            return Fault("unset", "No language model is chosen. Choose one in the GM panel, under Banter.")
        if self.tokens.spent:
            return Fault("cap", "The token cap is reached. Raise it, or reset the count, in the GM panel.")
        return self.health.resting

    @property
    def fault(self) -> Fault | None:
        """What the GM should know of just now."""
        if self.chat.loading.noticeable:
            return faults.warming()
        fault = (self.obstacle if self.chosen else None) or self.health.fault
        return None if fault and fault.kind == "warming" and self.chat.loading.warm else fault

    @property
    def may_ask_ahead(self) -> bool:
        """Whether a request that nobody is waiting for may go now."""
        return not (self.obstacle or self._waiting or self.chat.loading.under_way or self.chat.pace.wait(urgent=False))

    @property
    def most_at_once(self) -> int:
        """Of requests that nobody is waiting for."""
        return 1 if self.provider.local or self.chat.pace.is_tight else 3

    def warm_up(self) -> None:
        if providers.is_address(self.provider.url):
            self.chat.connection.warm_up()

    async def choose(self, changes: Mapping[str, str]) -> None:
        provider = self.provider.changed(changes)
        providers.choose(self._settings, provider)
        self.health.reset()
        if provider != self.provider:
            last, self.chat = self.chat, Chat(provider, self.tokens)
            self.warm_up()
            await last.close()

    async def close(self) -> None:
        await self.chat.close()

    async def turn(self) -> None:
        """Returns when a request that nobody is waiting for may go, or there is an obstacle."""
        while not (self.may_ask_ahead or self.obstacle):
            await (self.idle.wait() if self._waiting else asyncio.sleep(_LOOK_AGAIN))

    async def complete(
        self,
        messages: Sequence[Message],
        *,
        max_tokens: int,
        seconds: float,
        temperature: float = 0.8,
        json_schema: Mapping[str, object] | None = None,
        urgent: bool = True,
    ) -> str:
        """The model's answer. Raises Fault, within `seconds` whatever the server does."""
        options: dict[str, object] = {"max_tokens": max_tokens, "temperature": temperature}
        if json_schema:
            options["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": "reply", "schema": json_schema},
            }
        return (await self.ask(messages, options, seconds, urgent=urgent)).text.strip()

    async def opinion(self, orders: str, text: str, *, max_tokens: int, seconds: float) -> str:
        """Its likeliest reading of someone's words, for a caller who can do without: nothing, if it fails."""
        messages: list[Message] = [{"role": "system", "content": orders}, {"role": "user", "content": text}]
        try:
            return await self.complete(messages, max_tokens=max_tokens, seconds=seconds, temperature=0)
        except Fault:
            return ""

    async def ask(
        self,
        messages: Sequence[Message],
        options: Mapping[str, Any],
        seconds: float,
        *,
        enough: Callable[[str], bool] | None = None,
        urgent: bool = True,
    ) -> Reply:
        """`enough` sees the answer as it grows, and ends it early by returning true.

        A request that is not urgent first waits for its turn, and its `seconds` start then.
        """
        return await self.answer(Question(messages, options["max_tokens"], options, enough), seconds, urgent=urgent)

    async def answer(self, question: Question, seconds: float, *, urgent: bool = True) -> Reply:
        if not urgent:
            await self.turn()
        if obstacle := self.obstacle:
            if obstacle.kind == "cap":
                self.health.failed(obstacle)
            raise Fault(obstacle.kind, str(obstacle))
        chat = self.chat
        with self._awaited() if urgent else nullcontext():
            while wait := chat.pace.wait(urgent=True):
                if wait > seconds / 2:
                    raise Fault("rate", f"The provider's limit is reached. Try again in {wait + 1:.0f} s.")
                await asyncio.sleep(wait)
                seconds -= wait
            try:
                if chat.loading.noticeable and seconds < _TIME_TO_LOAD:
                    raise faults.warming()
                reply = await chat.answer(question, seconds)
            except Fault as fault:
                if chat is self.chat:
                    self.health.failed(fault)
                raise
        self.health.succeeded()
        return reply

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
