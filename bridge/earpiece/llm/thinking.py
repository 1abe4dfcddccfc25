"""Reasoning that a model leaves in its reply."""

import re

_TAG = r"(?:think|thinking|thought|reasoning)"
_BLOCK = re.compile(rf"<{_TAG}>.*?(?:</{_TAG}>|\Z)", re.I | re.S)
_OPENED_BY_THE_SERVER = re.compile(rf"\A.*</{_TAG}>", re.I | re.S)


def without_thinking(text: str) -> str:
    return _OPENED_BY_THE_SERVER.sub("", _BLOCK.sub("", text))
