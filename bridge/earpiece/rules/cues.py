"""The moments that call for a line. A game declares those that it has, and its events name them."""

from dataclasses import dataclass
from typing import Literal

Result = Literal[
    "threat", "enemy_hits", "enemy_misses", "enemy_foiled", "spy_falls",
    "spy_slips", "spy_fails", "spy_misses", "no_effect", "spy_succeeds", "enemy_hurt", "enemy_falls",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Cue:
    happened: str  # for a model, with WHO for the spy and FOE for the enemy
    asks: str  # the kind of line that it calls for
    result: Result | None = None  # what no line may contradict, and what later lines remember
    speaker: Literal["enemy", "narrator"] = "enemy"
    highlight: bool = False  # heard even at a quiet table
    minor: bool = False  # worth a line only when the same command brought nothing bigger
    takes_words: bool = False  # a player may have something to say first
    gives_way: tuple[str, ...] = ()  # to these cues of the same command, so that one story is told at a time


COMMON_CUES = {
    "opening": Cue("Spies burst in.", "threat to the intruders", highlight=True),
    "enemy_threatens": Cue("FOE is about to strike WHO.", "threat to WHO", "threat"),
    "enemy_hits": Cue("FOE hits WHO.", "gloat to WHO", "enemy_hits"),
    "enemy_misses": Cue("FOE attacks WHO and misses.", "excuse to WHO", "enemy_misses"),
    "dodge": Cue("WHO dodges FOE's attack.", "complaint to WHO", "enemy_foiled", takes_words=True),
    "spy_misses": Cue("WHO attacks FOE and misses.", "taunt to WHO", "spy_misses"),
    "enemy_hurt": Cue("WHO hurts FOE.", "cry of outrage at WHO", "enemy_hurt", minor=True),
    "last_words": Cue("FOE is finished off by WHO.", "petty last words to WHO", "enemy_falls", highlight=True),
    "spy_down": Cue("FOE knocks WHO out of the game.", "gloat to WHO", "spy_falls", highlight=True),
    "retort": Cue("WHO talks back to FOE.", "comeback to WHO"),
    "fumble_failed": Cue("WHO's attempt fails completely.", "account of the disaster", "spy_fails", "narrator"),
}
