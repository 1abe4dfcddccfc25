"""What calls for a line in Spy or Die."""

from earpiece.rules.cues import COMMON_CUES, Cue

_FAILURES = ("task_failure", "fumble_failed", "max_heat")

CUES = COMMON_CUES | {
    "stalemate": Cue("FOE and WHO are locked together, and neither is winning.", "taunt to WHO"),
    "stunned": Cue("WHO stuns FOE.", "dazed remark to WHO", "enemy_hurt", minor=True),
    "task_success": Cue(
        "WHO's plan works.", "grudging praise", "spy_succeeds", "narrator", gives_way=("heat", "max_heat")
    ),
    "task_failure": Cue("WHO's plan goes wrong.", "account of the mishap", "spy_fails", "narrator"),
    "flow": Cue(
        "WHO is suddenly in perfect form.", "astonished praise", speaker="narrator", highlight=True, minor=True
    ),
    "heat": Cue("WHO is drawing attention.", "warning", speaker="narrator", gives_way=_FAILURES),
    "max_heat": Cue("Every alarm is ringing because of WHO.", "announcement", speaker="narrator", highlight=True),
}
