"""The debrief: plain text in sections, which the table shows, Foundry keeps and Markdown is made from."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from earpiece.banter.transcript import lines_of
from earpiece.missions.recap import Recap, Scene
from earpiece.rules.mission.shown import known
from earpiece.rules.state import Json
from earpiece.tables.table import Table

BEST_LINES = 6
MOST_DEEDS = 3  # of each scene
MOST_KEEPSAKES = 40

_MARKUP = re.compile(r"[\\`*_\[\]<>|#&~]|^[-+=]")
_ORDINAL = re.compile(r"^(\d+)([.)])")


class Section(Struct):
    heading: str
    paragraphs: Sequence[str] = ()
    items: Sequence[str] = ()
    table: Sequence[Sequence[str]] = ()  # the first row is the head


def sections_of(table: Table, recap: Recap, story: str = "") -> list[Section]:
    """`story` is a model's telling. The record follows it all the same, since a model can be wrong."""
    told = [*story.split("\n\n"), _summary(recap)] if story else [_summary(recap)]
    sections = [
        Section("What happened", [*told, *filter(None, known(recap.progress)["epilogue"].split("\n\n"))]),
        Section("The spies", table=_figures(table, recap)),
        Section("Best lines", items=_best_lines(table, recap)),
        *(Section(heading, items=kept[:MOST_KEEPSAKES]) for heading, kept in recap.keepsakes.items()),
        *(_scene(number, scene) for number, scene in recap.scenes.items()),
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


def _summary(recap: Recap) -> str:
    progress, scenes = recap.progress, recap.scenes.values()
    verdict = "Mission accomplished." if progress.success else "The mission failed." if progress.over else "So far:"
    if not scenes:
        return f"{verdict} The spies did not get past the briefing."
    team = _listed([sheet["name"] for sheet in recap.spies.values()])
    defeated = _counted(sum(len(scene.defeated) for scene in scenes), "enemy", "enemies")
    fallen = [sheet["name"] for sheet in recap.spies.values() if sheet["defeated"]]
    cost = f"{_listed(fallen)} did not make it." if fallen else "Nobody was lost."
    return f"{verdict} {team} went through {_counted(len(scenes), 'scene', 'scenes')} and defeated {defeated}. {cost}"


def _scene(number: int, scene: Scene) -> Section:
    # "Guard 1" and "Guard 2" are two guards.
    kinds = Counter(re.sub(r" \d+$", "", name) for name in scene.defeated)
    alone = {re.sub(r" \d+$", "", name): name for name in scene.defeated}
    beaten = [f"{kind} (x{count})" if count > 1 else alone[kind] for kind, count in kinds.items()]
    said = [f"The spies defeated {_listed(beaten)}." if beaten else "No enemy fell."]
    said += [f"{_listed(scene.fallen)} went down."] if scene.fallen else []
    wordiest = set(sorted(scene.deeds, key=len)[-MOST_DEEDS:])
    deeds = [deed for deed in dict.fromkeys(scene.deeds) if deed in wordiest]
    return Section(f"Scene {number}: {scene.title}", [" ".join(said)], [*deeds, *scene.findings])


def _figures(table: Table, recap: Recap) -> list[list[str]]:
    headings = table.game.playbook.figures
    rows = [[spy["name"], *(str(recap.figures[key][name]) for name in headings)] for key, spy in recap.spies.items()]
    return [["Spy", *headings], *rows] if rows else []


def _best_lines(table: Table, recap: Recap) -> list[str]:
    """Nothing here can judge a joke. From each stretch of the evening comes the line most bound up with this table."""
    spoken = [line for line in recap.standing(lines_of(table)) if line.get("cue") != "reading"]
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


def _listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def _counted(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"


def _escaped(text: str) -> str:
    return _ORDINAL.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))
