"""Which of the words in the one command box are questions for us, and not moves, talk or questions about the story."""

import re
from typing import Literal

from earpiece.questions.answers import Reply
from earpiece.questions.at_table import names_in
from earpiece.questions.lexicon import lexicon
from earpiece.questions.search import index
from earpiece.questions.stems import bare
from earpiece.rules.view import View

Claim = Literal["plainly", "if_no_move"]


def sounds_asked(text: str, view: View) -> bool:
    cues, words = lexicon(view.game).cues, bare(text)
    return "?" in text or any(re.search(cue, words) for cue in (cues.question, cues.clause, cues.outright))


def claim(text: str, view: View, reply: Reply) -> Claim | None:
    """How surely a question is ours, given what we would reply."""
    cues, words, found = lexicon(view.game).cues, bare(text), index(view.game).find(text)
    unnamed, named = names_in(text, view)
    if re.search(cues.outright, words):
        return "plainly"
    if re.search(cues.addressed, unnamed):
        return None
    if re.search(cues.polite, words) and not re.search(cues.in_general, words):
        return "if_no_move" if reply.source != "none" and found.jargon and not named else None
    of_play = found.familiar and re.search(cues.of_play, words) and not re.search(cues.of_the_story, words)
    if not (found.jargon or of_play or reply.source == "table"):
        return None
    return "plainly" if re.search(cues.question, words) and reply.source != "none" else "if_no_move"
