"""The moments that call for a line, as they come up in play."""

from collections.abc import Iterable
from typing import NamedTuple

from earpiece.rules.cues import Cue
from earpiece.rules.events import Event, public
from earpiece.rules.game import AnyGame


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

    @property
    def narrated(self) -> bool:
        return self.cue.speaker == "narrator" or self.enemy is None


def beats_in(game: AnyGame, events: Iterable[Event]) -> list[Beat]:
    """Only from what the whole table saw, so a hidden enemy is never heard."""
    told = [(event, game.cues[event.cue]) for event in public(events) if event.cue and event.cue in game.cues]
    return [_beat(event, cue) for event, cue in told]


def _beat(event: Event, cue: Cue) -> Beat:
    kind, words = event.cue or "", event.description.strip() if cue.speaker == "narrator" else ""
    return Beat(kind, cue, event.enemy, event.spy, words, event.invoked, event.backfired, event.action, event.id)


def worth_a_line(beats: list[Beat]) -> list[Beat]:
    """Of one command's beats."""
    kinds = {beat.kind for beat in beats}
    told = [beat for beat in beats if beat.words or kinds.isdisjoint(beat.cue.gives_way)]
    return [beat for beat in told if not beat.cue.minor] or told[:1]
