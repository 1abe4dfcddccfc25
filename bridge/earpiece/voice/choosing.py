"""Saving the GM's choice of an engine, whether it listens or speaks."""

from collections.abc import Collection

from msgspec import to_builtins

from earpiece.rules.refusals import Malformed
from earpiece.tables.store import Store
from earpiece.voice.listening.transcriber import ListeningSettings
from earpiece.voice.speaking.speaker import SpeechSettings


def save_choice(
    store: Store, name: str, settings: ListeningSettings | SpeechSettings, engines: Collection[str]
) -> None:
    if settings.engine not in engines:
        raise Malformed(f"The engine must be one of: {', '.join(engines)}.")
    with store.saving():
        store.set_setting(name, to_builtins(settings))
