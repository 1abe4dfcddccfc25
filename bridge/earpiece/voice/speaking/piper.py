"""Piper: two voices, and quick on any computer."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

from earpiece.voice.speaking.local import LocalSpeaker, Say, espeak_data, onnx_model
from earpiece.voice.speaking.voices import Voice
from earpiece.voice.status import Report
from earpiece.voice.workers.messages import reading

if TYPE_CHECKING:
    from earpiece.voice.speaking.local import Samples

_MAN, _WOMAN = "en_US-john-medium.onnx", "en_US-ljspeech-medium.onnx"
_FILES = [f"en/en_US/{name.split('-')[1]}/medium/{name}{end}" for name in (_MAN, _WOMAN) for end in ("", ".json")]
_BRISK = 1.15  # these voices learned from audiobooks, and a taunt is quicker


class Piper(LocalSpeaker):
    name = "Piper"
    title = "Piper: 2 voices, quicker (130 MB download)"
    most_ahead = 40

    @staticmethod
    def load(folder: Path, report: Report) -> Say:
        import numpy as np
        from piper_tts import PiperConfig, PiperVoice, SynthesisConfig

        from earpiece.voice.workers.downloads import fetch

        def loaded(name: str) -> PiperVoice:
            with reading(path := folder / f"{name}.json"):
                config = PiperConfig.from_dict(json.loads(path.read_bytes()))
            return PiperVoice(onnx_model(folder / name, arena=False), config, espeak_data())

        fetch("rhasspy/piper-voices", _FILES, folder, report)
        man, woman = loaded(_MAN), loaded(_WOMAN)

        def say(voice: Voice, text: str) -> tuple["Samples", int]:
            pace = SynthesisConfig(length_scale=1 / (voice.speed * _BRISK))
            speaker = man if voice.kind == "male" else woman
            chunks = [chunk.audio_float_array for chunk in speaker.synthesize(text, pace)]
            return np.concatenate([np.zeros(0, np.float32), *chunks]), speaker.config.sample_rate

        return say
