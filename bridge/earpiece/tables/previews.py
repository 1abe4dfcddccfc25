"""What a correction would do, for the GM to read before applying it."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, to_builtins

from earpiece.rules.actions import Input
from earpiece.rules.events import Event
from earpiece.rules.play import Play
from earpiece.rules.replay import Replay
from earpiece.rules.state import Command, Json
from earpiece.rules.views import actions_of, sight_of
from earpiece.tables.commands import check_command, sheets
from earpiece.tables.corrections import gist
from earpiece.tables.table import Table

_MOST_QUESTIONS = 20


class Change(Struct):
    label: str
    before: str
    after: str


class Question(Struct):
    prompt: str
    supposed: str  # the answer that the rest of the preview goes by, if later play depends on it


class Preview(Struct):
    seen: int
    results: list[Change]
    values: list[Change]
    dropped: list[str]
    unpaid: list[str]
    questions: list[Question]


def preview(table: Table, command: Command) -> Preview:
    check_command(table.game, table.state, command)
    correction = table.correction(command)
    play, questions = correction.play, _look_ahead(correction.play, correction.replay, table)
    return Preview(
        seen=table.log.seq,
        results=list(_results(correction.told, play.events)),
        values=list(_values(table, play)),
        dropped=correction.lost(correction.told),
        unpaid=[gist(correction.told, step) for step in correction.replay.unpaid],
        questions=questions,
    )


def _look_ahead(play: Play[Any], replay: Replay, table: Table) -> list[Question]:
    """Past each new question, by an answer that rolls nothing."""
    questions: list[Question] = []
    while (asked := play.state.pending) and len(questions) < _MOST_QUESTIONS:
        if not play.state.later:
            is_new = not table.state.pending or table.state.pending.key != asked.key
            return questions + [Question(asked.prompt, "")] * is_new
        answers = [one for one in actions_of(play.game, play.state, None) if one.group == "answer" and not one.odds]
        answer = next((one for one in answers if asked.default.items() <= one.command.items()), answers[0])
        questions.append(Question(asked.prompt, answer.label))
        play.step(answer.command)
        if not play.state.pending:
            replay.resume()
    return questions


def _results(before: list[Event], after: list[Event]) -> Iterator[Change]:
    """The first thing that is told differently of each action."""
    old, new = _by_action(before), _by_action(after)
    for action in filter(new.__contains__, old):
        pairs = zip(old[action], new[action], strict=False)
        if differing := next(((was, now) for was, now in pairs if was != now), None):
            yield Change("", *differing)


def _by_action(events: list[Event]) -> dict[str, list[str]]:
    told: dict[str, list[str]] = {}
    for event in events:
        if event.kind not in ("phase", "dice_unused"):
            faces = ", ".join(f"d{roll.sides} shows {roll.face}" for roll in event.rolls)
            told.setdefault(event.action, []).extend([event.text, faces or "no dice", event.description or "no words"])
    return told


def _values(table: Table, play: Play[Any]) -> Iterator[Change]:
    before, after = (to_builtins(sight_of(table.game, state, None)) for state in (table.state, play.state))
    fields = sheets(table.game, echoes=False)
    yield from _differences("", fields["table"], before, after)
    for side, sheet in (("spies", "spy"), ("enemies", "enemy")):
        for key, one in (before[side] | after[side]).items():
            if key in before[side] and key in after[side]:
                yield from _differences(f"{one['name']}: ", fields[sheet], before[side][key], one)
            else:
                yield Change(f"{one['name']}: At the table", *(_worded(key in view[side]) for view in (before, after)))


def _differences(who: str, fields: list[Input], before: Json, after: Json) -> Iterator[Change]:
    for field in fields:
        was, now = before.get(field.name), after.get(field.name)
        if was != now:
            yield Change(who + field.label, _worded(was), _worded(now))


def _worded(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = ", ".join(map(str, value)) if isinstance(value, list | tuple) else "" if value is None else str(value)
    return text.replace("_", " ") or "none"
