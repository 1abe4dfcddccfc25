"""Changing a result after the roll: play the step again with its dice, then everything that came after it."""

from collections.abc import Callable
from random import Random
from typing import Any

from msgspec import convert, structs

from earpiece.rules.actions import Action, Input
from earpiece.rules.game import AnyGame
from earpiece.rules.play import Play, Step, copy_of
from earpiece.rules.refusals import AgainstTheRules, Malformed, Refusal
from earpiece.rules.state import Command, Json
from earpiece.rules.views import PUBLIC, events_for
from earpiece.tables.commands import check_command
from earpiece.tables.entries import Entry
from earpiece.tables.log import Log

REACH = 50  # how many commands back a result can be changed

_MOST_QUOTED = 3
_REASON = Input("reason", "text", "Reason", max=1000)
_REROLL = Input("reroll", "flag", "Roll again")
_DECIDED = ("dice", "card", "verdict")


def amend(game: AnyGame, log: Log, command: Command, random: Callable[[], Random]) -> tuple[int, Play[Any]]:
    """The entry to go back to, and the play from there."""
    entries = _since(log, lambda step: step.id == command["step"])
    if not entries:
        raise AgainstTheRules(f"Only the last {REACH} commands that still stand can be changed. Rewind to go further.")
    base = entries[0].base
    play = Play(game, convert(log.state_at(base), game.state), random, str(log.seq + 1))
    dropped = []
    for step in (step for entry in entries for step in entry.steps):
        if step.id == command["step"]:
            _play_changed(play, step, command)
        elif not _play_again(play, step):
            dropped.append(step.action)
    play.follow_up()
    told = {"kind": "amend", "text": f"The GM changes a result.{_losses(entries, dropped)}", "action": str(log.seq + 1)}
    told |= {"reason": command["reason"]} if command.get("reason") else {}
    play.events.append(told if play.state.house_rules.show_overrides else {**told, "secret": True})
    return base, play


def corrections(game: AnyGame, log: Log, action: str) -> list[Action]:
    """A form for each step of an action that can be changed."""
    entries = _since(log, lambda step: step.action == action)
    if not entries:
        return []
    play = Play(game, convert(log.state_at(entries[0].base), game.state), Random)
    forms = []
    for step in (step for entry in entries for step in entry.steps):
        command = _as_answered(play, step)
        fields = game.corrections(play.state, command) if step.action == action else ()
        told = len(play.events)
        if _play_again(play, step) and fields:
            inputs = [structs.replace(field, name=f"set.{field.name}") for field in fields]
            inputs += [_REROLL, _REASON] if step.rolled else [_REASON]
            label = _gist(play.events[told:]) or command["type"]
            forms.append(Action(label, {"type": "amend", "step": step.id}, inputs, "history"))
    return forms


def _losses(entries: list[Entry], dropped: list[str]) -> str:
    """Quotes only what the whole table saw."""
    if not dropped:
        return ""
    seen = events_for((event for entry in entries for event in entry.events), PUBLIC)
    gists = (_gist([event for event in seen if event["action"] == action]) for action in dropped[:_MOST_QUOTED])
    count = "1 later action no longer fits" if len(dropped) == 1 else f"{len(dropped)} later actions no longer fit"
    return " ".join([f" {count}, and went.", *(f"“{gist}”" for gist in gists if gist)])


def _gist(events: list[Json]) -> str:
    """The roll, rather than the start of the fight that it brought on."""
    rolled = [event for event in events if "rolls" in event or "card" in event]
    return next((event["text"] for event in rolled or events), "")


def _since(log: Log, wanted: Callable[[Step], bool]) -> list[Entry]:
    entries = log.latest_plays(REACH)
    return next((entries[place:] for place, entry in enumerate(entries) if any(map(wanted, entry.steps))), [])


def _as_answered(play: Play[Any], step: Step) -> Command:
    pending = play.state.pending
    return pending.default if pending and step.command["type"] == "take_default" else step.command


def _play_changed(play: Play[Any], step: Step, amendment: Command) -> None:
    changes, reroll = amendment.get("set", {}), amendment.get("reroll", False)
    if "type" in changes:
        raise Malformed("A change cannot turn one command into another. Undo it instead.")
    # New dice replace an earlier decree too: otherwise entering them would change nothing.
    stale = _DECIDED if reroll else ("verdict",) if changes.keys() & {"dice", "card"} else ()
    command = {key: value for key, value in _as_answered(play, step).items() if key not in stale} | changes
    check_command(play.game, play.state, command)
    play.step(command, None, None if reroll else step.rolled, step.id)


def _play_again(play: Play[Any], step: Step) -> bool:
    """Whether the step still has a place. An answer to a question that is no longer asked just falls away."""
    verb = play.game.verb(step.command["type"])
    is_answer = play.game.is_answer(step.command)
    if is_answer and (not play.state.pending or play.state.pending.action != step.action):
        return True
    before, steps, events = copy_of(play.state), len(play.steps), len(play.events)
    try:
        while play.state.pending and not (is_answer or verb.any_time):
            play.step({"type": "take_default"})
        play.step(step.command, step.by, step.rolled, step.id)
    except Refusal:
        play.state = before
        del play.steps[steps:], play.events[events:]
        return is_answer
    return True
