"""Native speech code runs in processes of its own, where it can neither hold up a click nor end the bridge.

An engine imports its native libraries inside the function that its worker runs, so the bridge never loads them.
"""

from importlib.util import find_spec

NO_EXTRA = (
    'Speech on this computer needs Earpiece\'s voice extra. To add it, start Earpiece with "python run.py voice".'
)


def has_voice_extra() -> bool:
    return all(map(find_spec, ("faster_whisper", "piper_tts")))
