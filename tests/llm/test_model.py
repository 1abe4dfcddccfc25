import asyncio
import json
from types import SimpleNamespace

import httpx
import openai
import pytest
import respx
from aiohttp import web

from earpiece.llm import Fault, Model, health
from earpiece.llm.checkup import checkup
from earpiece.rules.refusals import Malformed
from earpiece.tables.store import Store
from tests.mock_llm import MockLLM, chunk, failure

HELLO = [{"role": "user", "content": "Hello?"}]


@pytest.fixture(autouse=True)
def no_provider_of_the_developers(monkeypatch):
    for name in ("OPENAI_BASE_URL", "OPENAI_API_KEY", "EARPIECE_MODEL"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def store():
    scratch = Store(None)
    yield scratch
    scratch.close()


@pytest.fixture
def mock():
    with MockLLM("Hello.") as server:
        yield server


@pytest.fixture
async def model(store, mock):
    chosen = Model(store)
    await chosen.choose({"url": mock.url, "model": "mock"})
    yield chosen
    await chosen.close()


@pytest.fixture
def clock(monkeypatch):
    now = SimpleNamespace(seconds=1000.0)
    monkeypatch.setattr(health, "time", SimpleNamespace(monotonic=lambda: now.seconds))
    return now


def ask(model, seconds=30, **options):
    return model.complete(HELLO, max_tokens=20, seconds=seconds, **options)


async def fault_of(model, seconds=30):
    with pytest.raises(Fault) as caught:
        await ask(model, seconds)
    return caught.value


def streaming(*events):
    async def stream(_):
        for event in events:
            yield event

    return stream


async def test_a_local_server_needs_no_key(model):
    assert await ask(model) == "Hello."
    assert model.tokens.shown() == {"read": 2, "written": 2, "cap": None}


async def test_options_that_a_model_rejects_are_adapted_once_and_remembered(model, mock):
    def fussy(body):
        if "max_tokens" in body:
            return failure(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")(body)
        if rejected := {"temperature", "stream_options", "response_format"} & set(body):
            return failure(400, "Unsupported value", param=min(rejected))(body)
        return "Hello."

    mock.reply = fussy
    assert await ask(model, json_schema={"type": "string"}) == "Hello."
    mock.requests.clear()
    assert await ask(model, json_schema={"type": "string"}) == "Hello."
    assert [body["max_completion_tokens"] for body in mock.requests] == [20]


async def test_a_server_that_blames_an_option_for_ever_is_given_up_on(model, mock):
    mock.reply = failure(400, "temperature max_tokens max_completion_tokens stream_options")
    assert (await fault_of(model)).kind == "request"
    assert len(mock.requests) == 5


async def test_a_model_that_only_thinks_is_asked_not_to_and_given_room(model, mock):
    mock.reply = lambda body: "<think>Hm" + "</think>Hello." * (body["max_tokens"] > 500)
    assert (await fault_of(model)).kind == "empty"
    assert await ask(model) == "Hello."
    assert [body.get("reasoning_effort") for body in mock.requests] == [None, "none"]


async def test_chunks_without_choices_and_comment_lines_are_passed_over(model, mock):
    odd = (": ping\n\n", 'data: {"choices": []}\n\n', "data: {}\n\n", 'data: {"choices": [{"delta": null}]}\n\n')
    mock.reply = streaming(*odd, chunk("<thi"), chunk("nk>hm</th"), chunk("ink>Hel"), *odd, chunk("lo.", "stop"))
    assert await ask(model) == "Hello."


@pytest.mark.parametrize("noise", [": keep-alive\n\n", chunk(""), chunk(reasoning_content="hm")])
async def test_the_deadline_holds_against_a_stream_that_never_ends(model, mock, noise):
    async def endless(_):
        while True:
            yield noise
            await asyncio.sleep(0.01)

    await ask(model)
    mock.reply = endless
    assert (await fault_of(model, seconds=0.3)).kind == "slow"


@pytest.mark.parametrize(
    ("reply", "kind", "words"),
    [
        (streaming(chunk("You will nev"), 'data: {"error": {"message": "boom"}}\n\n'), "down", "boom"),
        (streaming(chunk("You will nev"), "data: {broken\n\n"), "address", "OpenAI-compatible"),
        (streaming(chunk(None, "stop")), "empty", "empty reply"),
        (streaming(chunk(reasoning="Let me see"), chunk(None, "length")), "empty", "thinking"),
        ("<think>Let me see", "empty", "thinking"),
        (streaming(chunk(refusal="No."), chunk(None, "stop")), "refused", "gentler tone"),
        (failure(401, "Bad key"), "key", "needs a key"),
        (failure(404, "model 'mock' not found"), "model", "no model called"),
        (failure(429, "Rate limit reached"), "rate", "try again"),
        (failure(429, "You exceeded your current quota", code="insufficient_quota"), "credit", "no credit"),
        (failure(402, "Pay up"), "credit", "no credit"),
        (failure(503, "Loading"), "down", "Loading"),
    ],
)
async def test_each_fault_is_named(model, mock, reply, kind, words):
    mock.reply = reply
    fault = await fault_of(model)
    assert (fault.kind, words in str(fault)) == (kind, True)


async def test_an_address_without_v1_is_named_as_the_cause(model, mock):
    await model.choose({"url": mock.url.removesuffix("/v1")})
    assert "needs /v1" in (await checkup(model))["message"]


@pytest.mark.parametrize(
    ("response", "outcome"),
    [
        (httpx.Response(200, json={"choices": [{"message": {"content": "Not streamed."}}]}), "Not streamed."),
        (httpx.Response(200, json={"choices": [{"message": {"content": [{"text": "In parts."}]}}]}), "In parts."),
        (httpx.Response(200, json={"choices": [{"message": {"content": None}}]}), "empty"),
        (httpx.Response(200, json={"choices": []}), "empty"),
        (httpx.Response(200, html="<h1>Welcome</h1>"), "address"),
        (httpx.Response(200, json={"status": "ok"}), "address"),
        (httpx.Response(200, json=[1, 2]), "address"),
        (httpx.Response(200, json={"error": "Unexpected endpoint or method."}), "address"),
        (httpx.Response(200, json={"error": {"message": "Slow down", "code": 429}}), "rate"),
        (httpx.ConnectError("refused"), "down"),
    ],
)
async def test_whole_replies_and_errors_that_come_with_status_200(store, mock, monkeypatch, response, outcome):
    # The client's own transport is httpx2, which respx does not see.
    monkeypatch.setattr(openai, "DefaultAsyncHttpxClient", httpx.AsyncClient)
    model = Model(store)
    await model.choose({"url": mock.url})
    with respx.mock:
        respx.post(f"{mock.url}/chat/completions").mock(side_effect=[response])
        try:
            got = await ask(model)
        except Fault as fault:
            got = fault.kind
    await model.close()
    assert (got, mock.requests) == (outcome, [])


async def test_a_server_that_is_down_all_evening_gives_one_notice_and_recovers(model, mock, clock):
    notices = []
    model.health.on_notice.append(notices.append)
    mock.reply = failure(500, "Oops")
    for _ in range(100):
        await fault_of(model)
        clock.seconds += 1
    assert len(notices) == 1
    assert len(mock.requests) < 15
    mock.reply = "Back."
    clock.seconds += 15
    assert await ask(model) == "Back."
    assert model.health.fault is None


async def test_a_rate_limit_is_waited_out_but_no_credit_stops_until_tested(model, mock, clock):
    mock.reply = failure(429, "Rate limit", headers={"Retry-After": "20"})
    await fault_of(model)
    clock.seconds += 19
    assert model.obstacle.kind == "rate"
    clock.seconds += 2
    mock.reply = failure(429, "Quota", type="insufficient_quota")
    await fault_of(model)
    mock.reply = "Paid."
    clock.seconds += 59
    assert (await fault_of(model)).kind == "credit"
    assert len(mock.requests) == 2
    assert (await checkup(model))["ok"]


async def test_the_cap_stops_requests_and_the_count_outlasts_a_restart(model, mock, store):
    model.tokens.set(cap=3)
    await ask(model)
    assert (await fault_of(Model(store))).kind == "cap"
    assert len(mock.requests) == 1


async def test_a_key_goes_only_to_the_address_it_was_entered_for(model, mock):
    await model.choose({"key": "sk-secret"})
    await model.choose({"model": "other"})
    with MockLLM("Hello.") as other:
        mock.reply = lambda _: web.Response(status=307, headers={"Location": f"{other.url}/chat/completions"})
        await fault_of(model)
        assert (mock.keys, other.keys) == (["Bearer sk-secret"], [])
        await model.choose({"url": other.url})
        await ask(model)
        assert other.keys == ["Bearer none"]


async def test_a_key_is_in_no_message(model, mock):
    await model.choose({"key": "sk-secret"})
    mock.reply = failure(400, "What is sk-secret?")
    assert "sk-secret" not in f"{await fault_of(model)} {model.provider} {model.provider.shown()}"


async def test_the_environments_key_is_neither_stored_nor_sent_elsewhere(store, mock, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-env")
    assert not Model(store).chosen
    monkeypatch.setenv("OPENAI_BASE_URL", mock.url)
    model = Model(store)
    await model.choose({"model": "bigger"})
    assert "sk-env" not in json.dumps(store.setting("provider"))
    assert (Model(store).provider.key, Model(store).provider.model) == ("sk-env", "bigger")
    with MockLLM("Hello.") as other:
        await model.choose({"url": other.url})
        await ask(model)
        assert other.keys == ["Bearer none"]
    assert Model(store).provider.url == other.url
    monkeypatch.setenv("EARPIECE_MODEL", "newer")
    assert Model(store).provider.url == mock.url
    await model.close()


@pytest.mark.parametrize(
    "url", ["localhost:8080", "ftp://127.0.0.1/v1", "http://me:pw@127.0.0.1/v1", "http://[", "http://"]
)
async def test_an_address_that_is_not_one_is_refused(model, mock, url):
    with pytest.raises(Malformed, match="must look like"):
        await model.choose({"url": url})
    assert model.provider.url == mock.url
