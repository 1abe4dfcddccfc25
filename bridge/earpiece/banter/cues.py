"""The moments that call for a line."""

from collections.abc import Iterable
from typing import NamedTuple

from earpiece.rules.state import Json
from earpiece.rules.views import PUBLIC, events_for
from earpiece.tables.entries import Entry
from earpiece.tables.log import Log

NARRATED = frozenset(
    {"fumble", "fumble_saved", "fumble_failed", "task_success", "task_failure", "flow", "heat", "max_heat"}
)
TAKES_WORDS = NARRATED | {"dodge"}
HIGHLIGHTS = frozenset({"opening", "ace", "joker", "gfy", "invincible", "last_words", "spy_down", "flow", "max_heat"})
# Worth a line only when the same command brought nothing bigger.
_MINOR = frozenset({"enemy_hurt", "stunned", "flow"})
# The narrator tells one story at a time: each of these gives way to the cues that it maps to.
_GIVES_WAY = {"task_success": {"heat", "max_heat"}, "heat": {"task_failure", "fumble_failed", "max_heat"}}


class Cue(NamedTuple):
    kind: str
    enemy: str | None = None
    spy: str | None = None
    words: str = ""  # the player's own: a description, or what they said back
    simon: str = ""
    backfire: bool = False
    action: str = ""

    @property
    def narrated(self) -> bool:
        return self.kind in NARRATED or self.enemy is None


def cues_in(events: Iterable[Json]) -> list[Cue]:
    """Only from what the whole table saw, so a hidden enemy is never heard."""
    return [
        Cue(
            event["cue"],
            event.get("enemy"),
            event.get("spy"),
            event.get("description", "").strip() if event["cue"] in NARRATED else "",
            event.get("simon", ""),
            bool(event.get("backfire")),
            event["action"],
        )
        for event in events_for(events, PUBLIC)
        if "cue" in event
    ]


def news_in(entry: Entry, log: Log) -> list[Cue]:
    """A changed result tells later actions again. Those that went the same way have had their lines."""
    replaced = log.between(min(entry.strikes), entry.seq - 1) if entry.strikes and entry.steps else ()
    told = {telling(event) for earlier, _ in replaced if earlier.seq in entry.strikes for event in earlier.events}
    return cues_in(event for event in entry.events if telling(event) not in told)


def telling(event: Json) -> tuple[str, str]:
    """The same for an event and its unchanged replay."""
    return event["action"], event["text"]


def worth_a_line(cues: list[Cue]) -> list[Cue]:
    """Of one command's cues."""
    kinds = {cue.kind for cue in cues}
    told = [cue for cue in cues if cue.words or kinds.isdisjoint(_GIVES_WAY.get(cue.kind, ()))]
    return [cue for cue in told if cue.kind not in _MINOR] or told[:1]
