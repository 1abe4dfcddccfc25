"""Whisper on this computer, fetched once and run in a worker."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from earpiece.voice.listening.clips import RATE, Clip
from earpiece.voice.listening.messages import Guess, Job
from earpiece.voice.listening.transcriber import ListeningSettings, Transcriber
from earpiece.voice.status import Report, Status
from earpiece.voice.workers import NO_EXTRA, has_voice_extra
from earpiece.voice.workers.messages import NotDownloaded, NotLoaded, reading
from earpiece.voice.workers.worker import Worker

_FILES = ["model.bin", "tokenizer.json"]
_OPTIONAL_FILES = ["config.json", "preprocessor_config.json", "vocabulary.json", "vocabulary.txt"]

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

    async def listen_again(self, clip: Clip, hint: str) -> list[Guess]:
        return await self._worker.ask(Job(clip, hint, careful=True))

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
    from earpiece.voice.listening.whisper_model import Model

    folder = Path(settings.model).expanduser()
    if not folder.is_dir():
        folder = _downloaded(settings.model, downloads, may_download, report)
    for needed in _FILES:
        if not (folder / needed).is_file():
            raise NotLoaded(f"{settings.model} has no {needed}. Choose a Whisper model in CTranslate2 format.")
    with reading(folder):
        model = Model(folder, full_window=settings.full_window)
    second = np.zeros(RATE, np.float32)  # the first run of each is the slowest
    speech_in(second)
    model.transcribe(second, "", False)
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
