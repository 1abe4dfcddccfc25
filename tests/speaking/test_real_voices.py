"""Kokoro's and Piper's clips, as they leave the worker."""

import io
from pathlib import Path

import pytest

from earpiece.voice.engines import SPEAKERS
from earpiece.voice.speaking.speaker import SpeechSettings
from earpiece.voice.speaking.voices import Voice
from tests.real_models import needed

pytestmark = pytest.mark.models


def played(voice, clip):
    """Its seconds at the speed that listeners use, and its loudness."""
    import av
    import numpy

    with av.open(io.BytesIO(clip)) as file:
        samples = numpy.concatenate([frame.to_ndarray()[0] for frame in file.decode(audio=0)])
        return len(samples) / file.streams.audio[0].codec_context.sample_rate / voice.playback, samples.std()


@pytest.fixture(params=["kokoro", "piper"])
async def speaker(request):
    made = SPEAKERS[request.param](SpeechSettings(), Path(needed("EARPIECE_VOICES")), lambda _: None)
    await made.open()
    yield made
    await made.close()


async def test_clips_are_audible_and_at_each_voices_own_pace(speaker):
    seconds = []
    for voice in (Voice("male", rate=1.6), Voice("male", pitch=1.5), Voice("male", rate=0.6)):
        length, loudness = played(
            voice, await speaker.clip(voice, "Hold still, Linda, this [[will]] only take a moment.")
        )
        assert loudness > 0.03
        seconds.append(length)
    assert 1 < seconds[0] < seconds[1] < seconds[2] < 10


async def test_a_line_is_cut_the_same_way_however_the_pace_changes(speaker):
    line = "Ha, you could not hit the broad side of a stationary barn. Try again."
    first = speaker.pieces(line)
    speaker.paces.extend([100] * 5)
    assert (" ".join(first), speaker.pieces(line)) == (line, first)
    assert speaker.pieces(f"{line} Please.")[0] == "Ha,"


async def test_odd_text_gives_a_clip_and_ends_no_worker(speaker):
    for text in ("...", "\U0001f600", "a\0b", "\u4f60\u597d", "<speak>$3.50 & 7%</speak>", "7" * 90):
        assert (await speaker.clip(Voice("female"), text)).startswith(b"ID3")
