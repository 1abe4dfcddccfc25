"""Which server is asked, and with what key."""

import os
from typing import NamedTuple, Self
from urllib.parse import urlsplit

from msgspec import Struct, convert, to_builtins

from earpiece.rules.refusals import Malformed
from earpiece.rules.state import Json
from earpiece.tables.store import Store


class Preset(NamedTuple):
    name: str
    url: str
    model: str = ""


_OPENAI = Preset("OpenAI", "https://api.openai.com/v1", "gpt-4.1-mini")
PRESETS = (
    Preset("Ollama", "http://127.0.0.1:11434/v1", "llama3.2"),
    Preset("LM Studio", "http://127.0.0.1:1234/v1"),
    Preset("llama.cpp", "http://127.0.0.1:8080/v1"),
    _OPENAI,
    Preset("OpenRouter", "https://openrouter.ai/api/v1", "openai/gpt-4.1-mini"),
)


class Provider(Struct, frozen=True):
    url: str = ""  # empty: there is none
    model: str = ""
    key: str = ""

    def __repr__(self) -> str:
        return f"Provider({self.url!r}, {self.model!r})"

    @property
    def local(self) -> bool:
        return urlsplit(self.url).hostname in ("127.0.0.1", "localhost", "::1")

    def shown(self) -> Json:
        return {"url": self.url, "model": self.model, "has_key": bool(self.key)}

    def changed(self, changes: Json) -> Self:
        """A key belongs to the address that it was entered for: a new address starts without one."""
        url = changes.get("url", self.url).strip().rstrip("/").removesuffix("/chat/completions")
        key = changes.get("key", self.key if url == self.url else "").strip()
        if url and not is_address(url):
            raise Malformed("The address must look like http://127.0.0.1:8080/v1, with no password or ? in it.")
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


def chosen(store: Store) -> Provider:
    """The panel's choice, unless the environment has named another since."""
    saved, given = store.setting("provider"), _from_environment()
    if not saved or (given.url and saved["over"] != [given.url, given.model]):
        return given
    provider = convert(saved, Provider)
    return provider.changed({"key": given.key}) if provider.url == given.url and not provider.key else provider


def choose(store: Store, provider: Provider) -> None:
    given = _from_environment()
    key = "" if (provider.url, provider.key) == (given.url, given.key) else provider.key  # it stays out of the file
    with store.saving():
        store.set_setting("provider", {**to_builtins(provider), "key": key, "over": [given.url, given.model]})


def _from_environment() -> Provider:
    """A key alone chooses nothing: many people keep one there for other programs."""
    url, model, key = (
        os.environ.get(name, "").strip() for name in ("OPENAI_BASE_URL", "EARPIECE_MODEL", "OPENAI_API_KEY")
    )
    url = url.rstrip("/") or (_OPENAI.url if model and key else "")
    return Provider(url, model, key) if url else Provider()
