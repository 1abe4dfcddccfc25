"""Which model, on which server."""

import pytest

from earpiece.llm.checkup import checkup
from earpiece.llm.connection import Connection
from earpiece.llm.nearby import Found, nearby
from earpiece.llm.providers import Provider
from earpiece.rules.refusals import Malformed
from tests.llm.asking import ask
from tests.mock_llm import MockLLM, failure


def listed(names):
    return [{"id": name} for name in names.split()]


OPENAI = [
    *listed("gpt-6-astra gpt-5.4-mini gpt-5.2-pro text-embedding-3-small gpt-realtime-mini gpt-image-1-mini"),
    *listed("gpt-4o-mini-tts gpt-4o-mini-transcribe"),
    *({"id": name, "shutdown_date": "2999-01-14"} for name in ("gpt-9-mini", "tts-1", "whisper-1")),
]


@pytest.mark.parametrize(
    ("models", "best"),
    [
        (OPENAI, "gpt-5.4-mini"),
        ([{"id": "a/new-mini", "expiration_date": "2999-01-01"}, {"id": "a/plain"}], "a/plain"),
        (listed("nomic-embed-text:latest deepseek-r1:8b llama3.3:70b smollm2:135m llama3.2:3b"), "llama3.2:3b"),
        (
            listed("models/gemini-2.5-pro models/gemini-2.5-flash-lite models/gemini-3.5-flash-lite"),
            "gemini-3.5-flash-lite",
        ),
        (listed("whisper-large-v3 groq/compound-mini allam-2-7b llama-3.1-8b-instant"), "llama-3.1-8b-instant"),
        (listed("claude-opus-4-6 claude-haiku-4-5-20251001"), "claude-haiku-4-5-20251001"),
        (listed("/home/research/smol.gguf"), "/home/research/smol.gguf"),
        (None, "default"),
    ],
)
async def test_with_no_model_named_a_quick_one_with_no_shutdown_date_is_asked(model, mock, models, best):
    mock.models = models
    await model.choose({"model": ""})
    await ask(model)
    assert mock.requests[0]["model"] == best


@pytest.mark.parametrize(("job", "best"), [("speech", "gpt-4o-mini-tts"), ("transcription", "gpt-4o-mini-transcribe")])
async def test_other_jobs_get_their_own_kind_of_model(mock, job, best):
    mock.models = OPENAI
    connection = Connection(Provider(mock.url), job)
    assert await connection.model() == best
    await connection.close()


async def test_a_saved_model_with_a_shutdown_date_is_still_used_and_gets_a_notice(model, mock):
    mock.models = OPENAI
    await model.choose({"model": "gpt-9-mini"})
    await ask(model)
    offer = await model.chat.connection.offer()
    assert (offer.notice, offer.replaceable) == ('"gpt-9-mini" shuts down on 2999-01-14.', True)
    assert mock.requests[0]["model"] == "gpt-9-mini"


async def test_a_listed_model_that_will_not_run_is_passed_over_in_the_first_test(model, mock):
    mock.models = listed("old-mini plain")
    gone = failure(400, "The model `old-mini` has been decommissioned")
    mock.reply = lambda body: "Hello." if body["model"] == "plain" else gone(body)
    await model.choose({"model": ""})
    assert (await checkup(model))["message"].startswith("plain at")


async def test_a_model_that_is_loaded_after_a_failed_test_is_found(model, mock):
    mock.models, mock.reply = listed("text-embedding-nomic"), failure(400, "No models loaded. Please load a model")
    await model.choose({"model": ""})
    assert "no chat model loaded" in (await checkup(model))["message"]
    mock.models, mock.reply = listed("gemma-3-4b"), "Hello."
    assert (await checkup(model))["message"].startswith("gemma-3-4b at")


async def test_only_the_places_that_answer_with_a_list_are_found(mock, monkeypatch):
    assert await nearby() == []
    with MockLLM() as empty:
        empty.models = None
        monkeypatch.setenv("EARPIECE_LOCAL_SERVERS", f"Full={mock.url}, Empty={empty.url},Other={mock.url}/shop")
        assert await nearby() == [Found("Full", mock.url, "mock"), Found("Empty", empty.url, "")]


async def test_a_mistake_in_the_places_is_named(monkeypatch):
    monkeypatch.setenv("EARPIECE_LOCAL_SERVERS", "Ollama")
    with pytest.raises(Malformed, match="EARPIECE_LOCAL_SERVERS"):
        await nearby()
