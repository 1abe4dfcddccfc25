"""From format 1, whose events had no ids and whose steps kept only their dice."""

from contextlib import suppress
from random import Random

from msgspec import convert, structs

from earpiece.rules.events import Event, identify
from earpiece.rules.game import AnyGame
from earpiece.rules.play import Play
from earpiece.rules.refusals import Refusal
from earpiece.rules.replay import as_played
from earpiece.rules.state import Json
from earpiece.tables.entries import Entry, cued, turnover
from earpiece.tables.patches import patched

_RECENT = 250  # entries: well past the reach of a correction, however many of them are undone


def upgrade(game: AnyGame, start: Json, entries: list[Entry[Json]], lines: list[Json]) -> None:
    """In place. It only adds fields."""
    states, state = {0: start}, start
    known: dict[tuple[str, str], str] = {}
    told: dict[int, set[str]] = {}
    gone: set[str] = set()
    for entry in entries:
        if entry.seq > len(entries) - _RECENT and entry.base in states:
            _remember_decisions(game, states[entry.base], entry)
        states[entry.seq] = state = patched(state, entry.patch)
        states.pop(entry.seq - 2 * _RECENT, None)
        told[entry.seq] = cued(_name_events(game, entry, known))
        struck, standing = ({one for seq in seqs for one in told[seq]} for seqs in (entry.strikes, entry.restores))
        entry.gone, entry.back = turnover(struck, standing | told[entry.seq], gone)
        gone = gone.difference(entry.back).union(entry.gone) if entry.gone or entry.back else gone
    for line in lines:
        events = entries[line["seq"] - 1].events if line.get("seq") in told else ()
        about = (
            event for event in events if (event["action"], event.get("cue")) == (line.get("action"), line.get("cue"))
        )
        if event := max(about, key=lambda event: event.get("enemy") == line.get("enemy"), default=None):
            line["event"] = event["id"]


def _name_events(game: AnyGame, entry: Entry[Json], known: dict[tuple[str, str], str]) -> list[Event]:
    """A correction told an unchanged event in the same words, which is all that shows it to be the same one."""
    events = [convert(event, game.event) for event in entry.events]
    steps = {step.action: step.id for step in reversed(entry.steps)}
    for action in {event.action for event in events}:
        identify([event for event in events if event.action == action], steps.get(action, action))
    for stored, event in zip(entry.events, events, strict=True):
        event.id = known.get((event.action, event.text), event.id) if entry.strikes else event.id
        stored["id"] = known[event.action, event.text] = event.id
        stored |= {"amendable": True} if event.kind == "call" or event.cue == "gfy" else {}
    return events


def _remember_decisions(game: AnyGame, before: Json, entry: Entry[Json]) -> None:
    """By playing its steps again. One that today's rules refuse goes without, and a correction decides for it anew."""
    play = Play(game, convert(before, game.state), Random)
    with suppress(Refusal):
        for place, step in enumerate(entry.steps):
            play.step(as_played(step), step.by, structs.replace(step, moment=game.moment(play.state)))
            again = play.steps[-1]
            entry.steps[place] = structs.replace(step, under=again.under, moment=again.moment, kept=again.kept)
