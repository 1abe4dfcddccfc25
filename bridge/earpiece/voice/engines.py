"""Every engine, under the name that settings save. A new one is a file of its own and a line here."""

from earpiece.voice.listening.endpoint import EndpointTranscriber
from earpiece.voice.listening.transcriber import Transcriber
from earpiece.voice.listening.whisper import Whisper
from earpiece.voice.speaking.endpoint import EndpointSpeaker
from earpiece.voice.speaking.kokoro import Kokoro
from earpiece.voice.speaking.piper import Piper
from earpiece.voice.speaking.speaker import Speaker

SPEAKERS: dict[str, type[Speaker]] = {"kokoro": Kokoro, "piper": Piper, "endpoint": EndpointSpeaker}
TRANSCRIBERS: dict[str, type[Transcriber]] = {"local": Whisper, "endpoint": EndpointTranscriber}
