"""Having a line written: by the model, or from stock."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from math import inf
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from earpiece.banter.briefs import Brief
from earpiece.banter.checks import is_refusal
from earpiece.banter.cleanup import MOST_WORDS, cleaned, numbered
from earpiece.banter.stock import Stock
from earpiece.banter.transcript import Said
from earpiece.banter.wording import words
from earpiece.llm import Fault, Message, Model
from earpiece.llm.replies import Reply
from earpiece.llm.thinking import without_thinking

if TYPE_CHECKING:
    from earpiece.banter.prompts import Prompts

DEADLINE = 2.1  # seconds for the model, which leaves time for a stock line to arrive within 2.5
OPTIONS = {"max_tokens": 60, "temperature": 0.6}
_AT_ONCE, _AT_ONCE_LOCALLY = 8, 5  # lines in a request; a local server is slow to read a long one
_SINGLY = 30  # requests, after which a model that could not number its lines is given another chance
_MOST_READ = 2000  # characters
_ENOUGH_WORDS = 12  # while the table waits, whole sentences of this length end the line


class Library:
    """Our stock lines and prompts, with the GM's own from the `own` folder. Each is read when first needed."""

    def __init__(self, own: Path) -> None:
        self.own = own
        self._prompt_problems: list[str] = []

    @cached_property
    def stock(self) -> Stock:
        return Stock(self.own)

    @cached_property
    def prompts(self) -> "Prompts":
        try:
            return _read_prompts(self.own / "banter")
        except Exception as error:  # a template can raise anything
            return self.without_own_prompts(error)

    def without_own_prompts(self, error: Exception) -> "Prompts":
        line = f", line {error.lineno}" if hasattr(error, "lineno") else ""
        where = getattr(error, "filename", None) or self.own / "banter"
        self._prompt_problems = [f"{where}{line}: {error} Earpiece is using its own prompts instead."]
        self.prompts = _read_prompts()
        return self.prompts

    def problems(self) -> list[str]:
        """Reads everything, so call it on another thread."""
        if (self.own / "banter").is_dir():
            _ = self.prompts
        return self.stock.problems + self._prompt_problems


