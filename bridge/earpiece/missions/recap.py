"""What happened on a mission, read from the log. Only what the whole table saw is counted."""

import asyncio
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from earpiece.banter.cues import telling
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
    scenes: dict[int, Scene] = field(default_factory=dict)  # by number, in the order first played
    scene: Scene | None = None  # the one being read
    names: dict[str, str] = field(default_factory=dict)  # of everyone seen so far
    figures: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    simons: list[str] = field(default_factory=list)
    seqs: set[int] = field(default_factory=set)  # the mission's entries that still stand
    told: set[tuple[str, str]] = field(default_factory=set)  # its events that still stand
    cued: dict[str, tuple[str, str]] = field(default_factory=dict)  # by seq, action and cue
    closed: int = 0  # the entry that ended it

    def standing(self, lines: list[Json]) -> list[Json]:
        """Those said on this mission about something that still stands: the last, where a change brought another."""
        kept: dict[object, Json] = {}
        for place, line in enumerate(lines):
            about = self.cued.get(f"{line.get('seq')} {line.get('action')} {line.get('cue')}")
            if about in self.told or (not line.get("action") and line.get("seq") in self.seqs):
                kept[about or place] = line
        return list(kept.values())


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
            recap.names |= {key: one["name"] for key, one in (state["enemies"] | state["spies"]).items()}
            recap.cued |= {f"{entry.seq} {e['action']} {e['cue']}": telling(e) for e in entry.events if "cue" in e}
            state = patched(state, entry.patch)
            if entry.role == "play" and not struck:
                _read(recap, table, entry, state)
            if recap.closed:
                return recap
        await asyncio.sleep(0)
    return recap


def _read(recap: Recap, table: Table, entry: Entry, after: Json) -> None:
    for event in events_for(entry.events, PUBLIC):
        # A changed result plays earlier commands again, and those may belong to the mission before.
        if not (recap.seqs or event["action"] == recap.progress.opened):
            continue
        recap.seqs.add(entry.seq)
        recap.told.add(telling(event))
        if event["kind"] == "mission_closes":
            recap.closed = entry.seq
        elif event["kind"] == "scene_opens":
            recap.scene = recap.scenes.setdefault(event.get("scene", len(recap.scenes) + 1), Scene(event["title"]))
        elif recap.scene:
            _note(recap, recap.scene, event)
            for figure, amount in table.game.playbook.tally(event) if "spy" in event else ():
                recap.figures[event["spy"]][figure] += amount
    if recap.scenes:
        for key, sheet in after["spies"].items():
            if key in recap.spies or not (sheet["away"] or sheet["defeated"]):
                recap.spies[key] = sheet


def _note(recap: Recap, scene: Scene, event: Json) -> None:
    spy, enemy = (recap.names.get(event.get(side, ""), "Someone") for side in ("spy", "enemy"))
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
