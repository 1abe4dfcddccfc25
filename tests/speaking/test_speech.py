import asyncio

import pytest
from aiohttp import web

from earpiece.banter.personas import narrator, persona_of, ready_personas
from earpiece.banter.voice_picker import VoicePicker
from earpiece.voice.speaking import kokoro
from earpiece.voice.speaking.pieces import without_gaps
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
async def speech(lobby, tmp_path, monkeypatch):
    monkeypatch.delenv("EARPIECE_VOICES", raising=False)
    made = Speech(lobby.store, tmp_path)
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
        (
            lambda _: web.json_response({"detail": "Model 'tts-1' is not installed locally."}, status=404),
            "no speech model",
        ),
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


async def test_a_pasted_address_works_and_a_model_with_a_shutdown_date_is_passed_over(speech, mock):
    asked = []
    mock.speech = lambda body: asked.append(body["model"]) or web.Response(body=b"ID3 sound")
    mock.models = [{"id": "tts-1", "shutdown_date": "2999-01-06"}, {"id": "whisper-1"}, {"id": "tts-2"}, {"id": "chat"}]
    await speech.choose({"engine": "endpoint", "url": f"{mock.url}/audio/speech"})
    assert "shuts down" not in (await speech.checkup())["message"]
    await speech.choose({"model": "tts-1"})
    assert "shuts down on 2999-01-06. Empty the Model box" in (await speech.checkup())["message"]
    assert asked == ["tts-2", "tts-1"]


async def test_without_the_voice_extra_a_local_engine_says_how_to_get_it(speech, monkeypatch):
    monkeypatch.setattr("earpiece.voice.workers.find_spec", lambda _: None)
    await speech.choose({"engine": "kokoro"})
    assert "python run.py voice" in (await speech.checkup())["message"]


def test_every_persona_gets_kokoro_voices_of_its_gender_and_none_gets_the_narrators():
    assert len(set(kokoro.NAMES)) == 28
    for persona in ready_personas().values():
        assert set(persona.voices) <= set(kokoro.NAMES)
        for gender in ("male", "female"):
            cast = {kokoro.cast(Voice(gender, number, names=persona.voices)) for number in range(28)}
            assert {name[1] for name in cast} == {gender[0]}
            assert cast.isdisjoint(narrator().voices)
            if gender == persona.gender and persona.voices:
                assert cast == set(persona.voices)


def test_robots_giants_and_the_narrator_get_their_effects(lobby):
    picker = VoicePicker(lobby.create("mega-spies"))
    robot, ogre, guard = (picker.voice(name, persona_of("", name=name)) for name in ("Robot", "Ogre", "Guard"))
    assert [voice.effect for voice in (robot, ogre, guard, picker.voice(None, narrator()))] == [
        "robot",
        "giant",
        "",
        "radio",
    ]
    assert ogre.playback < 0.8


def test_a_slow_engine_starts_with_a_piece_long_enough_to_cover_the_next():
    line = "Ha, you could not hit the broad side of a stationary barn. Try again."
    assert without_gaps(line, 40)[0] == "Ha,"
    assert without_gaps(line, 3) == ["Ha, you could not hit the broad side of a stationary barn.", "Try again."]
    assert without_gaps("...", 3) == []


def test_enemies_of_one_persona_sound_different_and_keep_their_voices(lobby):
    table, persona = lobby.create("mega-spies"), ready_personas()["manager"]
    enemies = [f"guard-{number}" for number in range(60)]
    for enemy in enemies:
        do(table, "add_enemy", enemy=enemy, name="Guard")
    picker = VoicePicker(table)
    voices = {enemy: picker.voice(enemy, persona) for enemy in enemies}
    assert len({(voice.playback, voice.rate) for voice in [*voices.values(), picker.voice(None, narrator())]}) == 61
    do(table, "remove", target=enemies[0])
    assert all(VoicePicker(table).voice(enemy, persona) == voices[enemy] for enemy in reversed(enemies))
