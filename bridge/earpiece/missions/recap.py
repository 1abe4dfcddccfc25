"""What happened on a mission, read from the log. Only what the whole table saw is counted."""

import asyncio
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from earpiece.rules.refusals import NotFound
from earpiece.rules.state import Json, Progress
from earpiece.rules.views import PUBLIC, events_for
from earpiece.tables.entries import Entry
from earpiece.tables.patches import patched
from earpiece.tables.table import Table

_PAGE = 50  # entries read between two turns of the event loop


@dataclass
class Scene:
    title: str
    defeated: list[str] = field(default_factory=list)
    fallen: list[str] = field(default_factory=list)
    deeds: list[str] = field(default_factory=list)  # in the players' own words
    findings: list[str] = field(default_factory=list)  # intel, clues and milestones


@dataclass
class Recap:
    progress: Progress
    spies: dict[str, Json] = field(default_factory=dict)  # those who took part, as they were last seen
    scenes: list[Scene] = field(default_factory=list)
    figures: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    simons: list[str] = field(default_factory=list)
    seqs: set[int] = field(default_factory=set)  # the mission's entries that still stand
    closed: int = 0  # the entry that ended it


async def recap_of(table: Table) -> Recap:
    progress, last = table.state.mission, table.log.seq
    if progress is None:
        raise NotFound("This table has played no mission yet.")
    recap = Recap(progress)
    first = int(progress.opened.partition(".")[0])
    state = table.log.state_at(first - 1)
    for start in range(first, last + 1, _PAGE):
        for entry, struck in list(table.log.between(start, min(start + _PAGE - 1, last))):
            before, state = state, patched(state, entry.patch)
            if entry.role == "play" and not struck:
                _read(
                    recap,
                    table,
                    entry,
                    before if entry.base == entry.seq - 1 else table.log.state_at(entry.base),
                    state,
                )
            if recap.closed:
                return recap
        await asyncio.sleep(0)
    return recap


def _read(recap: Recap, table: Table, entry: Entry, before: Json, after: Json) -> None:
    cast = before["enemies"] | before["spies"] | after["enemies"] | after["spies"]
    for event in events_for(entry.events, PUBLIC):
        # A changed result plays earlier commands again, and those may belong to the mission before.
        if not (recap.seqs or event["action"] == recap.progress.opened):
            continue
        recap.seqs.add(entry.seq)
        if event["kind"] == "mission_closes":
            recap.closed = entry.seq
        elif event["kind"] == "scene_opens":
            recap.scenes.append(Scene(event["title"]))
        elif recap.scenes:
            _note(recap, event, cast)
            for figure, amount in table.game.playbook.tally(event) if "spy" in event else ():
                recap.figures[event["spy"]][figure] += amount
    if recap.scenes:
        for key, sheet in after["spies"].items():
            if key in recap.spies or not (sheet["away"] or sheet["defeated"]):
                recap.spies[key] = sheet


def _note(recap: Recap, event: Json, cast: Json) -> None:
    scene = recap.scenes[-1]
    spy, enemy = (cast.get(event.get(side, ""), {}).get("name", "Someone") for side in ("spy", "enemy"))
    match event["kind"]:
        case "intel" | "milestone":
            scene.findings.append(event["text"])
        case "enemy_defeated":
            scene.defeated.append(enemy)
        case "spy_defeated":
            scene.fallen.append(spy)
    if "description" in event and (deed := f"{spy}: {event['description']}") not in scene.deeds[-3:]:
        scene.deeds.append(deed)
    if "simon" in event:
        recap.simons.append(f"{event['simon']} ({spy})")
