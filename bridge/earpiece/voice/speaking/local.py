"""What the engines that speak on this computer share: a worker, and a clean clip."""

import io
import os
import time
from abc import abstractmethod
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from earpiece.llm import Fault
from earpiece.voice.speaking.pieces import quick_start
from earpiece.voice.speaking.speaker import Speaker, SpeechSettings
from earpiece.voice.speaking.voices import Voice
from earpiece.voice.status import Report
from earpiece.voice.workers import NO_EXTRA, has_voice_extra
from earpiece.voice.workers.messages import reading
from earpiece.voice.workers.worker import Worker

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from onnxruntime import InferenceSession

    Samples = NDArray[np.float32]

Say = Callable[[Voice, str], tuple["Samples", int]]  # with how many of them make a second

_BIT_RATE, _CLIP_RATE = 48_000, 24_000
_PEAK = 0.9
_SILENT = 0.01
_BEFORE, _AFTER = 2, 16  # hundredths of a second of quiet that are kept around each sound


class LocalSpeaker(Speaker):
    name: ClassVar[str]

    def __init__(self, settings: SpeechSettings, folder: Path, report: Report) -> None:
        self._worker = Worker(self.name, partial(_load, type(self), folder.absolute()), report)
        self.paces: deque[float] = deque(maxlen=5)  # seconds of speech made in a second, for the latest clips

    @staticmethod
    @abstractmethod
    def load(folder: Path, report: Report) -> Say:
        """Runs in the worker."""

    async def open(self) -> None:
        if not has_voice_extra():
            raise Fault("unset", NO_EXTRA)
        await self.clip(Voice("narrator"), "Ready when you are.")  # the first is the slowest

    def pieces(self, text: str) -> list[str]:
        return quick_start(text)

    async def clip(self, voice: Voice, text: str) -> bytes:
        clip, pace = await self._worker.ask((voice, text))
        self.paces.append(pace)
        return clip

    async def close(self) -> None:
        await self._worker.close()


def onnx_model(path: Path, *, arena: bool = True) -> "InferenceSession":
    import onnxruntime

    # Left to itself the runtime keeps every core spinning after a clip, while the model and browser need them.
    options = onnxruntime.SessionOptions()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_cpu_mem_arena = arena  # a little quicker, but it keeps whatever the longest sentence took
    with reading(path):
        return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


def espeak_data() -> Path:
    """espeak ends the process if the path to its data is long, so the worker moves there."""
    from piper_tts.phonemize_espeak import ESPEAK_DATA_DIR

    os.chdir(ESPEAK_DATA_DIR.parent)
    return Path(ESPEAK_DATA_DIR.name)


def _load(
    engine: type[LocalSpeaker], folder: Path, report: Report
) -> Callable[[tuple[Voice, str]], tuple[bytes, float]]:
    say = engine.load(folder, report)

    def work(job: tuple[Voice, str]) -> tuple[bytes, float]:
        (voice, text), start = job, time.perf_counter()
        # What is in double square brackets would be read as phonemes.
        samples, rate = say(voice, "".join(c if c.isprintable() and c != "[" else " " for c in text))
        samples = _tightened(samples, rate)
        return _mp3(samples, rate), len(samples) / rate / voice.playback / (time.perf_counter() - start)

    return work


def _tightened(samples: "Samples", rate: int) -> "Samples":
    """At a standard loudness, with no wait for the first word and no long pause."""
    import numpy as np

    width = rate // 100
    slices = np.pad(samples, (0, _AFTER * width + -len(samples) % width)).reshape(-1, width)
    slices = slices * (_PEAK / max(float(abs(slices).max()), _SILENT))
    loud = abs(slices).max(axis=1) > _SILENT
    near = np.convolve(loud, np.ones(_BEFORE + 1 + _AFTER))[_BEFORE : _BEFORE + len(loud)] > 0
    kept: Samples = (slices[near] if near.any() else slices[-_AFTER:]).ravel().astype(np.float32)
    return kept


def _mp3(samples: "Samples", rate: int) -> bytes:
    import av

    frame = av.AudioFrame.from_ndarray(samples[None], format="fltp", layout="mono")
    frame.sample_rate = rate
    clip = io.BytesIO()
    with av.open(clip, "w", format="mp3") as file:
        stream = file.add_stream("mp3", _CLIP_RATE, {"compression_level": "7"}, layout="mono", bit_rate=_BIT_RATE)
        assert isinstance(stream, av.AudioStream)
        file.mux([*stream.encode(frame), *stream.encode(None)])
    return clip.getvalue()
