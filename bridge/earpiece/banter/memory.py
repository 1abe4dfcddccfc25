"""What has just happened at a table, for lines to call back to."""

from collections import deque
from itertools import islice
from typing import Literal, NamedTuple

from earpiece.banter.cues import Cue, cues_in
from earpiece.tables.log import Log

_KEPT = 60
_FRESH = 4  # cues, for which a death is still news
_STREAK = 3
_FAILURES = frozenset({"fumble", "fumble_failed", "spy_misses", "task_failure"})
_SUCCESSES = frozenset({"enemy_hurt", "last_words", "task_success", "stunned", "flow"})
_DEATHS = frozenset({"last_words", "gfy"})
_ATTACKS = frozenset({"enemy_threatens", "enemy_misses", "enemy_hits"})


class Callback(NamedTuple):
    kind: Literal["streak", "simon", "fallen_enemy", "fallen_spy"]
    about: str  # how many in a row, the Simon, or who fell


class Memory:
    def __init__(self, log: Log, before: int | None = None) -> None:
        """From the entries that stand, so that what was undone never happened."""
        entries = [entry for entry in log.latest_plays(_KEPT) if before is None or entry.seq < before]
        self._cues = deque((cue for entry in entries for cue in cues_in(entry.events)), _KEPT)

    def add(self, cue: Cue) -> None:
        self._cues.append(cue)

    def words_for(self, cue: Cue) -> str:
        """A player describes an action once, and the narrator keeps to that story until it ends."""
        if cue.words or not cue.narrated:
            return cue.words
        return next((told.words for told in reversed(self._cues) if told.action == cue.action and told.words), "")

    def callback(self, cue: Cue) -> Callback | None:
        """For a cue that has not been added yet."""
        if cue.kind in _FAILURES and (streak := self._streak(cue)) >= _STREAK:
            return Callback("streak", str(streak))
        if cue.kind not in _ATTACKS and cue.kind != "enemy_hurt":
            return None
        for told in islice(reversed(self._cues), _FRESH):
            if told.kind in _DEATHS and told.enemy and told.enemy != cue.enemy:
                return Callback("fallen_enemy", told.enemy)
            if told.kind == "spy_down" and told.spy and told.spy != cue.spy:
                return Callback("fallen_spy", told.spy)
        latest = next((told for told in reversed(self._cues) if told.spy == cue.spy and told.kind == "dodge"), None)
        return Callback("simon", latest.simon) if latest and latest.simon and cue.kind in _ATTACKS else None

    def _streak(self, cue: Cue) -> int:
        """How many of the spy's actions in a row, this one included, went wrong at some point."""
        theirs = [told for told in self._cues if told.spy == cue.spy and told.kind in _FAILURES | _SUCCESSES]
        failed = {told.action for told in theirs if told.kind in _FAILURES}
        run = {cue.action}
        for told in reversed(theirs):
            if told.action not in failed:
                break
            run.add(told.action)
        return len(run)
