"""An OpenAI-compatible server on loopback, on its own thread, that answers as a test tells it to."""

import asyncio
import inspect
import itertools
import json
import re
import socket
import threading
from contextlib import suppress

from aiohttp import web


def chunk(content=None, finish=None, **delta):
    """One server-sent event of a streamed reply."""
    choice = {"index": 0, "delta": {"content": content, **delta}, "finish_reason": finish}
    return f"data: {json.dumps({'choices': [choice]})}\n\n"


def failure(status, message, headers=None, **error):
    """A `reply` that fails the way the API does."""
    return lambda _: web.json_response({"error": {"message": message, **error}}, status=status, headers=headers)


def for_each_moment(body, write):
    """A reply with what `write` makes of each moment in a request, numbered if there are several."""
    asked = body["messages"][-1]["content"]
    moments = re.split(r"^Moment \d+$", asked, flags=re.MULTILINE)[1:]
    return "\n".join(f"{number}. {write(moment)}" for number, moment in enumerate(moments, 1)) or write(asked)


class MockLLM:
    """`reply` is a text, or a function of the request's body. The function returns a text, an aiohttp response, or an
    async generator of raw stream data. It can be changed at any time. By default each reply is a new numbered taunt.
    """

    def __init__(self, reply=None, first_token=0.0, per_token=0.0):
        numbers = itertools.count(1)
        self.taunts = lambda body: for_each_moment(body, lambda _: f"Mock taunt number {next(numbers)}.")
        self.reply = self.taunts if reply is None else reply
        self.speech = lambda _: web.Response(status=404)
        self.models = [{"id": "mock"}]
        self.headers = {}  # sent with each streamed reply
        self.first_token, self.per_token = first_token, per_token
        self.requests = []  # bodies
        self.keys = []  # Authorization headers
        self.tokens = 0  # streamed so far
        self.loaded = threading.Event()  # clear it, and requests wait as they do for a cold Ollama
        self.loaded.set()
        self.abandoned = 0  # requests that hung up during that wait
        self.port = 0

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    @property
    def environment(self):
        """For `Bridge(folder, **mock.environment)`."""
        return {"OPENAI_BASE_URL": self.url, "EARPIECE_MODEL": "mock"}

    @property
    def prompts(self):
        """Each request's messages as one text."""
        return ["\n".join(message["content"] for message in body["messages"]) for body in self.requests]

    def start(self):
        """After a stop, it comes back on the same port."""
        listener = socket.create_server(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/v1"
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve(listener)), daemon=True)
        self._thread.start()
        return self

    def stop(self):
        self._stopped.set()
        self._thread.join()

    async def _serve(self, listener):
        app = web.Application()
        app.router.add_post("/v1/chat/completions", self._chat)
        app.router.add_post("/v1/audio/speech", self._speak)
        app.router.add_get("/v1/models", self._models)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.05, handler_cancellation=True)
        await runner.setup()
        await web.SockSite(runner, listener).start()
        await asyncio.get_running_loop().run_in_executor(None, self._stopped.wait)
        await runner.cleanup()

    async def _models(self, _):
        return web.json_response({"data": self.models})

    async def _speak(self, request):
        self.keys.append(request.headers.get("Authorization"))
        return self.speech(await request.json())

    async def _chat(self, request):
        body = await request.json()
        self.requests.append(body)
        self.keys.append(request.headers.get("Authorization"))
        try:
            while not self.loaded.is_set():  # noqa: ASYNC110 - it is set from another thread
                await asyncio.sleep(0.01)
        except asyncio.CancelledError:
            self.abandoned += 1
            raise
        reply = self.reply(body) if callable(self.reply) else self.reply
        await asyncio.sleep(self.first_token)
        if isinstance(reply, web.StreamResponse):
            return reply
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream", **self.headers})
        with suppress(ConnectionError):
            await response.prepare(request)
            async for data in reply if inspect.isasyncgen(reply) else self._stream(reply):
                await response.write(data.encode())
        return response

    async def _stream(self, text):
        tokens = re.findall(r"\s*\w{1,6}|\s*\W", text)
        for token in tokens:
            self.tokens += 1
            yield chunk(token)
            await asyncio.sleep(self.per_token)
        yield chunk(finish="stop")
        yield f"data: {json.dumps({'choices': [], 'usage': {'completion_tokens': len(tokens)}})}\n\n"
        yield "data: [DONE]\n\n"
