"""The moments that call for a line. A game declares those that it has, and its events name them."""

from dataclasses import dataclass
from typing import Literal

Result = Literal[
    "threat", "enemy_hits", "enemy_misses", "enemy_foiled", "spy_falls",
    "spy_slips", "spy_fails", "spy_misses", "no_effect", "spy_succeeds", "enemy_hurt", "enemy_falls",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Cue:
    happened: str  # for a model, with the slots {spy} and {enemy}
    asks: str  # the kind of line that it calls for
    result: Result | None = None  # what no line may contradict, and what later lines remember
    speaker: Literal["enemy", "narrator"] = "enemy"
    highlight: bool = False  # heard even at a quiet table
    minor: bool = False  # worth a line only when the same command brought nothing bigger
    takes_words: bool = False  # a player may have something to say first
    event: str = ""  # the kind of event that brings it, if that event names no cue
    gives_way: tuple[str, ...] = ()  # to these cues of the same command, so that one story is told at a time


COMMON_CUES = {
    "opening": Cue("Spies burst in.", "threat to the intruders", highlight=True),
    "enemy_threatens": Cue("{enemy} is about to strike {spy}.", "threat to {spy}", "threat", gives_way=("opening",)),
    "enemy_hits": Cue("{enemy} hits {spy}.", "gloat to {spy}", "enemy_hits"),
    "enemy_misses": Cue("{enemy} attacks {spy} and misses.", "excuse to {spy}", "enemy_misses"),
    "dodge": Cue("{spy} dodges {enemy}'s attack.", "complaint to {spy}", "enemy_foiled", takes_words=True),
    "spy_misses": Cue("{spy} attacks {enemy} and misses.", "taunt to {spy}", "spy_misses"),
    "enemy_hurt": Cue("{spy} hurts {enemy}.", "cry of outrage at {spy}", "enemy_hurt", minor=True),
    "last_words": Cue("{enemy} is finished off by {spy}.", "petty last words to {spy}", "enemy_falls", highlight=True),
    "spy_down": Cue("{enemy} knocks {spy} out of the game.", "gloat to {spy}", "spy_falls", highlight=True),
    "retort": Cue("{spy} talks back to {enemy}.", "comeback to {spy}"),
    "fumble_failed": Cue("{spy}'s attempt fails completely.", "account of the disaster", "spy_fails", "narrator"),
}
