"""How the GM wants clips transcribed."""

import os
from importlib.util import find_spec
from typing import Literal, Self

from msgspec import Struct, convert, structs, to_builtins

from earpiece.llm.providers import Provider
from earpiece.rules.refusals import Malformed
from earpiece.rules.state import Json
from earpiece.tables.store import Store

DEFAULT_MODEL = "base"


class Choice(Struct, frozen=True):
    engine: Literal["local", "endpoint", "off"] = "local"
    whisper: str = ""  # a model's name or folder; empty for the default
    full_window: bool = False
    endpoint: Provider = Provider()

    @property
    def model(self) -> str:
        return self.whisper or os.environ.get("EARPIECE_WHISPER", "").strip() or DEFAULT_MODEL

    def shown(self) -> Json:
        return {"engine": self.engine, "whisper": self.model, "full_window": self.full_window, **self.endpoint.shown()}

    def changed(self, changes: Json) -> Self:
        whisper = changes.get("whisper", self.model).strip().strip('"')  # Windows copies paths in quotes
        choice = structs.replace(
            self,
            engine=changes.get("engine", self.engine),
            whisper=self.whisper if whisper == self.model else whisper,
            full_window=changes.get("full_window", self.full_window),
            endpoint=self.endpoint.changed(changes),
        )
        if choice.engine == "endpoint" and not choice.endpoint.url:
            raise Malformed("A transcription server needs an address, such as https://api.openai.com/v1.")
        return choice


def chosen(store: Store) -> Choice:
    return convert(store.setting("listening", {}), Choice)


def keep(store: Store, choice: Choice) -> None:
    with store.saving():
        store.set_setting("listening", to_builtins(choice))


def has_voice_extra() -> bool:
    return find_spec("faster_whisper") is not None
