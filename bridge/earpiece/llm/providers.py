"""Which server is asked, and with what key."""

import os
import re
from collections.abc import Mapping
from typing import Literal, Self
from urllib.parse import urlsplit

from msgspec import Struct, convert, to_builtins

from earpiece.llm.presets import OPENAI
from earpiece.llm.settings import Settings
from earpiece.rules.refusals import Malformed
from earpiece.rules.state import Json

Job = Literal["chat", "speech", "transcription"]

PATHS: dict[Job, str] = {
    "chat": "/chat/completions",
    "speech": "/audio/speech",
    "transcription": "/audio/transcriptions",
}
_PASTED_PATH = re.compile(f"({'|'.join(PATHS.values())}|/models)$")


class Provider(Struct, frozen=True):
    url: str = ""  # empty: there is none
    model: str = ""  # empty: chosen from the server's list
    key: str = ""

    def __repr__(self) -> str:
        return f"Provider({self.url!r}, {self.model!r})"

    @property
    def local(self) -> bool:
        return urlsplit(self.url).hostname in ("127.0.0.1", "localhost", "::1")

    def shown(self) -> Json:
        return {"url": self.url, "model": self.model, "has_key": bool(self.key)}

    def changed(self, changes: Mapping[str, str]) -> Self:
        """A key belongs to the server that it was entered for, so only the path can change under it."""
        url = _PASTED_PATH.sub("", changes.get("url", self.url).strip().rstrip("/"))
        if url and not is_address(url):
            raise Malformed("The address must look like http://127.0.0.1:8080/v1, with no password or ? in it.")
        key = changes.get("key", self.key if _server(url) == _server(self.url) else "").strip()
        if not (key.isascii() and key.isprintable()):
            raise Malformed("That key has characters that no key has. Copy it again.")
        return type(self)(url, changes.get("model", self.model).strip(), key)


def is_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        reachable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        return False
    return bool(reachable and url.isprintable() and not (" " in url or parts.username or parts.query or parts.fragment))


def chosen(settings: Settings) -> Provider:
    """The panel's choice, unless the environment has named another since."""
    saved, given = settings.setting("provider"), _from_environment()
    if not saved or (given.url and saved["over"] != [given.url, given.model]):
        return given
    provider = convert(saved, Provider)
    inherits = given.url and _server(provider.url) == _server(given.url) and not provider.key
    return Provider(provider.url, provider.model, given.key) if inherits else provider


def choose(settings: Settings, provider: Provider) -> None:
    given = _from_environment()
    inherited = (_server(provider.url), provider.key) == (_server(given.url), given.key)
    key = "" if inherited else provider.key  # the environment's key stays out of the file
    with settings.saving():
        settings.set_setting("provider", {**to_builtins(provider), "key": key, "over": [given.url, given.model]})


def _server(url: str) -> list[str]:
    """The scheme, host and port."""
    return url.lower().split("/")[:3]


def _from_environment() -> Provider:
    """A key alone chooses nothing: many people keep one there for other programs."""
    url, model, key = (
        os.environ.get(name, "").strip() for name in ("OPENAI_BASE_URL", "EARPIECE_MODEL", "OPENAI_API_KEY")
    )
    url = _PASTED_PATH.sub("", url.rstrip("/")) or (OPENAI.url if model and key else "")
    return Provider(url, model, key) if url else Provider()
