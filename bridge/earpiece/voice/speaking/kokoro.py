"""Kokoro: 28 English voices, and the most natural speech that runs on this computer."""

import json
import textwrap
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from earpiece.voice.speaking.local import LocalSpeaker, Say, espeak_data, onnx_model
from earpiece.voice.speaking.pieces import without_gaps
from earpiece.voice.speaking.speaker import SpeechSettings
from earpiece.voice.speaking.voices import Voice
from earpiece.voice.status import Report
from earpiece.voice.workers.messages import reading

if TYPE_CHECKING:
    from earpiece.voice.speaking.local import Samples

# A name starts with its accent, American or British, and its gender.
_BY_KIND = {
    "narrator": "bf_emma",
    "female": "af_heart af_bella bf_isabella af_sarah af_kore af_aoede af_nicole af_nova af_alloy af_sky bf_alice "
    "af_jessica bf_lily af_river",
    "male": "am_michael bm_george am_fenrir am_puck bm_fable bm_lewis am_onyx am_echo bm_daniel am_eric am_liam "
    "am_santa am_adam",
}
NAMES = " ".join(_BY_KIND.values()).split()
_FILES = ["onnx/model_quantized.onnx", "tokenizer.json", *(f"voices/{name}.bin" for name in NAMES)]
_ACCENTS = {"a": "en-us", "b": "en"}  # as espeak calls them
_NEAREST = str.maketrans("ʲrxɬ", "jɹkl")  # for sounds that espeak writes and Kokoro's English lacks
_MOST_SOUNDS = 509  # in one run of the model, which has a style for each length
_STYLE = 256
_RATE = 24_000
_SLOW = 1.5  # times as fast as speech


def cast(voice: Voice) -> str:
    """One of the persona's own voices, if any is of the right kind."""
    usual = _BY_KIND[voice.kind].split()
    suited = [name for name in voice.names if name in (NAMES if voice.kind == "narrator" else usual)] or usual
    return suited[voice.number % len(suited)]


class Kokoro(LocalSpeaker):
    name = "Kokoro"
    title = "Kokoro: 28 voices, the best (110 MB download)"
    most_ahead = 8

    def __init__(self, settings: SpeechSettings, folder: Path, report: Report) -> None:
        super().__init__(settings, folder, report)
        # A line that was voiced ahead must be cut the same way again, though the pace has changed.
        self._cut = lru_cache(1024)(lambda text: without_gaps(text, min(self.paces)))

    def pieces(self, text: str) -> list[str]:
        return self._cut(text)

    async def notice(self) -> str:
        return "Lines may start late on this computer. Piper is quicker." if max(self.paces) < _SLOW else ""

    @staticmethod
    def load(folder: Path, report: Report) -> Say:
        import numpy as np
        from piper_tts.phonemize_espeak import EspeakPhonemizer

        from earpiece.voice.workers.downloads import fetch

        folder /= "kokoro"
        fetch("onnx-community/Kokoro-82M-v1.0-ONNX", _FILES, folder, report)
        model, espeak = onnx_model(folder / "model_quantized.onnx"), EspeakPhonemizer(espeak_data())
        with reading(folder):
            tokens = json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"]
            styles = {
                name: np.fromfile(folder / f"{name}.bin", np.float32).reshape(_MOST_SOUNDS + 1, 1, _STYLE)
                for name in NAMES
            }

        def run(name: str, sounds: str, speed: float) -> "Samples":
            ids = [tokens[sound] for sound in sounds if sound in tokens]
            inputs = {"input_ids": [[0, *ids, 0]], "style": styles[name][len(ids)], "speed": [speed]}
            samples: Samples = model.run(None, inputs)[0].ravel()
            return samples

        def say(voice: Voice, text: str) -> tuple["Samples", int]:
            name = cast(voice)
            sounds = " ".join(map("".join, espeak.phonemize(_ACCENTS[name[0]], text))).translate(_NEAREST)
            # These voices differ already, and a large shift in pitch spoils them. So the rate that a clip claims
            # undoes most of the shift that listeners will add.
            shift = voice.playback if voice.effect == "giant" else voice.playback**0.4
            parts = [run(name, part, voice.rate / shift) for part in textwrap.wrap(sounds, _MOST_SOUNDS) or ["."]]
            return np.concatenate(parts), round(_RATE * shift / voice.playback)

        return say
