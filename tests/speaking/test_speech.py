import asyncio

import pytest
from aiohttp import web

from earpiece.banter.casting import Casting
from earpiece.banter.personas import narrator, ready_personas
from earpiece.llm import Fault
from earpiece.voice.speaking.downloads import fetch_voice
from earpiece.voice.speaking.speech import Speech
from earpiece.voice.speaking.voices import Voice
from tests.mock_llm import MockLLM, failure
from tests.sitting import do

NAME = "en_US-john-medium"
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


@pytest.fixture
async def hub(monkeypatch):
    """Stands in for the model hub. Its voices are whole or not, but never real."""
    state = {"whole": True}

    async def serve(request):
        response = web.StreamResponse(headers={"Content-Length": "200000"})
        await response.prepare(request)
        await response.write(b"x" * 100_000)
        if state["whole"] or request.path.endswith(".json"):
            await response.write(b"x" * 100_000)
        else:
            request.transport.close()
        return response

    app = web.Application()
    app.router.add_get("/rhasspy/piper-voices/resolve/main/en/en_US/{speaker}/medium/{file}", serve)
    runner = web.AppRunner(app)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{runner.addresses[0][1]}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield state
    await runner.cleanup()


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


async def test_a_voice_is_fetched_with_progress_and_never_left_half_there(hub, tmp_path):
    progress, folder = [], tmp_path / "voices"
    hub["whole"] = False
    with pytest.raises(Fault, match="could not be fetched"):
        await fetch_voice(NAME, folder, progress.append)
    assert [path.name for path in folder.iterdir()] == [f"{NAME}.onnx.json"]
    hub["whole"], progress = True, []
    await fetch_voice(NAME, folder, progress.append)
    assert (folder / f"{NAME}.onnx").stat().st_size == 200_000
    assert progress == sorted(progress)
    assert progress[0] < progress[-1] == 1


async def test_piper_that_cannot_start_says_why(speech, hub):
    await speech.choose({"engine": "piper"})
    while speech.shown()["opening"]:  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    assert speech.engine is None
    assert "cannot be loaded. Delete it" in speech.shown()["fault"] or "voice extra" in speech.shown()["fault"]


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
