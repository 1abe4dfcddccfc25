"""Speech made on this computer, by Piper."""

import asyncio
import io
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from earpiece.llm import Fault
from earpiece.voice.speaking.downloads import fetch_voice
from earpiece.voice.speaking.pieces import quick_start
from earpiece.voice.speaking.voices import Voice

if TYPE_CHECKING:
    from piper import PiperVoice

MODELS = {"narrator": "en_US-ljspeech-medium", "female": "en_US-ljspeech-medium", "male": "en_US-john-medium"}
_BIT_RATE = 48_000
_BRISK = 1.15  # these voices learned from audiobooks, and a taunt is quicker
_SILENT = 0.01


class Piper:
    most_ahead = 40

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._loaded: dict[str, PiperVoice] = {}
        self._thread = ThreadPoolExecutor(1, "piper")

    async def open(self, on_progress: Callable[[float], object]) -> None:
        """Fetch whichever voices are missing, and load them."""
        if not (find_spec("piper") and find_spec("av")):
            raise Fault("unset", 'Piper is not installed. Install Earpiece with its voice extra: "earpiece[voice]".')
        names = sorted(set(MODELS.values()))

        def progress(done: int, part: float) -> None:
            on_progress((done + part) / len(names))

        for done, name in enumerate(names):
            if not all((self._folder / f"{name}{ending}").is_file() for ending in (".onnx", ".onnx.json")):
                await fetch_voice(name, self._folder, partial(progress, done))
        for name in names:
            await asyncio.get_running_loop().run_in_executor(self._thread, self._load, name)

    def pieces(self, text: str) -> list[str]:
        return quick_start(text)

    async def clip(self, voice: Voice, text: str) -> bytes:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, self._speak, voice, text)
        except Exception as error:  # its native parts raise types of their own
            raise Fault("empty", f"Piper could not say a line: {error}") from error

    async def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _load(self, name: str) -> None:
        path = self._folder / f"{name}.onnx"
        try:
            import onnxruntime
            from piper import PiperConfig, PiperVoice

            # Left to itself the runtime keeps every core spinning after a clip, while the model and browser need them.
            options = onnxruntime.SessionOptions()
            options.add_session_config_entry("session.intra_op.allow_spinning", "0")
            config = PiperConfig.from_dict(json.loads(path.with_name(f"{path.name}.json").read_bytes()))
            session = onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
            self._loaded[name] = PiperVoice(session, config)
            self._speak(Voice(next(kind for kind, model in MODELS.items() if model == name)), "Ready.")
        except Exception as error:  # as above
            raise Fault("model", f"{path} cannot be loaded. Delete it and press Test. ({str(error)[:200]})") from error

    def _speak(self, voice: Voice, text: str) -> bytes:
        import av
        import numpy
        from piper import SynthesisConfig

        speaker = self._loaded[MODELS[voice.kind]]
        # Piper reads what is in double square brackets as phonemes.
        chunks = speaker.synthesize(
            text.replace("[", " "), SynthesisConfig(length_scale=1 / (voice.speed * _BRISK), volume=0.9)
        )
        samples = numpy.concatenate([*(chunk.audio_float_array for chunk in chunks), numpy.zeros(512, "float32")])
        samples = samples[max(0, int(numpy.argmax(abs(samples) > _SILENT)) - 200) :]  # no pause before the first word
        frame = av.AudioFrame.from_ndarray(samples[None].astype("float32"), format="fltp", layout="mono")
        frame.sample_rate = speaker.config.sample_rate
        clip = io.BytesIO()
        with av.open(clip, "w", format="mp3") as file:
            stream = file.add_stream(
                "mp3", frame.sample_rate, {"compression_level": "7"}, layout="mono", bit_rate=_BIT_RATE
            )
            assert isinstance(stream, av.AudioStream)
            file.mux([*stream.encode(frame), *stream.encode(None)])
        return clip.getvalue()
