"""With a real llama-server and real Piper. Run with -s to read what they write."""

import io
from pathlib import Path

import pytest

from benchmarks.banter_fights import session
from earpiece.banter.cleanup import cleaned
from earpiece.rules.games import GAMES
from earpiece.voice.speaking.piper import Piper
from earpiece.voice.speaking.speaker import SpeechSettings
from earpiece.voice.speaking.voices import Voice
from tests.banter.scene import eventually, until_still
from tests.harness import Bridge
from tests.real_models import llama_server, needed

pytestmark = pytest.mark.models


@pytest.mark.parametrize("game", GAMES)
def test_a_small_model_writes_most_of_a_fights_lines(tmp_path, game):
    with llama_server() as environment, Bridge(tmp_path / "data", **environment) as bridge:
        assert bridge.ask("POST", "/api/llm/test")["models"]
        table = bridge.table(game, seed=3)
        for commands in session(game, 3, 9):
            for command in commands:
                table.do(**command)
            until_still(lambda: bridge.ask("GET", "/api/llm")["tokens"], 3)
        lines = eventually(lambda: table.ask("GET", "/lines")["lines"])
    print(*(f"{line['source']} {line['cue']}, {line['speaker']}: {line['text']}" for line in lines), sep="\n")
    written = [line["text"] for line in lines if line["source"] == "llm"]
    assert len(set(written)) > len(lines) / 2
    assert [cleaned(text) for text in written] == written


async def test_piper_makes_audible_clips_at_each_voices_own_pace():
    import av
    import numpy

    piper = Piper(SpeechSettings(), Path(needed("EARPIECE_VOICES")), lambda _: None)
    await piper.open()
    seconds = []
    for voice in (Voice("male"), Voice("male", rate=0.6), Voice("male", rate=1.6), Voice("narrator")):
        with av.open(
            io.BytesIO(await piper.clip(voice, "Hold still, Linda, this [[will]] only take a moment."))
        ) as clip:
            samples = numpy.concatenate([frame.to_ndarray()[0] for frame in clip.decode(audio=0)])
            seconds.append(len(samples) / clip.streams.audio[0].rate)
        assert samples.std() > 0.03
    await piper.close()
    assert 1 < seconds[2] < seconds[0] < seconds[1] < 10
