"""What has just happened at a table, for lines to call back to."""

from collections import deque
from collections.abc import Mapping
from itertools import islice
from typing import Literal, NamedTuple

from earpiece.banter.cues import Beat, beats_in
from earpiece.rules.game import AnyGame
from earpiece.tables.log import Log

_KEPT = 60
_FRESH = 4  # beats, for which a death is still news
_STREAK = 3
_FAILURES = ("spy_slips", "spy_fails", "spy_misses")
_SUCCESSES = ("enemy_hurt", "enemy_falls", "spy_succeeds")
_ATTACKS = ("threat", "enemy_misses", "enemy_hits")


class Callback(NamedTuple):
    kind: Literal["streak", "simon", "fallen_enemy", "fallen_spy"]
    about: str  # how many in a row, the Simon, or who fell


class Memory:
    def __init__(self, game: AnyGame, log: Log, before: int | None = None) -> None:
        """From the entries that stand, so that what was undone never happened."""
        entries = [entry for entry in log.latest_plays(_KEPT) if before is None or entry.seq < before]
        self._beats = deque((beat for entry in entries for beat in beats_in(game, entry.events)), _KEPT)

    def add(self, beat: Beat) -> None:
        self._beats.append(beat)

    def words_for(self, beat: Beat) -> str:
        """A player describes an action once, and the narrator keeps to that story until it ends."""
        if beat.words or not beat.narrated:
            return beat.words
        return next((told.words for told in reversed(self._beats) if told.action == beat.action and told.words), "")

    def callback(self, beat: Beat) -> Callback | None:
        """For a beat that has not been added yet."""
        result = beat.cue.result
        if result in _FAILURES and (streak := self._streak(beat)) >= _STREAK:
            return Callback("streak", str(streak))
        if result not in (*_ATTACKS, "enemy_hurt"):
            return None
        for told in islice(reversed(self._beats), _FRESH):
            if told.cue.result == "enemy_falls" and told.enemy and told.enemy != beat.enemy:
                return Callback("fallen_enemy", told.enemy)
            if told.cue.result == "spy_falls" and told.spy and told.spy != beat.spy:
                return Callback("fallen_spy", told.spy)
        latest = next((told for told in reversed(self._beats) if told.spy == beat.spy and told.kind == "dodge"), None)
        return Callback("simon", latest.simon) if latest and latest.simon and result in _ATTACKS else None

    def recalled_by(self, text: str, names: Mapping[str, str]) -> list[str]:
        """The events that a line relies on besides its own: the fall of anyone whom it names, and any Simon."""

        def subject(told: Beat) -> str:
            fallen = {"enemy_falls": told.enemy, "spy_falls": told.spy}.get(told.cue.result or "")
            return names.get(fallen or "", told.simon).casefold()

        return [told.event for told in self._beats if subject(told) and subject(told) in text.casefold()]

    def _streak(self, beat: Beat) -> int:
        """How many of the spy's actions in a row, this one included, went wrong at some point."""
        theirs = [told for told in self._beats if told.spy == beat.spy and told.cue.result in _FAILURES + _SUCCESSES]
        failed = {told.action for told in theirs if told.cue.result in _FAILURES}
        run = {beat.action}
        for told in reversed(theirs):
            if told.action not in failed:
                break
            run.add(told.action)
        return len(run)
