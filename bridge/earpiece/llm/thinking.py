"""Reasoning that a model leaves in its reply. The marks are those of the chat templates that servers ship with."""

import re

_WORD = r"(?:\w+[:|])?(?:think\w*|thought|reasoning)"  # some families put their name first, as in <seed:think>
_FAMILIES = (
    (rf"<{_WORD}>", rf"</{_WORD}>"),
    (r"<\|channel>thought", r"<channel\|>"),  # Gemma
    (r"<\|channel\|>analysis|\A(?-i:analysis(?=[A-Z]))", r"<\|channel\|>final|assistantfinal"),  # gpt-oss
    (r"\[THINK\]", r"\[/THINK\]"),  # Mistral
    (r"<\|START_THINKING\|>", r"<\|END_THINKING\|>"),  # Cohere
    (r"<\|(?:think|content_thinking)\|>", r"<\|content(?:_text)?\|>"),
    (r"◁think▷", r"◁/think▷"),  # Kimi
    (r"\AHere are my reasoning steps:", r"\[BEGIN FINAL RESPONSE\]"),  # Apriel
    (r"\AHere is my thought process:", r"Here is my response:"),  # Granite
)
_OPENS, _CLOSES = (re.compile("|".join(marks), re.I) for marks in zip(*_FAMILIES, strict=True))
_BLOCK = re.compile(rf"(?:{_OPENS.pattern}).*?(?:{_CLOSES.pattern}|\Z)", re.I | re.S)
_WRAPPING = re.compile(r"<\|start\|>assistant|<\|\w+\|>|</?(?:response|answer)>|\[END FINAL RESPONSE\]")
_IN_WORDS = ("Here are my reasoning steps:", "Here is my thought process:", "analysis")
_HALF_A_MARK = re.compile(r"(?:[<◁][^\s<>]*|<\|channel\|?>\w*|\[[A-Z/ ]*)\Z")


def without_thinking(text: str, *, whole: bool = True) -> str:
    """Of a text that is not `whole`, also holds back what may turn out to be a mark."""
    if not whole and any(opening.startswith(text.lstrip()) for opening in _IN_WORDS):
        return ""
    text = _CLOSES.split(_BLOCK.sub("", text.lstrip()))[-1]
    return _WRAPPING.sub("", text if whole else _HALF_A_MARK.sub("", text)).lstrip()


def is_marked(text: str) -> bool:
    return bool(_OPENS.search(text.lstrip()) or _CLOSES.search(text))


def began_unmarked(text: str) -> bool:
    """Whether the chat template opened the thinking, so that only its closing mark arrives."""
    return bool(_CLOSES.search(text)) and not _OPENS.search(text.lstrip())
