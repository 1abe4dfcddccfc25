"""Decoding a clip, and finding the speech in it. Only a worker can import this."""

import io
from itertools import chain

import av
import numpy as np
from faster_whisper.vad import get_speech_timestamps
from numpy.typing import NDArray

from earpiece.rules.refusals import Malformed, TooLarge
from earpiece.voice.listening.clips import MOST_SECONDS, RATE, Clip

Samples = NDArray[np.float32]

_DETECTORS_LAG = RATE // 10


def decode(clip: Clip) -> Samples:
    """Browsers write no duration, so samples are counted as they come."""
    resampler = av.AudioResampler("flt", "mono", RATE)
    pieces, length = [], 0
    try:
        with av.open(io.BytesIO(clip.sound), "r", format=clip.container) as container:
            if not container.streams.audio:
                raise Malformed("The recording holds no sound.")
            for frame in chain(container.decode(audio=0), [None]):
                for piece in resampler.resample(frame):
                    pieces.append(piece.to_ndarray()[0])
                    length += piece.samples
                if length > MOST_SECONDS * RATE:
                    raise TooLarge(f"That recording is too long. Say one thing, in at most {MOST_SECONDS} seconds.")
    except (av.FFmpegError, ValueError) as error:
        raise Malformed("The recording is damaged and cannot be played.") from error
    if not length:
        raise Malformed("The recording holds no sound.")
    return np.nan_to_num(np.concatenate(pieces, dtype=np.float32)).clip(-1, 1)


def speech_in(samples: Samples) -> Samples:
    """Without the quiet at either end, and empty if nobody speaks: given hotwords, Whisper reads them into silence."""
    spans = get_speech_timestamps(samples, min_speech_duration_ms=100)
    return samples[spans[0]["start"] : spans[-1]["end"]] if spans else samples[:0]


def speaks_after(samples: Samples, length: int) -> bool:
    """Whether anything is said once the first `length` of them are past."""
    spans = get_speech_timestamps(samples, min_speech_duration_ms=0, min_silence_duration_ms=50, speech_pad_ms=0)
    return bool(spans) and spans[-1]["end"] > length + _DETECTORS_LAG
