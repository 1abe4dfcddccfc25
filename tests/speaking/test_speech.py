import asyncio

import pytest
from aiohttp import web

from earpiece.banter.casting import Casting
from earpiece.banter.personas import narrator, ready_personas
from earpiece.voice.speaking.speech import Speech
from earpiece.voice.speaking.voices import Voice
from tests.mock_llm import MockLLM, failure
from tests.sitting import do

GUARD = Voice("male", 1, pitch=0.7)


@pytest.fixture
def mock():
    with MockLLM() as server:
        yield server


@pytest.fixture
async def speech(hall, tmp_path, monkeypatch):
    monkeypatch.delenv("EARPIECE_VOICES", raising=False)
    made = Speech(hall.store, tmp_path)
    yield made
    await made.close()


async def test_an_endpoint_is_asked_once_for_each_clip_in_the_speakers_voice(speech, mock):
    asked = []
    mock.speech = lambda body: asked.append(body) or web.Response(body=b"ID3 sound")
    await speech.choose({"engine": "endpoint", "url": mock.url, "key": "sk-voice", "voices": {"male": ["al", "bo"]}})
    assert (await speech.checkup())["ok"]
    assert await asyncio.gather(speech.clip(GUARD, "Halt."), speech.clip(GUARD, "Halt.")) == [b"ID3 sound"] * 2
    assert [(body["voice"], body["input"]) for body in asked] == [("fable", "Testing."), ("bo", "Halt.")]
    assert asked[1]["speed"] * GUARD.playback == pytest.approx(1, abs=0.01)
    assert set(mock.keys) == {"Bearer sk-voice"}


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda _: web.Response(text="<html>"), "OpenAI-compatible"),
        (lambda _: web.Response(), "OpenAI-compatible"),
        (failure(401, "No"), "needs a key"),
        (failure(500, "Oops"), "Oops"),
    ],
)
async def test_a_failing_endpoint_is_named_and_left_to_the_browsers(speech, mock, answer, cause):
    mock.speech = answer
    await speech.choose({"engine": "endpoint", "url": mock.url})
    assert cause in (await speech.checkup())["message"]
    assert [await speech.clip(GUARD, "Halt.") for _ in range(5)] == [None] * 5
    assert speech.engine is None
    mock.speech = lambda _: web.Response(body=b"ID3 sound")
    assert (await speech.checkup())["ok"]
    assert await speech.clip(GUARD, "Halt.") == b"ID3 sound"


def test_enemies_of_one_persona_sound_different_and_keep_their_voices(hall):
    table, persona = hall.create("mega-spies"), ready_personas()["manager"]
    enemies = [f"guard-{number}" for number in range(60)]
    for enemy in enemies:
        do(table, "add_enemy", enemy=enemy, name="Guard")
    casting = Casting(table)
    voices = {enemy: casting.voice(enemy, persona) for enemy in enemies}
    assert len({(voice.playback, voice.rate) for voice in [*voices.values(), casting.voice(None, narrator())]}) == 61
    do(table, "remove", target=enemies[0])
    assert all(Casting(table).voice(enemy, persona) == voices[enemy] for enemy in reversed(enemies))
