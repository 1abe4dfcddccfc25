"""Native code that misbehaves, in real worker processes."""

import asyncio
import os
from pathlib import Path

import pytest

from earpiece.llm import Fault
from earpiece.voice.engines import SPEAKERS
from earpiece.voice.speaking.speech import Speech
from earpiece.voice.speaking.voices import Voice
from tests.listening.servers import Hub
from tests.real_models import needs_voice_extra
from tests.speaking.hummer import Hummer, Quitter

pytestmark = needs_voice_extra

GUARD = Voice("male")


@pytest.fixture
async def speech(lobby, tmp_path, monkeypatch):
    monkeypatch.delenv("EARPIECE_VOICES", raising=False)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)
    monkeypatch.setitem(SPEAKERS, "hummer", Hummer)
    monkeypatch.setitem(SPEAKERS, "quitter", Quitter)
    made = Speech(lobby.store, tmp_path)
    yield made
    await made.close()


async def opened(speech, engine):
    await speech.choose({"engine": engine})
    while speech.shown()["opening"]:  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    return speech.shown()


async def test_an_engine_that_ends_its_process_loses_one_line_and_comes_back(speech):
    assert not (await opened(speech, "hummer"))["fault"]
    assert await speech.clip(GUARD, "Exit.") is None
    assert "runs Hummer stopped" in speech.shown()["fault"]
    assert (await speech.clip(GUARD, "Halt.")).startswith(b"ID3")
    assert not speech.shown()["fault"]


async def test_an_engine_that_ends_its_process_while_loading_is_left_to_the_browsers(speech):
    assert "stopped" in (await opened(speech, "quitter"))["fault"]
    assert speech.engine is None


async def test_a_clip_that_nobody_waits_for_is_not_given_to_the_next_line(speech):
    await opened(speech, "hummer")
    short = await speech.engine.clip(GUARD, "Ho.")
    dropped = asyncio.create_task(speech.engine.clip(GUARD, "A much longer line than that."))
    await asyncio.sleep(0)
    dropped.cancel()
    assert await speech.engine.clip(GUARD, "Ho.") == short


async def test_an_engine_that_was_replaced_starts_no_process(speech):
    await opened(speech, "hummer")
    replaced = speech.engine
    await speech.choose({"engine": "browser"})
    with pytest.raises(Fault, match="was changed"):
        await replaced.clip(GUARD, "Halt.")


async def test_a_damaged_voice_is_named_with_its_cure(speech, monkeypatch):
    names = [f"en_US-{name}-medium.onnx{end}" for name in ("john", "ljspeech") for end in ("", ".json")]
    with Hub(dict.fromkeys(names, b"junk")) as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.origin)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        assert (
            "john-medium.onnx.json cannot be loaded, and may be damaged. Delete it"
            in (await opened(speech, "piper"))["fault"]
        )
