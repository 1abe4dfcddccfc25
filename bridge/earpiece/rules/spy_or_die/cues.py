"""What calls for a line in Spy or Die."""

from earpiece.rules.cues import COMMON_CUES, Cue

_FAILURES = ("task_failure", "fumble_failed", "max_heat")

CUES = COMMON_CUES | {
    "stalemate": Cue("{enemy} and {spy} are locked together, and neither is winning.", "taunt to {spy}"),
    "stunned": Cue("{spy} stuns {enemy}.", "dazed remark to {spy}", "enemy_hurt", minor=True),
    "task_success": Cue(
        "{spy}'s plan works.", "grudging praise", "spy_succeeds", "narrator", gives_way=("heat", "max_heat")
    ),
    "task_failure": Cue("{spy}'s plan goes wrong.", "account of the mishap", "spy_fails", "narrator"),
    "flow": Cue(
        "{spy} is suddenly in perfect form.", "astonished praise", speaker="narrator", highlight=True, minor=True
    ),
    "heat": Cue("{spy} is drawing attention.", "warning", speaker="narrator", gives_way=_FAILURES),
    "max_heat": Cue("Every alarm is ringing because of {spy}.", "announcement", speaker="narrator", highlight=True),
}
