"""What happened on a mission, read from the log. Only what the whole table saw is counted."""

import asyncio
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from earpiece.rules.events import Event, public
from earpiece.rules.refusals import NotFound
from earpiece.rules.state import Json, Progress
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
    scenes: dict[int, Scene] = field(default_factory=dict)  # by number, in the order first played
    scene: Scene | None = None  # the one being read
    names: dict[str, str] = field(default_factory=dict)  # of everyone seen so far
    figures: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    keepsakes: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    seqs: set[int] = field(default_factory=set)  # the mission's entries that still stand
    told: set[str] = field(default_factory=set)  # its events that still stand
    closed: int = 0  # the entry that ended it

    def standing(self, lines: list[Json]) -> list[Json]:
        """Those said on this mission about something that still stands."""
        return [
            line
            for line in lines
            if (line["event"] in self.told if "event" in line else line.get("seq") in self.seqs)
            and "retired" not in line
        ]


async def recap_of(table: Table) -> Recap:
    progress, last = table.state.mission, table.log.seq
    if progress is None:
        raise NotFound("This table has played no mission yet.")
    recap = Recap(progress)
    first = int(progress.opened.partition(".")[0])
    state = table.log.state_at(first - 1)
    for start in range(first, last + 1, _PAGE):
        for entry, struck in list(table.log.between(start, min(start + _PAGE - 1, last))):
            # Struck entries too: a changed result replays them, with enemies who come and go within it.
            recap.names |= {
                key: one["name"] for key, one in (state["enemies"] | state["spies"]).items() if not one.get("hidden")
            }
            state = patched(state, entry.patch)
            if entry.role == "play" and not struck:
                _read(recap, table, entry, state)
            if recap.closed:
                return recap
        await asyncio.sleep(0)
    return recap


def _read(recap: Recap, table: Table, entry: Entry[Event], after: Json) -> None:
    for event in public(entry.events):
        # A changed result plays earlier commands again, and those may belong to the mission before.
        if not (recap.seqs or event.action == recap.progress.opened):
            continue
        recap.seqs.add(entry.seq)
        recap.told.add(event.id)
        if event.kind == "mission_closes":
            recap.closed = entry.seq
        elif event.kind == "scene_opens":
            recap.scene = recap.scenes.setdefault(event.scene or len(recap.scenes) + 1, Scene(event.title))
        elif recap.scene:
            _note(recap, recap.scene, event)
            if event.spy:
                for figure, amount in table.game.playbook.tally(event):
                    recap.figures[event.spy][figure] += amount
                for heading, text in table.game.playbook.keepsakes(event):
                    recap.keepsakes[heading].append(f"{text} ({recap.names.get(event.spy, 'Someone')})")
    if recap.scenes:
        for key, sheet in after["spies"].items():
            if key in recap.spies or not (sheet["away"] or sheet["defeated"]):
                recap.spies[key] = sheet


def _note(recap: Recap, scene: Scene, event: Event) -> None:
    spy, enemy = (recap.names.get(key or "", "Someone") for key in (event.spy, event.enemy))
    match event.kind:
        case "intel" | "milestone":
            scene.findings.append(event.text)
        case "enemy_defeated":
            scene.defeated.append(enemy)
        case "spy_defeated":
            scene.fallen.append(spy)
    if event.description and (deed := f"{spy}: {event.description}") not in scene.deeds[-3:]:
        scene.deeds.append(deed)
