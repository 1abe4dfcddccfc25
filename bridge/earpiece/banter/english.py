"""The word lists of prompts/words.toml."""

import tomllib
from functools import cache
from typing import Any

from earpiece.assets import ASSETS
from earpiece.banter.wording import forms, gerund


def is_a_feature(noun: str) -> bool:
    """Something that a person has or wears."""
    return noun in known("features") or noun in known("body")


@cache
def lists() -> dict[str, Any]:
    return tomllib.loads((ASSETS / "prompts" / "words.toml").read_text(encoding="utf-8"))


@cache
def listed(kind: str) -> frozenset[str]:
    return frozenset(lists()[kind].split())


@cache
def known(kind: str) -> frozenset[str]:
    """In the plural too."""
    return frozenset(form for word in listed(kind) for form in (word, f"{word}s", f"{word}es"))


def kinds() -> dict[str, list[str]]:
    return {kind: words.split() for kind, words in lists()["kinds"].items()}


@cache
def verbs() -> dict[str, str]:
    """From any form to the plain one."""
    plain = {verb for kind in ("verbs", "deeds", "wielding", "persuading", "letting") for verb in listed(kind)}
    inflected = {form: verb for verb in plain for form in (*forms(verb), gerund(verb))}
    return {**inflected, **{verb: verb for verb in plain}, **lists()["irregular"]}
