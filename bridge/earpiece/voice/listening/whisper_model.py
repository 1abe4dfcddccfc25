"""Whisper, run on little more than the speech itself. Only a worker can import this.

`WhisperModel.transcribe` pads every clip to 30 s, and encoding that padding is most of its work. On a short window
alone, the decoder never meets the end that it was trained on, and starts the phrase again. So the end of a silent
30 s is encoded once, and joined to every short window. The smallest model may repeat itself even so, and then gets
the whole window.
"""

import os
from pathlib import Path

import numpy as np
from ctranslate2 import StorageView
from faster_whisper import WhisperModel
from faster_whisper.tokenizer import Tokenizer

from earpiece.voice.listening.clips import MOST_SECONDS, RATE
from earpiece.voice.listening.messages import Guess
from earpiece.voice.listening.samples import Samples
from earpiece.voice.phrases.words import words_of

_QUICK_WINDOW, _CAREFUL_WINDOW = 5, 12  # seconds, at least
_QUICK_BEAM, _CAREFUL_BEAM = 4, 5
_ENDING = 50  # encoded frames, which is a second
_TOKENS_A_SECOND = 8  # about twice as many as fast speech needs, so that a loop ends early
_MOST_TOKENS = 448
# Or most of the beam goes on ways to punctuate the same words.
_FLOURISHES = ("...", " ...", "..", "\u2026", "!", "-", " -", "--", ";", ":", '."', '!"', ',"')
_USUAL_SUPPRESSIONS = -1


def repeats_itself(text: str) -> bool:
    words = [word.plain for word in words_of(text)]
    size = min(3, len(words) // 2) or 1
    runs = [tuple(words[start : start + size]) for start in range(len(words) - size + 1)]
    return len(set(runs)) < len(runs)


class Model:
    def __init__(self, folder: Path, *, full_window: bool) -> None:
        threads = min(os.cpu_count() or 1, 4)
        self._model = WhisperModel(str(folder), device="cpu", compute_type="int8", cpu_threads=threads)
        multilingual = self._model.model.is_multilingual
        self._tokenizer = Tokenizer(self._model.hf_tokenizer, multilingual, task="transcribe", language="en")
        flourishes = [tokens[0] for tokens in map(self._tokenizer.encode, _FLOURISHES) if len(tokens) == 1]
        self._suppressed = [_USUAL_SUPPRESSIONS, *flourishes]
        self._full_window = full_window
        self._ending = self._encoded(np.zeros(RATE, np.float32), MOST_SECONDS)[:, -_ENDING:].copy()

    def transcribe(self, speech: Samples, hotwords: str, careful: bool) -> list[Guess]:
        seconds, beam = len(speech) / RATE, _CAREFUL_BEAM if careful else _QUICK_BEAM
        window = max(seconds + 1, _CAREFUL_WINDOW if careful else _QUICK_WINDOW)
        if not self._full_window and window <= MOST_SECONDS - 1:
            short = np.concatenate([self._encoded(speech, window), self._ending], axis=1)
            guesses = self._decoded(short, seconds, hotwords, beam)
            if not repeats_itself(guesses[0].text):
                return guesses
        return self._decoded(self._encoded(speech, MOST_SECONDS), seconds, hotwords, beam)

    def _decoded(self, encoded: Samples, seconds: float, hotwords: str, beam: int) -> list[Guess]:
        prompt = self._model.get_prompt(self._tokenizer, [], without_timestamps=True, hotwords=hotwords)
        wanted = 16 + int(seconds * _TOKENS_A_SECOND)
        [result] = self._model.model.generate(
            StorageView.from_array(encoded),
            [prompt],
            beam_size=beam,
            num_hypotheses=beam,
            return_scores=True,
            suppress_tokens=self._suppressed,
            max_length=min(max(len(prompt), wanted) + wanted, _MOST_TOKENS),  # at most half of it goes to new tokens
        )
        chances = [score * len(tokens) for tokens, score in zip(result.sequences_ids, result.scores, strict=True)]
        return [
            Guess(self._tokenizer.decode(tokens).strip(), max(chances[0] - chance, 0))
            for tokens, chance in zip(result.sequences_ids, chances, strict=True)
        ]

    def _encoded(self, speech: Samples, seconds: float) -> Samples:
        """Every frame of silence is the same, so the padding is copied and not worked out."""
        frames = int(seconds * self._model.frames_per_second / 2) * 2
        features = self._model.feature_extractor(np.pad(speech, (0, RATE // 10)))[:, :frames]
        return np.array(self._model.encode(np.pad(features, ((0, 0), (0, frames - features.shape[1])), mode="edge")))
