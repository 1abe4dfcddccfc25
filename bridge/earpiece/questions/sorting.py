"""Which of the words in the one command box are questions for us, and not moves, talk or questions about the story."""

import re
from typing import Literal

from earpiece.questions.answers import Reply
from earpiece.questions.at_table import names_in
from earpiece.questions.lexicon import lexicon
from earpiece.questions.reading import plain
from earpiece.questions.search import index
from earpiece.rules.view import View

Claim = Literal["plainly", "if_no_move"]


def sounds_asked(text: str, view: View) -> bool:
    cues, words = lexicon(view.game).cues, plain(text)
    asked = text.rstrip().endswith("?") or re.search(cues.question, words) or re.search(cues.outright, words)
    return bool(asked)


def claim(text: str, view: View, reply: Reply) -> Claim | None:
    """How surely a question is ours, given what we would reply."""
    cues, words, found = lexicon(view.game).cues, plain(text), index(view.game).find(text)
    ours = found.jargon or found.familiar or reply.source == "table"
    if re.search(cues.outright, words):
        return "plainly"
    if not ours or re.search(cues.addressed, words):
        return None
    if re.search(cues.polite, words):
        if re.search(cues.in_general, words):
            return "plainly" if reply.source != "none" else None
        return None if names_in(text, view)[1] or reply.source == "none" else "if_no_move"
    return "plainly" if re.search(cues.question, words) and reply.source != "none" else "if_no_move"
