"""Whisper on this computer, fetched once and run on a window that suits a short command."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from earpiece.voice.listening.clips import MOST_SECONDS, RATE, Clip
from earpiece.voice.listening.messages import Guess, Job
from earpiece.voice.listening.transcriber import ListeningSettings, Transcriber
from earpiece.voice.status import Report, Status
from earpiece.voice.workers import NO_EXTRA, has_voice_extra
from earpiece.voice.workers.messages import NotDownloaded, NotLoaded, reading
from earpiece.voice.workers.worker import Worker

if TYPE_CHECKING:
    from earpiece.voice.listening.samples import Samples

SHORT_WINDOW = 15  # seconds; below this, the smaller models start to repeat themselves

_FILES = ["model.bin", "tokenizer.json"]
_OPTIONAL_FILES = ["config.json", "preprocessor_config.json", "vocabulary.json", "vocabulary.txt"]
_TOKENS_A_SECOND = 8  # about twice as many as fast speech needs, so that a loop ends early
_MOST_TOKENS = 448
_BEAM = 5

_ASLEEP = Status("asleep", "The speech model loads when someone first talks.")
_NO_EXTRA = Status("off", f"{NO_EXTRA} Typed phrases work without it.")


class Whisper(Transcriber):
    title = "On this computer"

    def __init__(self, settings: ListeningSettings, folder: Path, report: Report) -> None:
        self._load = partial(_load, settings, folder / "whisper")
        self._worker = Worker(f"the speech model {settings.model}", partial(self._load, False), report, yields=True)

    def at_rest(self) -> Status:
        return _ASLEEP if has_voice_extra() else _NO_EXTRA

    def wake(self, *, may_download: bool) -> None:
        if not self._worker.alive:
            self._worker.load = partial(self._load, may_download)
            self._worker.start()

    async def transcribe(self, clip: Clip, hotwords: str) -> list[Guess]:
        return await self._worker.ask(Job(clip, hotwords))

    async def get_ahead(self, clip: Clip, hotwords: str) -> None:
        await self._worker.ask(Job(clip, hotwords, unfinished=True))

    async def close(self) -> None:
        await self._worker.close()


def _load(
    settings: ListeningSettings, downloads: Path, may_download: bool, report: Report
) -> Callable[[Job], list[Guess]]:
    """Runs in the worker."""
    import numpy as np

    from earpiece.voice.listening.head_start import HeadStart
    from earpiece.voice.listening.samples import speech_in

    folder = Path(settings.model).expanduser()
    if not folder.is_dir():
        folder = _downloaded(settings.model, downloads, may_download, report)
    for needed in _FILES:
        if not (folder / needed).is_file():
            raise NotLoaded(f"{settings.model} has no {needed}. Choose a Whisper model in CTranslate2 format.")
    with reading(folder):
        model = _Model(folder, full_window=settings.full_window)
    second = np.zeros(RATE, np.float32)  # the first run of each is the slowest
    speech_in(second)
    model.transcribe(second, "")
    return HeadStart(model.transcribe).hear


def _downloaded(model: str, downloads: Path, may_download: bool, report: Report) -> Path:
    from faster_whisper.utils import _MODELS

    from earpiece.voice.workers.downloads import fetch

    repository: str = _MODELS.get(model, model)
    owner, _, name = repository.partition("/")
    if not (owner[:1].isalnum() and name) or not set(owner + name).isdisjoint("/\\:"):
        raise NotLoaded(f"{model} is neither a folder, a model's name such as base or small.en, nor an owner/name.")
    folder = downloads / f"{owner}--{name}"
    if not (may_download or all((folder / name).is_file() for name in _FILES)):
        raise NotDownloaded("The GM has yet to download the speech model, in the GM panel under Listening.")
    fetch(repository, _FILES, folder, report, _OPTIONAL_FILES)
    return folder


class _Model:
    def __init__(self, folder: Path, *, full_window: bool) -> None:
        from faster_whisper import WhisperModel
        from faster_whisper.tokenizer import Tokenizer

        threads = min(os.cpu_count() or 1, 4)
        self._model = WhisperModel(str(folder), device="cpu", compute_type="int8", cpu_threads=threads)
        multilingual = self._model.model.is_multilingual
        self._tokenizer = Tokenizer(self._model.hf_tokenizer, multilingual, task="transcribe", language="en")
        self._shortest = MOST_SECONDS if full_window else SHORT_WINDOW

    def transcribe(self, speech: "Samples", hotwords: str) -> list[Guess]:
        """`WhisperModel.transcribe` always pads to 30 s, and encoding that padding is most of its work."""
        import numpy as np

        model, seconds = self._model, len(speech) / RATE
        window = self._shortest if seconds < self._shortest - 2 else MOST_SECONDS
        # Every frame of silence is the same, so the padding is copied and not worked out.
        frames = window * model.frames_per_second
        features = model.feature_extractor(np.pad(speech, (0, RATE // 10)))[:, :frames]
        features = np.pad(features, ((0, 0), (0, frames - features.shape[1])), mode="edge")
        prompt = model.get_prompt(self._tokenizer, [], without_timestamps=True, hotwords=hotwords)
        wanted = 16 + int(seconds * _TOKENS_A_SECOND)
        # CTranslate2 gives at most half of `max_length` to new tokens.
        length = min(max(len(prompt), wanted) + wanted, _MOST_TOKENS)
        [result] = model.model.generate(
            model.encode(features),
            [prompt],
            beam_size=_BEAM,
            num_hypotheses=_BEAM,
            return_scores=True,
            max_length=length,
        )
        chances = [score * len(tokens) for tokens, score in zip(result.sequences_ids, result.scores, strict=True)]
        return [
            Guess(self._tokenizer.decode(tokens).strip(), max(chances[0] - chance, 0))
            for tokens, chance in zip(result.sequences_ids, chances, strict=True)
        ]
