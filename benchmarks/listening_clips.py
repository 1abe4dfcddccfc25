"""Synthetic recordings: a Piper voice or a noise, roughened, then encoded as a browser would."""

import hashlib
import io
from functools import cache
from pathlib import Path

import av
import numpy as np
from numpy.typing import NDArray
from piper_tts import PiperVoice, SynthesisConfig
from platformdirs import user_cache_path

CACHE = user_cache_path("earpiece-benchmarks") / "listening"
RATE = 22_050
QUIETEST_NOISE, LOUDEST_NOISE = 30, 15  # decibels below the speech
_SPEECH, _QUIET = 0.03, 0.2
_AUDIBLE = 0.02  # of the loudest
_PAUSE = 0.14  # seconds: the browser's wait, and the width of its meter

Wave = NDArray[np.float64]


def clip_of(words: str, voice: Path) -> bytes:
    """Words in brackets name a noise. Pace, pitch, volume and noise differ from clip to clip."""
    digest = hashlib.sha256(f"{voice.name} | {words}".encode()).hexdigest()[:24]
    path = CACHE / f"{digest}.webm"
    if not path.exists():
        random = np.random.default_rng(int(digest, 16))
        if words.startswith("["):
            wave = noise(words.strip("[]"), int(RATE * random.uniform(1, 3)), random) * random.uniform(0.01, 0.1)
        else:
            wave = _spoken(words, voice, random)
        CACHE.mkdir(parents=True, exist_ok=True)
        path.write_bytes(opus(wave, round(RATE * random.uniform(0.94, 1.06))))
    return path.read_bytes()


def pauses_in(clip: bytes) -> list[tuple[bytes, float]]:
    """At each pause, as microphone.mjs finds them: the clip so far, and the seconds until the next or the end."""
    cuts, peak, last_loud, now = [], 0.0, np.inf, 0.0
    with av.open(io.BytesIO(clip), "r") as container:
        for packet in container.demux(audio=0):
            for frame in packet.decode():
                assert isinstance(frame, av.AudioFrame)
                level, now = float(np.abs(frame.to_ndarray()).max()), now + frame.samples / frame.sample_rate
                peak = max(peak, level)
                if level > max(_SPEECH, peak * _QUIET):
                    last_loud = now
                elif now - last_loud >= _PAUSE:
                    cuts.append((packet.pos, now))
                    last_loud = np.inf
    untils = [*(at for _, at in cuts[1:]), now]
    return [(clip[:size], until - at) for (size, at), until in zip(cuts, untils, strict=False)]


def noise(kind: str, length: int, random: np.random.Generator) -> Wave:
    """With a power of 1, unless it is silence."""
    white, seconds = random.standard_normal(length), np.arange(length) / RATE
    wave: Wave = {
        "silence": np.zeros(length),
        "hiss": white,
        "rumble": np.convolve(white, np.hanning(40), "same"),
        "hum": np.sin(2 * np.pi * 120 * seconds) + np.sin(2 * np.pi * 180 * seconds) / 2 + white / 3,
        "clicks": white * (0.05 + np.convolve(random.random(length) < 4 / RATE, np.geomspace(3, 0.01, 300), "same")),
    }[kind]
    return wave / (float(wave.std()) or 1)


def opus(wave: Wave, rate: int) -> bytes:
    file = io.BytesIO()
    with av.open(file, "w", format="webm") as container:
        stream = container.add_stream("libopus", rate=48_000, layout="mono")
        assert isinstance(stream, av.AudioStream)
        stream.bit_rate = 32_000
        frame = av.AudioFrame.from_ndarray(wave.clip(-1, 1).astype(np.float32)[None], "flt", "mono")
        frame.sample_rate = rate
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


def _spoken(words: str, voice: Path, random: np.random.Generator) -> Wave:
    pace = SynthesisConfig(length_scale=random.uniform(0.9, 1.15))
    speech = np.concatenate([chunk.audio_float_array for chunk in _voice(voice).synthesize(words, pace)])
    # Piper ends on a silence of its own, and the key is let go 100 to 500 ms after the last word.
    speech = speech[: np.flatnonzero(np.abs(speech) > np.abs(speech).max() * _AUDIBLE)[-1]]
    wave = np.pad(speech, (int(RATE * random.uniform(0.15, 0.6)), int(RATE * random.uniform(0.1, 0.5))))
    level = speech.std() / 10 ** (random.uniform(LOUDEST_NOISE, QUIETEST_NOISE) / 20)
    room = noise(random.choice(["hiss", "rumble", "hum", "clicks"]), len(wave), random)
    mixed: Wave = (wave + room * level) * random.uniform(0.2, 0.8)
    return mixed


@cache
def _voice(path: Path) -> PiperVoice:
    return PiperVoice.load(path)
