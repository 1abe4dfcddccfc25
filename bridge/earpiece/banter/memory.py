"""What has just happened at a table, for lines to call back to."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from earpiece.banter.cues import Beat, beats_in, worth_a_line
from earpiece.rules.events import Event, public
from earpiece.rules.game import AnyGame
from earpiece.tables.log import Log

_KEPT = 60
_FRESH = 4  # beats, for which a death is still news
_STREAK = 3
_FAILURES = ("spy_slips", "spy_fails", "spy_misses")
_SUCCESSES = ("enemy_hurt", "enemy_falls", "spy_succeeds")
_BLUNDERS = ("enemy_misses", "enemy_foiled")
_ATTACKS = ("threat", "enemy_misses", "enemy_hits")

Kind = Literal["streak", "simon", "fallen_enemy", "fallen_spy", "heckler", "earlier", "grudge", "rival"]
OldScores = dict[str, list[Beat]]  # what each returning enemy remembers of earlier missions, the latest first


class Callback(NamedTuple):
    kind: Kind
    about: str  # how many in a row, the Simon, a name, or the thing that a spy used


class Memory:
    def __init__(self, game: AnyGame, log: Log, before: int | None = None, old_scores: OldScores | None = None) -> None:
        """From the entries that stand, so that what was undone never happened."""
        self._game = game
        self._old_scores = {} if old_scores is None else old_scores
        self._beats: deque[Beat] = deque(maxlen=_KEPT)
        self._described: deque[Event] = deque(maxlen=_KEPT)
        for entry in log.latest_plays(_KEPT):
            if before is None or entry.seq < before:
                list(self.hear(entry.events, entry.events))

    def hear(self, events: Sequence[Event], news: Sequence[Event]) -> Iterator[Beat]:
        """Takes in one command's events, and yields the beats of its `news` that deserve a line, each in its turn."""
        self._described.extend(event for event in public(events) if event.description.strip())
        chosen = {beat.event: beat for beat in worth_a_line([*map(self.worded, beats_in(self._game, news))])}
        for beat in beats_in(self._game, events):
            if beat.event in chosen and not self._repeats_a_threat(beat):
                yield chosen[beat.event]
            self._beats.append(chosen.get(beat.event, beat))

    def worded(self, beat: Beat) -> Beat:
        """A player describes an action once, and the words hold until it ends."""
        if beat.words or not beat.action or not beat.open_to_words:
            return beat
        told = next((event for event in reversed(self._described) if event.action == beat.action), None)
        return beat._replace(words=told.description.strip()) if told else beat

    def has_told(self, beat: Beat) -> bool:
        """Whether its words have had a line already."""
        return bool(beat.words) and any((told.action, told.words) == (beat.action, beat.words) for told in self._beats)

    def earlier_words(self, beat: Beat) -> list[str]:
        """How the spy's other attacks were described, the latest first."""
        return [told.words for told in self._before(beat) if told.spy == beat.spy and told.words and told.enemy]

    def has_grudge(self, beat: Beat) -> bool:
        pair = (beat.spy, beat.enemy)
        return any(told.cue.result == "enemy_hurt" and (told.spy, told.enemy) == pair for told in self._before(beat))

    def blunderers(self, beat: Beat) -> list[str]:
        """The enemies whose attacks have just failed, the latest first."""
        return [told.enemy for told in self._before(beat)[:_FRESH] if told.enemy and told.cue.result in _BLUNDERS]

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

    def recalled_by(self, text: str, names: Mapping[str, str], earlier: str = "") -> list[str]:
        """The events that a line relies on besides its own: the fall of anyone whom it names, a Simon, a stunt."""
        said, recalled = text.casefold(), []
        for told in self._beats:
            subject = earlier if earlier and earlier in told.words else told.simon
            if told.cue.result in ("enemy_falls", "spy_falls"):
                subject = names.get((told.enemy if told.cue.result == "enemy_falls" else told.spy) or "", subject)
            if subject and subject.casefold() in said:
                recalled.append(told.event)
        return recalled

    def _repeats_a_threat(self, beat: Beat) -> bool:
        """An attack that is called and then rolled is one attack."""
        theirs = (told for told in reversed(self._beats) if told.spy == beat.spy and told.cue.result)
        last = next(theirs, None)
        return bool(last and last.enemy == beat.enemy and last.cue.result == beat.cue.result == "threat")

    def _before(self, beat: Beat) -> list[Beat]:
        lately = [told for told in reversed(self._beats) if told.action != beat.action]
        return lately + self._old_scores.get(beat.enemy or "", [])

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
