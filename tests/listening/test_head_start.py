"""Transcribing while the key is held, with the real decoder and speech detector."""

import asyncio
import io
import wave

import pytest

from earpiece.voice.engines import TRANSCRIBERS
from earpiece.voice.listening.clips import Clip
from earpiece.voice.listening.listening import Listening
from earpiece.voice.listening.messages import Guess, Job
from earpiece.voice.listening.transcriber import Transcriber
from tests.listening.servers import RECORDING
from tests.real_models import needs_voice_extra

pytestmark = needs_voice_extra


@pytest.fixture(scope="module")
def clips():
    """One recording, as it stands at a pause, after more silence, and after more words."""
    with wave.open(str(RECORDING)) as source:
        params, speech = source.getparams(), source.readframes(source.getnframes())
    silence, file = bytes(params.framerate * params.sampwidth // 2), io.BytesIO()
    with wave.open(file, "wb") as longer:
        longer.setparams(params)
        longer.writeframes(speech + silence + speech)
    whole = file.getvalue()
    pause = len(whole) - len(speech) - len(silence)
    return [Clip(whole[:size], "wav") for size in (pause, pause + len(silence), len(whole))]


@pytest.fixture
def hear():
    """Its transcripts count the times that it has had to listen."""
    from earpiece.voice.listening.head_start import HeadStart

    turns = iter("123")
    head_start = HeadStart(lambda *_: [Guess(next(turns))])
    return lambda *job, **more: head_start.hear(Job(*job, **more))[0].text


def test_silence_after_a_pause_is_not_listened_to_again_and_nothing_is_kept(hear, clips):
    assert [hear(clips[0], "Linda", unfinished=True), hear(clips[1], "Linda"), hear(clips[1], "Linda")] == list("112")


def test_more_words_are(hear, clips):
    assert [hear(clips[0], "Linda", unfinished=True), hear(clips[2], "Linda")] == list("12")


def test_so_are_the_same_words_once_other_names_are_in_sight(hear, clips):
    assert [hear(clips[0], "Linda", unfinished=True), hear(clips[1], "Keith")] == list("12")


def test_one_speakers_beginning_is_never_taken_for_anothers(hear, clips):
    other = Clip(clips[1].sound[:100] + b"\x01\x01" + clips[1].sound[102:], "wav")
    assert [hear(clips[0], "Linda", unfinished=True), hear(other, "Linda")] == list("12")


async def test_a_slow_engine_skips_to_the_latest_pause(lobby, tmp_path, monkeypatch):
    begun, free = [], asyncio.Event()

    class Slow(Transcriber):
        title = "Slow"

        def __init__(self, *_):
            pass

        async def get_ahead(self, clip, hotwords):
            begun.append(clip.sound)
            await free.wait()

    monkeypatch.setitem(TRANSCRIBERS, "local", Slow)
    listening = Listening(lobby.store, tmp_path, lambda: None)
    pauses = asyncio.gather(*(listening.get_ahead(Clip(sound, "wav"), "") for sound in (b"1", b"2", b"3", b"4")))
    await asyncio.sleep(0)
    free.set()
    await pauses
    assert begun == [b"1", b"4"]


def test_a_transcript_that_starts_again_is_noticed():
    from earpiece.voice.listening.whisper_model import repeats_itself

    assert all(map(repeats_itself, ["Pass. Pass.", "Oh, Cher says I dodge, Cher says I dodge,"]))
    assert not any(map(repeats_itself, ["", "Pass.", "I shove the guard into the guard house."]))
