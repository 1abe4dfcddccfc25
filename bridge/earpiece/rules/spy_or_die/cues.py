"""What calls for a line in Spy or Die."""

from dataclasses import replace

from earpiece.rules.cues import COMMON_CUES, Cue

_FAILURES = ("task_failure", "fumble_failed", "max_heat")
_ASKS = {
    "opening": "quiet warning to the intruders",
    "enemy_hits": "cold remark to {spy}",
    "enemy_misses": "promise to {spy} about the next one",
    "dodge": "cold remark to {spy}",
    "spy_misses": "cold remark to {spy}",
    "enemy_hurt": "reply to {spy}, through the pain",
    "last_words": "last warning to {spy}",
    "spy_down": "epitaph for {spy}",
    "retort": "cold answer to {spy}",
    "fumble_failed": "report of the damage",
}

CUES = {name: replace(cue, asks=_ASKS.get(name, cue.asks)) for name, cue in COMMON_CUES.items()} | {
    "stalemate": Cue(
        "{enemy} and {spy} are locked together, and neither is winning.", "threat to {spy}", takes_words=True
    ),
    "stunned": Cue("{spy} stuns {enemy}.", "dazed remark to {spy}", "enemy_hurt", minor=True),
    "task_success": Cue(
        "{spy}'s plan works.", "curt acknowledgement", "spy_succeeds", "narrator", gives_way=("heat", "max_heat")
    ),
    "task_failure": Cue("{spy}'s plan goes wrong.", "report of the setback", "spy_fails", "narrator"),
    # The check may be open yet, and may still fail.
    "flow": Cue(
        "{spy}'s pulse slows. Nothing is decided yet.",
        "remark on the calm, with no praise",
        speaker="narrator",
        highlight=True,
        minor=True,
    ),
    "heat": Cue("{spy} is drawing attention.", "warning", speaker="narrator", gives_way=_FAILURES),
    "max_heat": Cue("Every alarm is ringing because of {spy}.", "announcement", speaker="narrator", highlight=True),
}
