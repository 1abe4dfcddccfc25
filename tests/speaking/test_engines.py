"""This file is two whole engines. The bridge needs only their lines in `voice/engines.py`."""

import pytest

from earpiece.rules.refusals import Malformed
from earpiece.schemas import check
from earpiece.voice.engines import SPEAKERS, TRANSCRIBERS
from earpiece.voice.listening.clips import Clip
from earpiece.voice.listening.listening import Listening
from earpiece.voice.listening.messages import Guess
from earpiece.voice.listening.transcriber import Transcriber
from earpiece.voice.speaking.speaker import Speaker
from earpiece.voice.speaking.speech import Speech
from earpiece.voice.speaking.voices import Voice


class Parrot(Speaker):
    title = "A parrot"
    most_ahead = 1

    async def clip(self, voice, text):
        return f"{voice.kind}: {text}".encode()


class Stenographer(Transcriber):
    title = "A stenographer"

    async def transcribe(self, clip, hotwords):
        return [Guess(clip.sound.decode())]


async def test_a_new_speaker_is_offered_chosen_heard_and_remembered(lobby, tmp_path, monkeypatch):
    monkeypatch.setitem(SPEAKERS, "parrot", Parrot)
    speech, changes = Speech(lobby.store, tmp_path), {"engine": "parrot"}
    assert speech.shown()["engines"]["parrot"] == "A parrot"
    check(changes, "banter.json#/$defs/speech", "The body")
    await speech.choose(changes)
    assert (await speech.checkup())["ok"]
    assert await speech.clip(Voice("male"), "Halt.") == b"male: Halt."
    assert Speech(lobby.store, tmp_path).shown()["engine"] == "parrot"
    await speech.close()


async def test_a_new_transcriber_is_offered_chosen_and_hears(lobby, tmp_path, monkeypatch):
    monkeypatch.setitem(TRANSCRIBERS, "steno", Stenographer)
    listening, changes = Listening(lobby.store, tmp_path, lambda: None), {"engine": "steno"}
    assert listening.engines["steno"] == "A stenographer"
    check(changes, "listening.json#/$defs/settings", "The body")
    await listening.choose(changes)
    assert (await listening.checkup())["ok"]
    assert await listening.hear(Clip(b"I dodge", "wav"), "", by_gm=False) == [Guess("I dodge")]
    await listening.close()


async def test_an_unknown_engine_is_refused_with_the_known_ones(lobby, tmp_path):
    for feature in (Speech(lobby.store, tmp_path), Listening(lobby.store, tmp_path, lambda: None)):
        with pytest.raises(Malformed, match=r"one of: .*endpoint"):
            await feature.choose({"engine": "parrot"})
