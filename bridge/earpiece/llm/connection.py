"""The `openai` client for one provider."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from earpiece.llm import faults
from earpiece.llm.providers import Provider, is_address

if TYPE_CHECKING:
    from openai import AsyncOpenAI


class Connection:
    def __init__(self, provider: Provider) -> None:
        self.provider = provider
        self._opening: asyncio.Future[AsyncOpenAI] | None = None
        self._closed = False

    def warm_up(self) -> "asyncio.Future[AsyncOpenAI]":
        """Importing `openai` takes half a second, so it happens on another thread."""
        self._opening = self._opening or asyncio.get_running_loop().run_in_executor(None, self._open)
        return self._opening

    async def client(self) -> "AsyncOpenAI":
        if not is_address(self.provider.url):
            raise faults.Fault("address", "The provider's address must look like http://127.0.0.1:8080/v1.")
        try:
            return await asyncio.shield(self.warm_up())
        except Exception as error:  # the address, a proxy setting or a certificate file
            raise faults.Fault("address", f"{self.provider.url} cannot be used: {type(error).__name__}.") from error

    async def close(self) -> None:
        self._closed = True
        if self._opening:
            with suppress(faults.Fault):
                await (await self.client()).close()

    @contextmanager
    def naming_faults(self) -> Iterator[None]:
        """Turns whatever a request raises into a Fault. For use once there is a client."""
        import httpx2
        import openai

        try:
            yield
        except openai.APIStatusError as error:
            wait = error.response.headers.get("retry-after", "")
            raise faults.named(self.provider, error.status_code, error.body, wait) from None
        except (openai.APIConnectionError, httpx2.HTTPError, httpx2.InvalidURL):
            raise faults.unreachable(self.provider) from None
        except openai.APIError as error:
            raise faults.named(self.provider, 200, error.body) from None
        except ValueError:  # not JSON, or not the JSON of this API
            raise faults.wrong_address(self.provider) from None
        except RuntimeError:
            if not self._closed:
                raise
            raise faults.Fault("down", "The provider was changed while this was being asked. Try again.") from None

    def _open(self) -> "AsyncOpenAI":
        import openai

        # A redirect could carry the prompt elsewhere, and a proxy cannot reach this machine's own ports.
        http = openai.DefaultAsyncHttpxClient(follow_redirects=False, trust_env=not self.provider.local)
        client = openai.AsyncOpenAI(
            base_url=self.provider.url, api_key=self.provider.key or "none", max_retries=0, http_client=http
        )
        client.platform_headers()  # slow the first time
        return client
