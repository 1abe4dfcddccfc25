"""Models that reason first."""

import pytest

from earpiece.llm.checkup import checkup
from tests.llm.asking import HELLO, ask, streaming
from tests.mock_llm import chunk, failure

THOUGHT = "Secretly, the user wants a taunt. Secretly so."


def thinker(opening, closing):
    """Sends a character at a time, and takes each for a token."""

    def reply(body):
        whole = f"{opening}{THOUGHT}{closing}Duck, spy."
        text = whole[: body["max_tokens"]]
        return streaming(*map(chunk, text), chunk(finish="stop" if text == whole else "length"))(body)

    return reply


@pytest.mark.parametrize("opened_by_the_template", [False, True])
@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("<think>", "</think>\n\n"),
        ("<thought>", "</thought>"),
        ("<seed:think>", "</seed:think>"),
        ("<|channel>thought\n", "<channel|>"),
        ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
        ("[THINK]", "[/THINK]"),
        ("<|START_THINKING|>", "<|END_THINKING|><|START_RESPONSE|>"),
        ("◁think▷", "◁/think▷"),
        ("Here are my reasoning steps:\n", "\n[BEGIN FINAL RESPONSE]\n"),
    ],
)
async def test_no_thinking_is_let_out_even_in_the_first_reply(model, mock, opening, closing, opened_by_the_template):
    mock.reply = thinker("" if opened_by_the_template else opening, closing)
    for _ in range(2):
        seen = []
        reply = await model.ask(HELLO, {"max_tokens": 40}, 30, enough=seen.append)
        assert reply.text == "Duck, spy."
        assert seen
        assert all("Duck, spy.".startswith(text) for text in seen)


async def test_a_plain_reply_that_is_cut_short_is_kept(model, mock):
    mock.reply = lambda body: "Hi." if body["max_tokens"] > 20 else streaming(chunk("Duck, spy. And", "length"))(body)
    assert [await ask(model), await ask(model)] == ["Duck, spy. And"] * 2
    assert len(mock.requests) == 3


@pytest.mark.parametrize(
    ("accepted", "complaint"),
    [
        ("none", ""),
        ("low", "Unsupported value: 'reasoning_effort' does not support that with this model."),
        (None, "Reasoning is mandatory for this endpoint and cannot be disabled."),
        (None, "Bad request."),
    ],
)
async def test_a_reasoning_model_passes_its_first_test_and_then_writes_in_one_request(model, mock, accepted, complaint):
    def reasoner(body):
        if body.get("reasoning_effort", accepted) != accepted:
            return failure(400, complaint)(body)
        end = chunk("Hello.", "stop") if body["max_tokens"] > 500 else chunk(finish="length")
        return streaming(chunk(reasoning_content=THOUGHT), end)(body)

    mock.reply = reasoner
    assert (await checkup(model))["ok"]
    mock.requests.clear()
    assert await ask(model) == "Hello."
    assert [body.get("reasoning_effort") for body in mock.requests] == [accepted]
