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
from earpiece.tables.corrections import Correction, gists, headlines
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
    cautions: list[str]


def preview(table: Table, command: Command) -> Preview:
    check_command(table.game, table.state, command)
    correction = table.correction(command)
    play, questions = correction.play, _look_ahead(correction.play, correction.replay, table)
    told = correction.heard | gists(correction.told)
    return Preview(
        seen=table.log.seq,
        results=list(_results(correction)),
        values=list(_values(table, play)),
        dropped=correction.replay.lost(told),
        unpaid=[told.get(step.id, "") for step in correction.replay.unpaid],
        questions=questions,
        cautions=[event.text for event in play.events if event.kind == "caution" and event not in correction.told],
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


def _results(correction: Correction) -> Iterator[Change]:
    """Each roll and each answer that is told differently."""
    old, new = headlines(correction.told), headlines(correction.play.events)
    gone = {step.id for step in correction.replay.dropped if step.id != step.action}
    answers = {step.id for step in correction.play.steps if step.id != step.action}
    for step, was in old.items():
        if step in gone:
            yield Change("", was.text, "no longer happens")
        elif step in new and (was.rolls or was.amendable or was.cue or step in answers):
            pairs = zip(_parts(was), _parts(new[step]), strict=True)
            yield from (Change("", before, after) for before, after in pairs if before != after)


def _parts(event: Event) -> list[str]:
    return [event.text, event.drawn or "no dice", event.description or "no words"]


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
