"""Changing a result after the roll: the step is played again with its dice, then everything that came after it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from random import Random
from typing import Any

from msgspec import convert, structs, to_builtins

from earpiece.rules.actions import Action, Input
from earpiece.rules.events import Event, public
from earpiece.rules.game import AnyGame
from earpiece.rules.play import Play
from earpiece.rules.refusals import AgainstTheRules, Malformed, Refusal
from earpiece.rules.replay import Replay, as_played, losses
from earpiece.rules.state import AnyState, Command, Later, Step
from earpiece.tables.commands import check_command, titled
from earpiece.tables.entries import Entry
from earpiece.tables.log import Log

REACH = 50  # how many commands back a result can be changed

_NO_CHANGE = "That changes nothing."
_REASON = Input("reason", "text", "Reason", max=1000)
_REROLL = Input("reroll", "flag", "Roll again")


class Correction:
    def __init__(self, game: AnyGame, log: Log, now: AnyState, command: Command, random: Callable[[], Random]) -> None:
        if command.get("seen", log.seq) != log.seq:
            raise AgainstTheRules("The table has moved on since that preview. Look at it again.")
        entries = _since(log, lambda step: step.id == command["step"])
        if not entries:
            raise AgainstTheRules(
                f"Only the last {REACH} commands that still stand can be changed. Rewind to go further."
            )
        self.base, self.command = entries[0].base, command
        self.told = [event for entry in entries for event in entry.events]
        self.play = play = _play_from(game, log, self.base, random)

        waiting = now.later or Later([], game.moment(now))
        steps = [*(step for entry in entries for step in entry.steps), *waiting.steps]
        place = next(place for place, step in enumerate(steps) if step.id == command["step"])
        for step in steps[:place]:
            Replay(play).again(step, covers=True)
        self.replay = Replay(play)
        if not command.get("drop"):
            _play_changed(play, steps[place], command)
            was, again = steps[place], play.steps[-1]
            if (as_played(was), was.rolled) == (as_played(again), again.rolled) and not command.get("reroll"):
                raise AgainstTheRules(_NO_CHANGE)
        elif steps[place].under and game.is_answer(steps[place].command):
            self.replay.dropped.append(steps[place])
        else:
            self.replay.drop(steps[place])
        self.heard = waiting.told | gists(public(self.told))
        hidden = [key for key, enemy in now.enemies.items() if enemy.hidden] + waiting.unseen
        unpaid = command.get("unpaid", waiting.unpaid)
        play.state.later = Later(steps[place + 1 :], waiting.moment, unpaid, self.heard, list(dict.fromkeys(hidden)))
        self.replay.resume()
        if not command.get("reroll") and play.state == now and _story(play.events) == _story(self.told):
            raise AgainstTheRules(_NO_CHANGE)

    def applied(self) -> Play[Any]:
        """The play, with a note of the change at its end."""
        play, lost = self.play, self.replay.lost(self.heard)
        if self.replay.unpaid and "unpaid" not in self.command:
            raise AgainstTheRules("A later payment can no longer be met. Say whether it is to stand or to drop.")
        told = Event("amend", "The GM changes a result." + f" {losses(lost)}" * bool(lost), play.name, play.name)
        told.reason, told.secret = self.command.get("reason", ""), not play.state.house_rules.show_overrides
        play.events += [*(earlier for earlier in self.told if earlier.kind == "amend"), told]  # they still stand
        return play


def forms(game: AnyGame, log: Log, action: str) -> list[Action]:
    """One for each step of an action."""
    entries = _since(log, lambda step: step.action == action)
    if not entries:
        return []
    replay = Replay(_play_from(game, log, entries[0].base, Random))
    steps, found = [step for entry in entries for step in entry.steps], []
    while any(step.action == action for step in steps):
        step, play = steps.pop(0), replay.play
        fields: list[Input] = []
        if step.action == action:
            with suppress(Refusal):  # an earlier correction has left it in a place that no form can describe
                command = _as_answered(play, step)
                fields = [*game.corrections(play.state, command), *game.real_dice(play.state, command)]
        replay.again(step, covers=True)
        if step.action == action and (label := gists(play.events).get(step.id)):
            inputs = [structs.replace(field, name=f"set.{field.name}") for field in fields]
            inputs += [_REROLL, _REASON] if step.rolled else [_REASON]
            found.append(Action(label, {"type": "amend", "step": step.id}, inputs, "history"))
    return found


def headlines(events: Iterable[Event]) -> dict[str, Event]:
    """What each step did: its roll, rather than the start of the fight that it brought on."""
    found: dict[str, Event] = {}
    for event in sorted(events, key=lambda event: not (event.rolls or event.amendable or (event.cue and event.spy))):
        found.setdefault(event.id.partition(":")[0], event)
    return found


def gists(events: Iterable[Event]) -> dict[str, str]:
    return {step: event.text for step, event in headlines(events).items()}


def _story(events: list[Event]) -> list[object]:
    return [
        to_builtins(event) for event in events if event.kind not in ("amend", "dice_unused", "phase", "unpaid", "lost")
    ]


def _since(log: Log, wanted: Callable[[Step], bool]) -> list[Entry[Event]]:
    entries = log.latest_plays(REACH)
    return next((entries[place:] for place, entry in enumerate(entries) if any(map(wanted, entry.steps))), [])


def _play_from(game: AnyGame, log: Log, base: int, random: Callable[[], Random]) -> Play[Any]:
    state = convert(log.state_at(base), game.state)
    state.later = None  # whatever was waiting then has been played since, or is waiting still
    play = Play(game, state, random, str(log.seq + 1))
    play.sheets = titled(game)
    return play


def _as_answered(play: Play[Any], step: Step) -> Command:
    pending = play.state.pending
    return pending.default if pending and step.command["type"] == "take_default" else as_played(step)


def _play_changed(play: Play[Any], step: Step, amendment: Command) -> None:
    changes, reroll = amendment.get("set", {}), amendment.get("reroll", False)
    if changes.keys() & {"type", "question"}:
        raise Malformed("A change cannot turn one command into another. Undo it instead.")
    command = dict(_as_answered(play, step))
    if reroll or any(changes.get(name) not in (None, step.command.get(name)) for name in ("dice", "card")):
        # Or else new dice would change nothing.
        command.pop("verdict", None)
    altered = {name for name, value in changes.items() if command.get(name) != value}
    command |= changes
    check_command(play.game, play.state, command)
    # What was decided for it holds, unless more than its dice or its result is changed.
    kept = step.kept if altered <= {"dice", "card", "verdict", "description"} else {}
    play.step(command, step.by, structs.replace(step, rolled={} if reroll else step.rolled, kept=kept))
