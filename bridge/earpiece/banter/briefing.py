"""Gathering the facts for a line from a table as it stands."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import Path

from msgspec import Struct

from earpiece.banter.briefs import Brief
from earpiece.banter.content_filter import ContentFilter
from earpiece.banter.cues import Beat, arc_of
from earpiece.banter.memory import Callback, Kind, Memory
from earpiece.banter.personas import Persona, narrator, persona_of
from earpiece.banter.slots import as_addressed
from earpiece.banter.topics import topics_in
from earpiece.rules.game import AnyGame
from earpiece.rules.mission.progress import setting
from earpiece.rules.state import AnyState, Enemy
from earpiece.rules.views import PUBLIC, enemies_for

_LATELY = 8  # lines
_REMEMBERING = ("threat", "enemy_hits", "enemy_misses")  # when an enemy has a moment to bring something up


class Heard(Struct):
    action: str
    enemy: str | None  # who said it
    text: str


@dataclass
class Briefing:
    """Makes briefs at one moment of a game. `earlier` still has whoever that moment's command removed."""

    game: AnyGame
    state: AnyState
    memory: Memory
    content_filter: ContentFilter
    own: Path
    earlier: AnyState
    heard: Sequence[Heard] = ()

    def brief(self, beat: Beat) -> Brief | None:
        """None if the table cannot see the speaker."""
        spy = self.state.spies.get(beat.spy or "") or self.earlier.spies.get(beat.spy or "")
        seen = self._enemies if not beat.enemy or beat.enemy in self.state.enemies else self._earlier_enemies
        enemy = seen.get(beat.enemy or "")
        if not (beat.narrated or enemy):
            return None
        beat, callback, name = self.memory.worded(beat), self._callback(beat), enemy.name if enemy else ""
        retold = self.memory.has_told(beat)
        past = {} if beat.narrated else self._past(beat, name)
        running = next((Callback(kind, about) for kind, about in past.items() if about), None)
        arc = "" if beat.narrated else beat.arc or arc_of(self.state, beat.enemy)
        others = [other for key, other in self._enemies.items() if key != beat.enemy]
        fallen = [other.name for other in others if other.defeated and other.name != name]
        standing = any(not other.defeated for other in others)
        situations = {
            "streak": callback and callback.kind == "streak",
            "backfire": beat.backfire,
            "last_hp": spy and spy.hp == 1,
            "alone": others and not standing,
            "crowd": standing,
            "grudge": past.get("grudge"),
            "boss": arc,
            arc: arc,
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
            words=beat.words if beat.narrated or not retold else "",
            retold=retold and beat.narrated,
            simon=beat.simon,
            backfire=beat.backfire,
            callback=callback,
            running=running if beat.cue.result in _REMEMBERING and not callback else None,
            arc=arc,
            earlier=past.get("earlier", ""),
            rival=past.get("rival", ""),
            heckler=past.get("heckler", ""),
            slip=next((line.text for line in self.heard if beat.action and line.action == beat.action), ""),
            cast=self._cast,
            setting=setting(self.state),
            comrade=fallen[-1] if fallen else "",
            situations=frozenset(name for name, holds in situations.items() if holds),
        )

    def persona(self, enemy: str | None) -> Persona:
        if enemy is None:
            return narrator(self.game.name)
        sheet = self.state.enemies.get(enemy) or self.earlier.enemies[enemy]
        return persona_of(sheet.persona, name=sheet.name, key=enemy, own=self.own, game=self.game.name)

    @cached_property
    def _enemies(self) -> Mapping[str, Enemy]:
        return enemies_for(self.game, self.state, PUBLIC)

    @cached_property
    def _cast(self) -> tuple[str, ...]:
        return tuple(one.name for side in (self.state.spies, self._enemies) for one in side.values())

    @cached_property
    def _earlier_enemies(self) -> Mapping[str, Enemy]:
        return enemies_for(self.game, self.earlier, PUBLIC)

    def _past(self, beat: Beat, name: str) -> dict[Kind, str]:
        """What an enemy might bring up, the most pressing first."""
        allies = {key: one.name for key, one in self._enemies.items() if not one.defeated and one.name != name}
        unanswered = takewhile(lambda line: line.enemy != beat.enemy, reversed(self.heard[-_LATELY:]))
        named = re.compile(rf"(?<!\w){re.escape(as_addressed(name))}[,.!?]")  # to their face
        hecklers = (allies.get(line.enemy or "") for line in unanswered if named.search(line.text))
        things = (topics_in(words, self._cast).get("thing") for words in self.memory.earlier_words(beat))
        return {
            "heckler": next(filter(None, hecklers), ""),
            "earlier": next(filter(None, things), ""),
            "grudge": name if self.memory.has_grudge(beat) else "",
            "rival": next(filter(None, map(allies.get, self.memory.blunderers(beat))), ""),
        }

    def _callback(self, beat: Beat) -> Callback | None:
        callback = self.memory.callback(beat)
        if callback is None or not callback.kind.startswith("fallen"):
            return callback
        sheet = self._enemies.get(callback.about) or self.state.spies.get(callback.about)
        return callback._replace(about=sheet.name) if sheet and sheet.defeated else None
