"""What calls for a line in Mega Spies."""

from earpiece.rules.cues import COMMON_CUES, Cue

CUES = COMMON_CUES | {
    "ace": Cue(
        "{enemy}'s attack fails, and helps {spy} instead.", "complaint to {spy}", "enemy_foiled", highlight=True
    ),
    "ace_described": Cue(
        "{spy} turns an enemy's blunder to advantage.",
        "account of it",
        speaker="narrator",
        takes_words=True,
        event="ace_described",
    ),
    "joker": Cue("{enemy}'s attack on {spy} backfires.", "claim to have meant it", "enemy_foiled", highlight=True),
    "gfy": Cue("{spy} defeats {enemy} with one insult.", "outraged last words to {spy}", "enemy_falls", highlight=True),
    "invincible": Cue(
        "{spy} hits {enemy} and it does nothing. Do not say why.", "boast to {spy}", "no_effect", highlight=True
    ),
    "fumble": Cue(
        "{spy}'s attack on {enemy} starts to go wrong.",
        "account of the slip, and not of how it ends",
        "spy_slips",
        "narrator",
    ),
    "fumble_saved": Cue("{spy} hits {enemy}, by a fluke.", "account of the lucky hit", "spy_succeeds", "narrator"),
}
