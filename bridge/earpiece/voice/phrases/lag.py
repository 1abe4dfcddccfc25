"""A phrase takes seconds to say, and the table may move on meanwhile."""

from msgspec import convert

from earpiece.rules.state import Player
from earpiece.rules.views import view_of
from earpiece.tables.table import Table
from earpiece.voice.phrases.readings import Aim
from earpiece.voice.phrases.understanding import Understanding, understand

_MOST_BEHIND = 50  # commands


def understand_since(seq: int, table: Table, player: Player, text: str, aim: Aim) -> Understanding:
    """A phrase that was begun at `seq` is sure only if it means now what it meant then."""
    now = understand(text, table.view(player), aim)
    if now.verdict != "sure" or seq == table.log.seq or _meant_the_same(now, seq, table, player, text, aim):
        return now
    return Understanding("choose", now.readings, "The table moved on while you spoke. Do you still want this?")


def _meant_the_same(now: Understanding, seq: int, table: Table, player: Player, text: str, aim: Aim) -> bool:
    [reading] = now.readings
    if not 0 < table.log.seq - seq <= _MOST_BEHIND or reading.action.group == "history":
        return False
    for entry, _ in table.log.between(seq + 1, table.log.seq):
        # It may have been done already: by the speaker's click, or by the GM who heard them.
        if entry.role != "play" or reading.action.command.items() <= entry.command.items():
            return False
    view = view_of(table.game, convert(table.log.state_at(seq), table.game.state), player)
    then = understand(text, view, aim)
    same_question = view["pending"] == table.view(player)["pending"]
    return same_question and then.verdict == "sure" and then.readings[0].command == reading.command
