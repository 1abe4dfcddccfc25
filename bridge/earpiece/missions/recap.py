"""What happened on one mission, or in the play between two. Only what the whole table saw is counted."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from earpiece.rules.cues import Cue
from earpiece.rules.state import Json

NUMBER = re.compile(r" \(?\d+\)?$")  # that tells namesakes apart


class Moment(NamedTuple):
    """Something that a spy did, or had done to them."""

    kind: str  # the name of its cue
    cue: Cue
    spy: str
    spy_name: str
    foe: "Foe | None"
    words: str  # the player's own
    invoked: str
    mission: str
    scene: str


@dataclass(eq=False)
class Scene:
    title: str
    peaceful: bool = False  # it was written with no fight, and none has started
    defeated: list["Foe"] = field(default_factory=list)
    fallen: dict[str, str] = field(default_factory=dict)  # spies' names, by id
    deeds: list[str] = field(default_factory=list)  # in the players' own words
    findings: list[str] = field(default_factory=list)  # intel, clues and milestones
    intel: list[str] = field(default_factory=list)  # the intel and clues alone, without their labels
    milestone: str = ""
    moments: list[Moment] = field(default_factory=list)


@dataclass(eq=False)
class Foe:
    """An enemy whom the table has seen."""

    key: str
    sheet: Json  # as it was when last in sight, secrets and all
    scene: Scene  # where that was
    named: bool = True  # and not one of a numbered crowd
    called_in: bool = False  # by the GM, by name
    stayed: bool = False  # on the table, from before this recap began
    in_sight: bool = True
    met: bool = True  # and not put on the table by a slip
    defeated: bool = False
    moments: list[Moment] = field(default_factory=list)

    @property
    def name(self) -> str:
        return str(self.sheet["name"])

    @property
    def hostile(self) -> bool:
        """And not just someone whom the spies met."""
        return self.met and (self.called_in or bool(self.moments) or not self.scene.peaceful)


@dataclass(eq=False)
class Recap:
    first: int  # the entries that it was read from
    last: int
    time: float
    opened: str = ""  # the action that opened the mission, if it is one
    script: Json = field(default_factory=dict)  # secrets and all
    over: bool = False
    success: bool = False
    scene: Scene = field(default_factory=lambda: Scene(""))  # the latest
    scenes: dict[int, Scene] = field(default_factory=dict)  # by number, in the order first played
    spies: dict[str, Json] = field(default_factory=dict)  # those who took part, as they were last seen
    foes: list[Foe] = field(default_factory=list)
    cast: dict[str, Foe] = field(default_factory=dict)  # the latest with each id
    figures: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    keepsakes: list[tuple[str, str, str]] = field(default_factory=list)  # a heading, a spy and the thing
    described: tuple[str, str] = ("", "")  # the latest action that a player put into words, and those words
    seqs: set[int] = field(default_factory=set)  # its entries that still stand
    told: set[str] = field(default_factory=set)  # its events that still stand

    @property
    def title(self) -> str:
        return str(self.script.get("title", ""))

    @property
    def played(self) -> list[Scene]:
        """Play outside a mission is one scene, with no title."""
        return list(self.scenes.values()) if self.opened else [self.scene]

    @property
    def moments(self) -> list[Moment]:
        return [moment for scene in self.played for moment in scene.moments]

    def standing(self, lines: list[Json]) -> list[Json]:
        """Those said on this mission about something that still stands."""
        return [
            line
            for line in lines
            if (line["event"] in self.told if "event" in line else line.get("seq") in self.seqs)
            and "retired" not in line
        ]
