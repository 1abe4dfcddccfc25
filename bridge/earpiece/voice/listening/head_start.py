"""Work that is done while the key is still held. Only a worker can import this.

A speaker falls silent before they let go, so the recording up to that pause is transcribed at once. If the whole
recording turns out to say no more, its transcript is ready.
"""

from collections import deque
from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple

from earpiece.voice.listening.clips import Clip
from earpiece.voice.listening.messages import Guess, Job
from earpiece.voice.listening.samples import Samples, decode, speaks_after, speech_in

_MOST_KEPT = 8


class _Start(NamedTuple):
    """The start of a recording, without its sound."""

    size: int
    digest: bytes
    samples: int
    hotwords: str
    guesses: list[Guess]

    def begins(self, clip: Clip) -> bool:
        return sha256(clip.sound[: self.size]).digest() == self.digest


class HeadStart:
    def __init__(self, transcribe: Callable[[Samples, str, bool], list[Guess]]) -> None:
        self._transcribe = transcribe
        self._starts: deque[_Start] = deque(maxlen=_MOST_KEPT)

    def hear(self, job: Job) -> list[Guess]:
        clip, samples = job.clip, decode(job.clip)
        start = next((one for one in self._starts if one.begins(clip)), None)
        if start:
            self._starts.remove(start)
        if start and start.hotwords == job.hotwords and not speaks_after(samples, start.samples):
            guesses = start.guesses
        else:
            speech = speech_in(samples)
            guesses = self._transcribe(speech, job.hotwords, job.careful) if speech.size else []
        if job.unfinished:
            digest = sha256(clip.sound).digest()
            self._starts.append(_Start(len(clip.sound), digest, len(samples), job.hotwords, guesses))
        return guesses