class Writer:
    def __init__(self, model: Model, own: Path) -> None:
        self.model = model
        self.library = Library(own)
        self._random = Random()
        self._singly = 0

    @property
    def seconds_a_line(self) -> float:
        """At the model's recent best, so that one slow reply changes nothing."""
        return min(self.model.health.waits)

    @property
    def is_slow(self) -> bool:
        return self.seconds_a_line > DEADLINE

    @property
    def lines_at_once(self) -> int:
        """A slow local model reads every moment before it writes any, and by then play has moved on."""
        local = self.model.provider.local
        return 1 if self._singly or (local and self.is_slow) else _AT_ONCE_LOCALLY if local else _AT_ONCE

    def warm_up(self) -> None:
        """For another thread."""
        _ = self.library.stock, self.model.chosen and self.library.prompts

    async def reread(self) -> list[str]:
        """Take up the GM's edits. Returns the mistakes in them."""
        library = Library(self.library.own)
        problems = await asyncio.to_thread(library.problems)
        self.library = library
        return problems

    def from_stock(self, brief: Brief, said: Said, spoken_for: Sequence[str] = ()) -> str | None:
        stock = self.library.stock
        heard = (
            {**stock.heard_in(spoken_for, -len(spoken_for)), **said.heard(stock)} if spoken_for else said.heard(stock)
        )
        return stock.pick(brief.moment(), brief.content_filter, heard, self._random, said.just_now)

    def gasp(self, brief: Brief) -> str | None:
        return self.library.stock.pick(brief.gasp(), brief.content_filter, {}, self._random)

    async def write(
        self, brief: Brief, seconds: float, *, urgent: bool, on_words: Callable[[str], object] = lambda _: None
    ) -> str | None:
        """None if the model gave nothing usable; its health then says why. `on_words` sees the reply grow."""
        started = asyncio.get_running_loop().time()
        messages, prompts = await self._messages(brief)
        speakers = _speakers(brief)
        most = _ENOUGH_WORDS if urgent else MOST_WORDS - 6

        def enough(reply: str) -> bool:
            reply = without_thinking(reply)
            on_words(reply)
            return len(reply) > _MOST_READ or _has_run_on(reply, speakers, most)

        seconds -= asyncio.get_running_loop().time() - started
        try:
            reply = await self._ask(messages, 1, seconds, enough, urgent=urgent)
        except Fault:
            return None
        whole = reply.ending not in (None, "length")
        return self._usable(without_thinking(reply.text), brief, prompts, finished=whole)

    async def write_several(
        self, briefs: list[Brief], seconds: float, on_line: Callable[[Brief, str | None], None]
    ) -> None:
        """In one request that nobody is waiting for. Each line is handed over as soon as it is whole."""
        if len(briefs) == 1:
            self._singly = max(self._singly - 1, 0)
            on_line(briefs[0], await self.write(briefs[0], seconds, urgent=False))
            return
        messages, prompts = await self._messages(*briefs)
        left = dict(enumerate(briefs, 1))

        def take(reply: str, *, finished: bool = False) -> bool:
            reply = without_thinking(reply)
            for number, row in numbered(reply if finished else reply.rpartition("\n")[0]):
                if brief := left.pop(number, None):
                    on_line(brief, self._usable(row, brief, prompts, finished=True))
            return not left or len(reply) > _MOST_READ * 2

        with suppress(Fault):
            reply = await self._ask(messages, len(briefs), seconds, take, urgent=False)
            take(reply.text, finished=reply.ending not in (None, "length"))
            if len(briefs) - len(left) < 2:  # a plain line is dropped, since it might be for any of the moments
                self._singly = _SINGLY

    async def _ask(
        self, messages: list[Message], lines: int, seconds: float, enough: Callable[[str], bool], *, urgent: bool
    ) -> Reply:
        """And learn how long a line takes."""
        if not urgent:
            await self.model.turn()
        options = OPTIONS | {"max_tokens": OPTIONS["max_tokens"] * lines}
        started, waits = time.monotonic(), self.model.health.waits
        try:
            reply = await self.model.ask(messages, options, seconds, enough=enough, urgent=urgent)
        except Fault as fault:
            if fault.kind == "slow" and seconds > DEADLINE / 2:
                waits.append(inf)
            raise
        waits.append((time.monotonic() - started) / lines)
        return reply

    def _usable(self, reply: str, brief: Brief, prompts: "Prompts", *, finished: bool) -> str | None:
        text = cleaned(reply[:_MOST_READ], _speakers(brief), finished=finished)
        if is_refusal(text):
            self.model.health.failed(Fault("refused", "The model refused. Try a gentler tone, or another model."))
        elif not text:
            self.model.health.failed(Fault("empty", "The model wrote nothing that can be said aloud. Try another one."))
        elif not _copies_an_example(text, brief, prompts):
            return text
        return None

    async def _messages(self, *briefs: Brief) -> tuple[list[Message], "Prompts"]:
        library = self.library
        prompts = vars(library).get("prompts") or await asyncio.to_thread(lambda: library.prompts)
        try:
            return prompts.messages(*briefs), prompts
        except Exception as error:  # as above
            prompts = library.without_own_prompts(error)
            return prompts.messages(*briefs), prompts


def _read_prompts(*own: Path) -> "Prompts":
    from earpiece.banter.prompts import Prompts  # Jinja is slow to import

    return Prompts(*own)


def _speakers(brief: Brief) -> list[str]:
    return [brief.enemy, brief.persona.title if brief.persona else ""]


def _has_run_on(reply: str, speakers: Sequence[str], most: int) -> bool:
    """Whether a line is complete and the model has gone on to something else."""
    line = cleaned(reply, speakers, finished=False)
    if not line or reply.rstrip(" \n\"'*\u201d").endswith(line[-8:]):
        return False
    return len(line.split()) >= most or "\n" in reply.rpartition(line[-8:])[2].rstrip()


def _copies_an_example(text: str, brief: Brief, prompts: "Prompts") -> bool:
    said = set(words(text))
    strangers = {word for example in prompts.examples for word in words(example.spy)}
    strangers -= set(words(" ".join([*brief.names, brief.words, brief.simon])))
    examples = (set(words(example.line)) for example in prompts.examples)
    return not strangers.isdisjoint(said) or any(len(said & example) > len(example) * 2 / 3 for example in examples)
