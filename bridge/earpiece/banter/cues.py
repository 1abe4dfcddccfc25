"""The moments that call for a line, as they come up in play."""

from collections.abc import Iterable
from typing import NamedTuple

from earpiece.rules.cues import Cue
from earpiece.rules.events import Event, public
from earpiece.rules.game import AnyGame
from earpiece.rules.state import AnyState

_BOSS_HP = 3


class Beat(NamedTuple):
    kind: str  # the name of its cue
    cue: Cue
    enemy: str | None = None
    spy: str | None = None
    words: str = ""  # the player's own: a description, or what they said back
    simon: str = ""
    backfire: bool = False
    action: str = ""
    event: str = ""
    arc: str = ""  # of a beat that is foreseen: how its boss will be faring by then

    @property
    def narrated(self) -> bool:
        return self.cue.speaker == "narrator" or self.enemy is None

    @property
    def open_to_words(self) -> bool:
        return self.cue.takes_words or self.cue.result not in (None, "threat")


def beats_in(game: AnyGame, events: Iterable[Event]) -> list[Beat]:
    """Only from what the whole table saw, so a hidden enemy is never heard."""
    brought_by = {cue.event: name for name, cue in game.cues.items() if cue.event}
    named = [(event, event.cue or brought_by.get(event.kind, "")) for event in public(events)]
    return [
        Beat(kind, game.cues[kind], told.enemy, told.spy, "", told.invoked, told.backfired, told.action, told.id)
        for told, kind in named
        if kind in game.cues
    ]


def arc_of(state: AnyState, enemy: str | None) -> str:
    """How far a boss has come from boasting to bargaining. The boss is the one toughest enemy in sight."""
    sheets = {key: sheet for key, sheet in state.enemies.items() if not sheet.hidden}
    boss = sheets.pop(enemy or "", None)
    if not boss or boss.max_hp < max([_BOSS_HP, *(other.max_hp + 1 for other in sheets.values() if other.active)]):
        return ""
    return "boast" if boss.hp >= boss.max_hp else "rattled" if boss.hp * 3 > boss.max_hp else "bargain"


def worth_a_line(beats: list[Beat]) -> list[Beat]:
    """Of one command's beats."""
    kinds = {beat.kind for beat in beats}
    told = [beat for beat in beats if beat.words or kinds.isdisjoint(beat.cue.gives_way)]
    # The narrator says a thing once, though it happens to the whole team.
    once = list({beat.kind if beat.narrated else beat: beat for beat in told}.values())
    major = [beat for beat in once if not beat.cue.minor]
    unanswered = [] if any(beat.words for beat in major) else [beat for beat in once if beat.words][:1]
    return [beat for beat in once if beat in major + unanswered] or once[:1]
