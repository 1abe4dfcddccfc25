import asyncio
import json

import httpx
import openai
import pytest
import respx
from aiohttp import web

from earpiece.llm import Fault, Model
from earpiece.llm.checkup import checkup
from earpiece.rules.refusals import Malformed
from tests.llm.asking import ask, fault_of, streaming
from tests.mock_llm import MockLLM, chunk, failure


async def test_a_local_server_needs_no_key(model):
    assert await ask(model) == "Hello."
    used = {"read": 2, "written": 2, "requests": 1}
    assert model.tokens.shown() == {**used, "cap": None, "evening": used}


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
    assert len(mock.requests) == 6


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
        (failure(503, "Overloaded"), "down", "Overloaded"),
        (failure(503, "Loading model"), "warming", "warming up"),
        (failure(404, "The model `mock` has been deprecated, learn more here"), "model", "retired"),
        (failure(404, "The model `mock` does not exist or you do not have access to it."), "model", "no model called"),
        (failure(404, "model: mock", type="not_found_error"), "model", "no model called"),
        (failure(403, "mock requires moderation. Your input was flagged for violence"), "refused", "moderation"),
        (failure(404, "No endpoints found matching your data policy"), "model", "privacy settings"),
        (failure(400, "No models loaded. Please load a model in the developer page"), "model", "no chat model loaded"),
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
    await model.choose({"url": mock.url, "model": "mock"})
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


async def test_a_second_outage_gets_a_notice_and_a_second_blip_does_not(model, mock, clock):
    notices, told = [], []
    model.health.on_notice.append(notices.append)
    for failures in (5, 1, 5):
        mock.reply = failure(500, "Oops")
        for _ in range(failures):
            await fault_of(model)
        mock.reply = "Back."
        clock.seconds += 20
        await ask(model)
        told.append(len(notices))
    assert told == [1, 1, 2]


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
    model.tokens.cap(3)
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


@pytest.mark.parametrize("pasted", ["/", "/chat/completions", "/audio/speech", "/audio/transcriptions", "/models"])
async def test_a_key_outlasts_mending_the_path_and_a_pasted_path_is_trimmed(model, mock, pasted):
    await model.choose({"url": mock.url.removesuffix("/v1"), "key": "sk-secret"})
    await model.choose({"url": mock.url + pasted})
    assert (await ask(model), mock.keys) == ("Hello.", ["Bearer sk-secret"])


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
