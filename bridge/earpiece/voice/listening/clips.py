"""A recording as it arrives, and its limits. Clips live only in memory."""

from base64 import b64decode
from typing import NamedTuple

from earpiece.rules.refusals import Malformed, Refusal, TooLarge

RATE = 16_000  # samples a second, once decoded
MOST_SECONDS = 30
MOST_BYTES = 512 * 1024

# Where each container keeps its signature. Naming the container keeps FFmpeg from trying its hundreds of others.
_SIGNATURES = {"webm": (0, b"\x1a\x45\xdf\xa3"), "ogg": (0, b"OggS"), "mp4": (4, b"ftyp"), "wav": (8, b"WAVE")}


class CannotListen(Refusal):
    """The clip may be fine, but nothing can transcribe it just now."""

    code = "cannot_listen"


class Clip(NamedTuple):
    sound: bytes
    container: str


def clip_from(base64: str) -> Clip:
    try:
        sound = b64decode(base64, validate=True)
    except ValueError as error:
        raise Malformed("The recording is not valid base64.") from error
    if not sound:
        raise Malformed("The recording is empty. Hold the key for as long as you speak.")
    if len(sound) > MOST_BYTES:
        raise TooLarge(f"A recording may be at most {MOST_BYTES // 1024} KiB and {MOST_SECONDS} seconds.")
    for container, (offset, signature) in _SIGNATURES.items():
        if sound.startswith(signature, offset):
            return Clip(sound, container)
    raise Malformed("That is not a recording. Earpiece reads WebM, Ogg, MP4 and WAV.")
