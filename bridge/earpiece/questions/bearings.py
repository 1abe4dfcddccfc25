"""Where the spies are and what they might try, for a player who has lost the thread."""

import re

from earpiece.questions.answers import clipped
from earpiece.questions.at_table import about_table
from earpiece.questions.lexicon import lexicon
from earpiece.questions.stems import bare
from earpiece.rules.mission.intel import KINDS
from earpiece.rules.mission.progress import setting, under_way
from earpiece.rules.mission.shown import known
from earpiece.rules.state import Player
from earpiece.tables.table import Table

_WHOSE_TURN = "whose turn is it"
_OVER = "The mission is over. If that is not how it should end, say \u201cundo\u201d."


def bearings(text: str, table: Table, player: Player) -> str | None:
    """From what the whole table has been told."""
    view, words = table.view(player), bare(text)
    cues, directed = lexicon(view.game).cues, view.house_rules.directed
    here = [f"You can talk to {', '.join(face.name for face in view.people)}."] * bool(view.people)
    if not directed and re.search(cues.stuck, words):  # ideas are for the GM to give
        return " ".join(filter(None, [about_table(_WHOSE_TURN, view, table.log, None), *here])) or None
    if not view.mission:
        return None
    if view.mission.over:
        return _OVER if re.search(cues.stuck, words) else None
    if re.search(cues.looking, words):
        return " ".join([setting(table.state).partition(": ")[2], *here])
    if re.search(cues.errand, words):
        briefing = known(under_way(table.state))["briefing"]
        return " ".join(f"{briefing} {view.mission.objective}".split())
    if re.search(cues.learnt, words):
        scenes = known(under_way(table.state))["scenes"][::-1]  # the newest is what fits
        return clipped(" ".join(text for scene in scenes for what in KINDS for text in scene[what])) or "Nothing yet."
    if not re.search(cues.stuck, words):
        return None
    if view.pending:
        return view.pending.prompt
    left = [goal.goal for goal in view.goals if not goal.tried]
    ideas = [f"You could try: {'; '.join(left)}."] * bool(left)
    onward = [f"Or say \u201c{action.label}\u201d." for action in view.actions if action.command["type"] == "move_on"]
    return " ".join(filter(None, [view.mission.objective, "There is a fight on." * view.fight, *ideas, *here, *onward]))
