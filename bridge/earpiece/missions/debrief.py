"""The debrief: plain text in sections, which the table shows, Foundry keeps and Markdown is made from."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import itemgetter

from msgspec import Struct

from earpiece.banter.transcript import lines_of
from earpiece.missions.recap import NUMBER, Foe, Recap, Scene
from earpiece.rules.state import Json
from earpiece.tables.table import Table

BEST_LINES = 6
MOST_DEEDS = 3  # of each scene
MOST_KEEPSAKES = 40

_SEQ = itemgetter("seq")
_MARKUP = re.compile(r"[\\`*_\[\]<>|#&~]|^[-+=]")
_ORDINAL = re.compile(r"^(\d+)([.)])")


class Section(Struct):
    heading: str
    paragraphs: Sequence[str] = ()
    items: Sequence[str] = ()
    table: Sequence[Sequence[str]] = ()  # the first row is the head


class Transcript:
    """A table's lines, read once for any number of debriefs."""

    def __init__(self, table: Table) -> None:
        spoken = (line for line in lines_of(table) if line.get("cue") != "reading" and type(line.get("seq")) is int)
        self._lines = sorted(spoken, key=_SEQ)

    def of(self, recap: Recap) -> list[Json]:
        first = int(recap.opened.partition(".")[0])
        start, end = bisect_left(self._lines, first, key=_SEQ), bisect_right(self._lines, recap.last, key=_SEQ)
        return recap.standing(self._lines[start:end])


def sections_of(table: Table, recap: Recap, transcript: Transcript, story: str = "") -> list[Section]:
    """`story` is a model's telling. The record follows it all the same, since a model can be wrong."""
    told = [*story.split("\n\n"), summary(recap)] if story else [summary(recap)]
    epilogue = recap.script.get("epilogue", "") if recap.success else ""
    kept = defaultdict(list)
    for heading, spy, text in recap.keepsakes:
        kept[heading].append(f"{text} ({recap.spies.get(spy, {}).get('name', 'Someone')})")
    loose = survivors(recap) if recap.over else []
    sections = [
        Section("What happened", [*told, *filter(None, epilogue.split("\n\n"))]),
        Section("The spies", table=_figures(table, recap)),
        Section("Best lines", items=_best_lines(transcript.of(recap))),
        *(Section(heading, items=texts[:MOST_KEEPSAKES]) for heading, texts in kept.items()),
        *(_scene(number, scene) for number, scene in recap.scenes.items()),
        Section("Got away", [f"{roll_call(loose)}."] if loose else []),
    ]
    return [section for section in sections if section.paragraphs or section.items or section.table]


def markdown(title: str, sections: Sequence[Section]) -> str:
    blocks = [f"# {_escaped(title)}"]
    for section in sections:
        blocks += [f"## {_escaped(section.heading)}", *map(_escaped, section.paragraphs)]
        if section.items:
            blocks.append("\n".join(f"- {_escaped(item)}" for item in section.items))
        if section.table:
            head, *rows = ([_escaped(cell) for cell in row] for row in section.table)
            rule = ["---", *["---:"] * (len(head) - 1)]
            blocks.append("\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *rows)))
    return "\n\n".join(blocks) + "\n"


def summary(recap: Recap) -> str:
    scenes = recap.played
    verdict = "Mission accomplished." if recap.success else "The mission failed." if recap.over else "So far:"
    if not scenes:
        return f"{verdict} The spies did not get past the briefing."
    team = listed([sheet["name"] for sheet in recap.spies.values()]) or "The spies"
    defeated = _counted(sum(len(scene.defeated) for scene in scenes), "enemy", "enemies")
    fallen = [name for scene in scenes for name in scene.fallen.values()]
    cost = f"{listed(fallen)} did not make it." if fallen else "Nobody was lost."
    return f"{verdict} {team} went through {_counted(len(scenes), 'scene', 'scenes')} and defeated {defeated}. {cost}"


def survivors(recap: Recap) -> list[Foe]:
    """An enemy who is in several scenes counts once, as the last of them left it."""
    latest = {foe.name if foe.named else foe: foe for foe in recap.foes if foe.hostile or foe.defeated}
    return [foe for foe in latest.values() if not foe.defeated]


def crowds(foes: Sequence[Foe]) -> dict[str, int]:
    """How many there are of each kind: "Guard 1" and "Guard 2" are two guards."""
    kinds = [foe.name if foe.named else NUMBER.sub("", foe.name) for foe in foes]
    alone = {kind: foe.name for kind, foe in zip(kinds, foes, strict=True)}
    return {kind if count > 1 else alone[kind]: count for kind, count in Counter(kinds).items()}


def roll_call(foes: Sequence[Foe]) -> str:
    return listed([f"{kind} (x{count})" if count > 1 else kind for kind, count in crowds(foes).items()])


def _scene(number: int, scene: Scene) -> Section:
    said = [f"The spies defeated {roll_call(scene.defeated)}." if scene.defeated else "No enemy fell."]
    said += [f"{listed(list(scene.fallen.values()))} went down."] if scene.fallen else []
    wordiest = set(sorted(scene.deeds, key=len)[-MOST_DEEDS:])
    deeds = [deed for deed in dict.fromkeys(scene.deeds) if deed in wordiest]
    return Section(f"Scene {number}: {scene.title}", [" ".join(said)], [*deeds, *scene.findings])


def _figures(table: Table, recap: Recap) -> list[list[str]]:
    headings = table.game.playbook.figures
    rows = [[spy["name"], *(str(recap.figures[key][name]) for name in headings)] for key, spy in recap.spies.items()]
    return [["Spy", *headings], *rows] if rows else []


def _best_lines(spoken: Sequence[Json]) -> list[str]:
    """Nothing here can judge a joke. From each stretch of the evening comes the line most bound up with this table."""
    best: list[Json] = []

    def merit(line: Json) -> tuple[bool, ...]:
        new_voice = all(line.get("speaker") != chosen.get("speaker") for chosen in best)
        return "answers" in line, line.get("source") != "stock", new_voice, bool(line.get("highlight"))

    for start, end in pairwise(len(spoken) * n // BEST_LINES for n in range(BEST_LINES + 1)):
        best += [max(spoken[start:end], key=merit)] if start < end else []
    return [" ".join(_quoted(line)) for line in best]


def _quoted(line: Json) -> Iterator[str]:
    for said in (line.get("answers"), line):
        if isinstance(said, dict):
            yield f"{said.get('speaker')}: “{said.get('text')}”"


def listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def _counted(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"


def _escaped(text: str) -> str:
    return _ORDINAL.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))
