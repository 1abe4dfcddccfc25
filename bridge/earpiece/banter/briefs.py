"""All that the writer of a line may know: what the whole table sees, and the speaker's persona."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from msgspec import Struct, structs

from earpiece.banter.content_filter import ContentFilter
from earpiece.banter.cues import Beat
from earpiece.banter.memory import Callback, Memory
from earpiece.banter.personas import Persona, narrator, persona_of
from earpiece.banter.slots import fill
from earpiece.banter.stock import Moment
from earpiece.rules.cues import Cue
from earpiece.rules.game import AnyGame
from earpiece.rules.mission.progress import setting
from earpiece.rules.state import AnyState
from earpiece.rules.view import View
from earpiece.rules.views import PUBLIC, sight_of

# A line for any spy is written to this name, which is swapped for the real one. Small models cannot fill a {slot}.
STAND_IN = "Alex"
_STAND_IN = re.compile(rf"\b{STAND_IN}\b", re.IGNORECASE)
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
    setting: str = ""
    # For stock lines only.
    comrade: str = ""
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
        return [name for name in (self.spy, self.enemy, self.comrade) if name]

    def moment(self) -> Moment:
        slots = {slot: getattr(self, slot) for slot in ("spy", "enemy", "look", "weapon", "simon", "comrade")}
        persona = self.persona.id if self.persona and not self.narrated else ""
        return Moment(self.game, self.cue, persona, slots | {"description": self.words}, self.situations)

    def ladder(self) -> list["Brief"]:
        """The briefs whose lines would do here, from the most pointed to the one that fits the most moments."""
        replace = structs.replace
        pointed = replace(self, comrade="", situations=frozenset(), enemy=_NUMBERED.sub("", self.enemy))
        if self.fresh:
            return [pointed]
        if self.words:
            return [pointed, *replace(self, words="", retold=False).ladder()]
        if self.narrated:
            pointed = replace(pointed, enemy="", enemy_look="", setting="")
        plain = replace(pointed, callback=None)
        any_spy = replace(plain, spy=STAND_IN if self.spy else "", look="", weapon="")
        rungs = [pointed, plain, any_spy]
        if self.callback and self.callback.kind.startswith("fallen"):
            rungs.insert(1, replace(any_spy, callback=self.callback))
        if not self.narrated:
            rungs.append(replace(any_spy, persona=None, enemy="", enemy_look="", setting=""))
        return list(dict.fromkeys(rungs))

    def readdressed(self, text: str, rung: "Brief") -> str:
        """A line that was written for a rung of the ladder, as it is said here."""
        return fill(_STAND_IN.sub("{spy}", text), {"spy": self.spy}) if rung.spy == STAND_IN else text


@dataclass
class Briefing:
    """Makes briefs at one moment of a game. `earlier` still has whoever that moment's command removed."""

    game: AnyGame
    state: AnyState
    memory: Memory
    content_filter: ContentFilter
    own: Path
    earlier: AnyState

    def brief(self, beat: Beat) -> Brief | None:
        """None if the table cannot see the speaker."""
        spy = self.state.spies.get(beat.spy or "") or self.earlier.spies.get(beat.spy or "")
        seen = self._view if not beat.enemy or beat.enemy in self.state.enemies else self._earlier_view
        enemy = seen.enemies.get(beat.enemy or "")
        if not (beat.narrated or enemy):
            return None
        callback, words, name = self._callback(beat), self.memory.words_for(beat), enemy.name if enemy else ""
        others = [other for key, other in self._view.enemies.items() if key != beat.enemy]
        fallen = [other.name for other in others if other.defeated and other.name != name]
        standing = any(not other.defeated for other in others)
        situations = {
            "streak": callback and callback.kind == "streak",
            "backfire": beat.backfire,
            "last_hp": spy and spy.hp == 1,
            "alone": others and not standing,
            "crowd": standing,
        }
        return Brief(
            game=self.game.name,
            cue=beat.kind,
            declared=beat.cue,
            content_filter=self.content_filter,
            narrated=beat.narrated,
            persona=self.persona(None if beat.narrated else beat.enemy),
            enemy=name,
            enemy_look=enemy.appearance if enemy else "",
            spy=spy.name if spy else "",
            look=spy.appearance if spy else "",
            weapon=spy.armed_with if spy else "",
            words=words,
            retold=words != beat.words,
            simon=beat.simon,
            backfire=beat.backfire,
            callback=callback,
            setting=setting(self.state),
            comrade=fallen[-1] if fallen else "",
            situations=frozenset(name for name, holds in situations.items() if holds),
        )

    def persona(self, enemy: str | None) -> Persona:
        if enemy is None:
            return narrator()
        sheet = self.state.enemies.get(enemy) or self.earlier.enemies[enemy]
        return persona_of(sheet.persona, name=sheet.name, key=enemy, own=self.own)

    @cached_property
    def _view(self) -> View:
        return sight_of(self.game, self.state, PUBLIC)

    @cached_property
    def _earlier_view(self) -> View:
        return sight_of(self.game, self.earlier, PUBLIC)

    def _callback(self, beat: Beat) -> Callback | None:
        callback = self.memory.callback(beat)
        if callback is None or not callback.kind.startswith("fallen"):
            return callback
        sheet = self._view.cast.get(callback.about)
        return callback._replace(about=sheet.name) if sheet and sheet.defeated else None
