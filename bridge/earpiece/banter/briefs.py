"""All that the writer of a line may know: what the whole table sees, and the speaker's persona."""

import re

from msgspec import Struct, structs

from earpiece.banter.content_filter import ContentFilter
from earpiece.banter.memory import Callback
from earpiece.banter.personas import Persona
from earpiece.banter.slots import fill
from earpiece.banter.stock import Moment
from earpiece.banter.topics import topics_in
from earpiece.rules.cues import Cue

# A line for any spy is written to this name, which is swapped for the real one. Small models cannot fill a {slot}.
STAND_IN = "Alex"
_STAND_IN = re.compile(rf"\b{STAND_IN}\b", re.IGNORECASE)
_FOR_STOCK = dict.fromkeys(("comrade", "earlier", "rival", "heckler", "slip"), "")
_NUMBERED = re.compile(r"(?<=\S)\s+[#(]?\d+\)?$")


class Brief(Struct, frozen=True, kw_only=True, cache_hash=True):
    game: str
    cue: str
    declared: Cue
    content_filter: ContentFilter = ContentFilter()
    narrated: bool = False
    persona: Persona | None = None  # None: any enemy
    enemy: str = ""
    enemy_look: str = ""
    spy: str = ""
    look: str = ""
    weapon: str = ""
    words: str = ""
    retold: bool = False  # the words came earlier in the action, and have had a line of their own
    simon: str = ""
    backfire: bool = False
    callback: Callback | None = None
    running: Callback | None = None  # a running joke, a grudge or a quarrel
    arc: str = ""  # for a boss: boast, rattled or bargain
    setting: str = ""
    # For stock lines only.
    comrade: str = ""
    earlier: str = ""
    rival: str = ""
    heckler: str = ""
    slip: str = ""
    cast: tuple[str, ...] = ()
    situations: frozenset[str] = frozenset()

    @property
    def fresh(self) -> bool:
        """Whether the line must be built on a player's words."""
        return bool(self.words or self.simon) and not self.retold

    @property
    def highlight(self) -> bool:
        return self.declared.highlight or self.fresh or "streak" in self.situations

    @property
    def names(self) -> list[str]:
        return [name for name in (self.spy, self.enemy, self.comrade, self.rival, self.heckler) if name]

    @property
    def topic(self) -> str:
        """The thing or the deed in the player's words."""
        found = topics_in(self.words, tuple(self.names), spoken=self.cue == "retort")
        things = (f"the {found[slot]}" for slot in ("thing", "move") if slot in found)
        return found.get("disguise") or found.get("insult") or next(things, found.get("deed", ""))

    def moment(self) -> Moment:
        slots = {slot: getattr(self, slot) for slot in ("spy", "enemy", "look", "weapon", "simon", *_FOR_STOCK)}
        slots |= topics_in(self.words, self.cast, spoken=self.cue == "retort")
        persona = self.persona.id if self.persona and not self.narrated else ""
        return Moment(self.game, self.cue, persona, slots | {"description": self.words}, self.situations)

    def ladder(self) -> list["Brief"]:
        """The briefs whose lines would do here, from the most pointed to the one that fits the most moments."""
        replace = structs.replace
        pointed = replace(self, **_FOR_STOCK, cast=(), situations=frozenset(), enemy=_NUMBERED.sub("", self.enemy))
        if self.fresh:
            return [replace(pointed, running=None, arc="")]  # the words are subject enough
        if self.words:
            return [pointed, *replace(self, words="", retold=False).ladder()]
        if self.narrated:
            pointed = replace(pointed, enemy="", enemy_look="", setting="")
        plain = replace(pointed, callback=None, running=None)
        any_spy = replace(plain, spy=STAND_IN if self.spy else "", look="", weapon="")
        rungs = [pointed, plain, any_spy]
        if self.callback and self.callback.kind.startswith("fallen"):
            rungs.insert(1, replace(any_spy, callback=self.callback))
        if not self.narrated:
            rungs.append(replace(any_spy, persona=None, enemy="", enemy_look="", setting="", arc=""))
        return list(dict.fromkeys(rungs))

    def readdressed(self, text: str, rung: "Brief") -> str:
        """A line that was written for a rung of the ladder, as it is said here."""
        return fill(_STAND_IN.sub("{spy}", text), {"spy": self.spy}) if rung.spy == STAND_IN else text
