"""Whisper, fetched once and run on a window that suits a short command."""

import io
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.utils import _MODELS
from huggingface_hub import snapshot_download
from huggingface_hub.utils.tqdm import tqdm

from earpiece.voice.listening.clips import MOST_SECONDS, CannotListen
from earpiece.voice.listening.messages import Guess
from earpiece.voice.listening.samples import RATE, Samples

SHORT_WINDOW = 15  # seconds; below this, the smaller models start to repeat themselves

_FILES = ["config.json", "preprocessor_config.json", "model.bin", "tokenizer.json", "vocabulary.*"]
_WHOLE = "complete"  # marks a download that ran to its end
_TOKENS_A_SECOND = 8  # about twice as many as fast speech needs, so that a loop ends early
_MOST_TOKENS = 448
_BEAM = 5


class Whisper:
    def __init__(self, folder: Path, *, full_window: bool) -> None:
        for needed in ("model.bin", "tokenizer.json"):
            if not (folder / needed).is_file():
                raise CannotListen(f"It has no {needed}, so it is not a Whisper model in CTranslate2 format.")
        threads = min(os.cpu_count() or 1, 4)
        self._model = WhisperModel(str(folder), device="cpu", compute_type="int8", cpu_threads=threads)
        multilingual = self._model.model.is_multilingual
        self._tokenizer = Tokenizer(self._model.hf_tokenizer, multilingual, task="transcribe", language="en")
        self._shortest = MOST_SECONDS if full_window else SHORT_WINDOW

    def transcribe(self, speech: Samples, hotwords: str) -> list[Guess]:
        """`WhisperModel.transcribe` always pads to 30 s, and encoding that padding is most of its work."""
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


def on_disk(model: str, downloads: Path) -> Path | None:
    if Path(model).expanduser().is_dir():
        return Path(model).expanduser()
    folder = _folder(model, downloads)
    return folder if (folder / _WHOLE).exists() else None


def download(model: str, downloads: Path, report: Callable[[int, int], None]) -> Path:
    """`report` gets the bytes done and the bytes known of."""

    class Progress(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **{**options, "file": io.StringIO(), "disable": False})  # type: ignore[no-untyped-call]

        def display(self, *_: Any, **__: Any) -> None:
            if self.unit == "B" and self.total:
                report(int(self.n), int(self.total))

    folder = _folder(model, downloads)
    snapshot_download(_repository(model), local_dir=folder, allow_patterns=_FILES, tqdm_class=Progress)
    if (folder / "model.bin").exists():
        (folder / _WHOLE).touch()
    return folder


def _repository(model: str) -> str:
    repository: str = _MODELS.get(model, model)
    owner, _, name = repository.partition("/")
    if not (owner[:1].isalnum() and name) or not set(owner + name).isdisjoint("/\\:"):
        raise CannotListen("It is neither a folder, a model's name such as base or small.en, nor an owner/name.")
    return repository


def _folder(model: str, downloads: Path) -> Path:
    return downloads / _repository(model).replace("/", "--")
