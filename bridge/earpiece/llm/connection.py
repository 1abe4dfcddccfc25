"""The `openai` client for one provider, and the model that it asks there."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from msgspec import Struct, json, structs

from earpiece.llm import faults
from earpiece.llm.faults import Fault
from earpiece.llm.listing import Listed, Listing, ranked
from earpiece.llm.presets import ANTHROPIC
from earpiece.llm.providers import Job, Provider, is_address

if TYPE_CHECKING:
    from openai import AsyncOpenAI

_LIST_PATIENCE = 5  # seconds
_MOST_LISTED = 1000
# For servers that list nothing suitable. Most of those have one model, which answers to OpenAI's old name or to any.
_UNLISTED: dict[Job, str] = {"chat": "default", "speech": "tts-1", "transcription": "whisper-1"}


class Offer(Struct):
    """What a GM needs in order to choose a model."""

    models: list[str] = []  # the best first
    in_use: str = ""
    notice: str = ""  # what is wrong with that one
    replaceable: bool = False  # whether an empty choice would find a better one


class Connection:
    def __init__(self, provider: Provider, job: Job = "chat") -> None:
        self.provider, self.job = provider, job
        self._opening: asyncio.Future[AsyncOpenAI] | None = None
        self._closed = False
        self.forget()

    def forget(self) -> None:
        self._model = self.provider.model
        self._unusable: dict[str, str] = {}  # why, for each model: a server may list one that it will not run

    def warm_up(self) -> "asyncio.Future[AsyncOpenAI]":
        """Importing `openai` takes half a second, so it happens on another thread."""
        self._opening = self._opening or asyncio.get_running_loop().run_in_executor(None, self._open)
        return self._opening

    async def client(self) -> "AsyncOpenAI":
        if not is_address(self.provider.url):
            raise Fault("address", "The provider's address must look like http://127.0.0.1:8080/v1.")
        try:
            return await asyncio.shield(self.warm_up())
        except Exception as error:  # the address, a proxy setting or a certificate file
            raise Fault("address", f"{self.provider.url} cannot be used: {type(error).__name__}.") from error

    async def close(self) -> None:
        self._closed = True
        if self._opening:
            with suppress(Fault):
                await (await self.client()).close()

    async def listing(self) -> list[Listed]:
        client, key = await self.client(), self.provider.key
        # Anthropic's list is not a part of its compatible API.
        headers = {"x-api-key": key, "anthropic-version": "2023-06-01"} if self.provider.url == ANTHROPIC.url else {}
        try:
            async with asyncio.timeout(_LIST_PATIENCE):
                with self.naming_faults():
                    reply = await client.get("/models", cast_to=bytes, options={"headers": headers})
                    return json.decode(reply, type=Listing).data or []
        except TimeoutError:
            raise Fault("down", f"The server at {self.provider.url} did not answer in time.") from None

    async def model(self) -> str:
        """The GM's choice, or else the best that the server lists."""
        if not self._model:
            try:
                usable = self._usable(await self.listing())
            except Fault as fault:
                if fault.kind in ("down", "warming", "rate"):
                    raise
                usable = []  # it keeps no list, or not for this key
            self._model = usable[0].name if usable else _UNLISTED[self.job]
        return self._model

    async def offer(self) -> Offer:
        listing: list[Listed] = []
        with suppress(Fault):
            listing = await self.listing()
        usable = self._usable(listing)
        offer = Offer([model.name for model in usable[:_MOST_LISTED]])
        offer.in_use = self._model or next(iter(offer.models), "")
        if offer.in_use in self._unusable:
            offer.notice = self._unusable[offer.in_use]
        elif dated := next((model for model in listing if model.name == offer.in_use and model.last_day), None):
            offer.notice = f'"{dated.name}" {"was retired" if dated.retired else "shuts down"} on {dated.last_day}.'
            usable = [model for model in usable if not model.last_day]
        offer.replaceable = bool(offer.notice and usable)
        return offer

    @contextmanager
    def naming_faults(self, model: str = "") -> Iterator[None]:
        """Turns whatever a request raises into a Fault. For use once there is a client."""
        import httpx2
        import openai

        try:
            yield
        except openai.APIStatusError as error:
            raise self.named(model, error.status_code, error.body, error.response.headers) from None
        except (openai.APIConnectionError, httpx2.HTTPError, httpx2.InvalidURL):
            raise faults.unreachable(self.provider) from None
        except openai.APIError as error:
            raise self.named(model, 200, error.body, {}) from None
        except ValueError:  # not JSON, or not the JSON of this API
            raise faults.wrong_address(self.provider) from None
        except RuntimeError:
            if not self._closed:
                raise
            raise faults.changed() from None
        self._unusable.pop(model, None)

    def named(self, model: str, status: int, error: object, headers: Mapping[str, str]) -> Fault:
        fault = faults.named(structs.replace(self.provider, model=model or self.provider.model), status, error, headers)
        if fault.kind == "model" and model:
            self._unusable[model], self._model = str(fault), self.provider.model
            if model == _UNLISTED[self.job] and not self.provider.model:
                tried = next(iter(self._unusable.values())) if len(self._unusable) > 1 else ""
                self._unusable.clear()  # every one has been tried, so they get another chance
                return Fault("model", tried or f"{self.provider.url} has no {self.job} model loaded. Load one there.")
        return fault

    def _usable(self, listing: list[Listed]) -> list[Listed]:
        return [model for model in ranked(listing, self.job) if model.name not in self._unusable]

    def _open(self) -> "AsyncOpenAI":
        import openai

        # A redirect could carry the prompt elsewhere, and a proxy cannot reach this machine's own ports.
        http = openai.DefaultAsyncHttpxClient(follow_redirects=False, trust_env=not self.provider.local)
        client = openai.AsyncOpenAI(
            base_url=self.provider.url, api_key=self.provider.key or "none", max_retries=0, http_client=http
        )
        client.platform_headers()  # slow the first time
        return client
