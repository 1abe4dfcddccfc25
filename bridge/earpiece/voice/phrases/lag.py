"""A phrase takes seconds to say, and the table may move on meanwhile."""

from asyncio import to_thread

from msgspec import convert

from earpiece.rules.state import Player
from earpiece.rules.view import View
from earpiece.rules.views import view_of
from earpiece.tables.table import Table
from earpiece.voice.phrases.readings import Aim, Reading
from earpiece.voice.phrases.understanding import Understanding, understand

_MOST_BEHIND = 50  # commands
_TRIES = 3


async def understand_since(seq: int, table: Table, player: Player, text: str, aim: Aim) -> Understanding:
    """A phrase that was begun at `seq` is sure only if it means now what it meant then. Play goes on meanwhile."""
    for _ in range(_TRIES):
        latest, view = table.log.seq, table.view(player)
        now = await to_thread(understand, text, view, aim)
        if now.verdict != "sure":
            return now
        if seq != latest and not await _meant_the_same(now.readings[0], view, seq, table, player, text, aim):
            break
        if latest == table.log.seq:
            return now
    return Understanding("choose", now.readings, "The table moved on while you spoke. Do you still want this?")


async def _meant_the_same(
    reading: Reading, view: View, seq: int, table: Table, player: Player, text: str, aim: Aim
) -> bool:
    if not 0 < table.log.seq - seq <= _MOST_BEHIND or reading.action.group == "history":
        return False
    for entry, _ in table.log.between(seq + 1, table.log.seq):
        # It may have been done already: by the speaker's click, or by the GM who heard them.
        if entry.role != "play" or reading.action.command.items() <= entry.command.items():
            return False
    earlier = view_of(table.game, convert(table.log.state_at(seq), table.game.state), player)
    then = await to_thread(understand, text, earlier, aim)
    return earlier.pending == view.pending and then.verdict == "sure" and then.readings[0].command == reading.command
