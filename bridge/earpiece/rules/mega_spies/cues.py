"""What calls for a line in Mega Spies."""

from earpiece.rules.cues import COMMON_CUES, Cue

CUES = COMMON_CUES | {
    "ace": Cue("FOE's attack fails, and helps WHO instead.", "complaint to WHO", "enemy_foiled", highlight=True),
    "joker": Cue("FOE's attack on WHO backfires.", "claim to have meant it", "enemy_foiled", highlight=True),
    "gfy": Cue("WHO defeats FOE with one insult.", "outraged last words to WHO", "enemy_falls", highlight=True),
    "invincible": Cue("WHO hits FOE and it does nothing. Do not say why.", "boast to WHO", "no_effect", highlight=True),
    "fumble": Cue("WHO's attack on FOE starts to go wrong.", "account of the slip", "spy_slips", "narrator"),
    "fumble_saved": Cue("WHO hits FOE, by a fluke.", "account of the lucky hit", "spy_succeeds", "narrator"),
}
