"""All that the writer of a line may know: what the whole table sees, and the speaker's persona."""

import re
from dataclasses import replace as replace_fields

from msgspec import Struct, structs

from earpiece.banter.content_filter import ContentFilter
from earpiece.banter.memory import Callback
from earpiece.banter.personas import Persona
from earpiece.banter.slots import fill, unnumbered
from earpiece.banter.stock import GASP, Moment
from earpiece.banter.topics import topics_in
from earpiece.rules.cues import Cue

# A line for any spy is written to this name, which is swapped for the real one. Small models cannot fill a {slot}.
STAND_IN = "Alex"
_STAND_IN = re.compile(rf"\b{STAND_IN}\b", re.IGNORECASE)
_FOR_STOCK = dict.fromkeys(("comrade", "earlier", "rival", "heckler", "slip"), "")
_STINGS = ("enemy_hurt", "enemy_falls", "enemy_foiled")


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
        found = self._topics(tuple(self.names))
        things = (f"the {found[slot]}" for slot in ("thing", "move") if slot in found)
        return found.get("disguise") or found.get("insult") or next(things, found.get("deed", ""))

    def moment(self) -> Moment:
        slots = {slot: getattr(self, slot) for slot in ("spy", "enemy", "look", "weapon", "simon", *_FOR_STOCK)}
        slots |= self._topics(self.cast)
        persona = self.persona.id if self.persona and not self.narrated else ""
        return Moment(self.game, self.cue, persona, slots | {"description": self.words}, self.situations)

    def gasp(self) -> Moment:
        """For a few words that show that the player was heard, while the line on what they said is written."""
        mood = "narrating" if self.narrated else "stung" if self.declared.result in _STINGS else "unmoved"
        return replace_fields(self.moment(), cue=GASP, situations=frozenset({mood}))

    def spare(self) -> "Brief":
        """For a stock line that will do whenever this speaker has this cue."""
        situations = self.situations & {"backfire", "boss", self.arc}
        return structs.replace(self.ladder()[-1], spy="", enemy="", setting="", situations=situations)

    def ladder(self) -> list["Brief"]:
        """The briefs whose lines would do here, from the most pointed to the one that fits the most moments."""
        replace = structs.replace
        pointed = replace(self, **_FOR_STOCK, cast=(), situations=frozenset(), enemy=unnumbered(self.enemy))
        if self.fresh:
            return [replace(pointed, callback=None, running=None, arc="")]  # the words are subject enough
        if self.words:
            return [replace(pointed, callback=None), *replace(self, words="", retold=False).ladder()]
        if self.narrated:
            pointed = replace(pointed, enemy="", enemy_look="", setting="")
        if "{spy}" not in self.declared.happened:
            pointed = replace(pointed, spy="", look="", weapon="")
        plain = replace(pointed, callback=None, running=None)
        any_spy = replace(plain, spy=STAND_IN if plain.spy else "", look="", weapon="")
        return list(dict.fromkeys([pointed, plain, any_spy]))

    def is_met_by(self, rung: "Brief") -> bool:
        """A line on words that were still being typed will do, if they went on to be about the same thing."""
        drafted = rung.words and self.words.startswith(rung.words) and rung.topic and rung.topic == self.topic
        return rung in (structs.replace(self, words=rung.words) if drafted else self).ladder()

    def _topics(self, names: tuple[str, ...]) -> dict[str, str]:
        return topics_in(self.words, names, spoken=self.cue == "retort", aimed=bool(self.enemy))

    def readdressed(self, text: str, rung: "Brief") -> str:
        """A line that was written for a rung of the ladder, as it is said here."""
        return fill(_STAND_IN.sub("{spy}", text), {"spy": self.spy}) if rung.spy == STAND_IN else text
