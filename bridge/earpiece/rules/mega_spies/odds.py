"""Exact chances of the die and the card."""

from fractions import Fraction

from earpiece.rules.game import Chance
from earpiece.rules.mega_spies import deck
from earpiece.rules.mega_spies.attacks import HITS_ON, SAVES_ON, SIDES
from earpiece.rules.mega_spies.state import State
from earpiece.rules.state import Command

_CARDS = {"joker": "Backfires", "ace": "Ace", "face": "Misses", "number": "On target"}


def odds(state: State, command: Command) -> list[Chance]:
    match command["type"]:
        case "attack":
            hit = _at_least(HITS_ON)
            saved = sum((_at_least(SAVES_ON - face) / SIDES for face in range(1, HITS_ON)), Fraction())
            return [
                Chance("hit", "Hits", hit, good=True),
                Chance("fumble_saved", "Fumbles, then saves it", saved, good=True),
                Chance("fumble_failed", "Misses", 1 - hit - saved, good=False),
            ]
        case "save_fumble" if state.pending and state.pending.face:
            saved = _at_least(SAVES_ON - state.pending.face)
            return [
                Chance("fumble_saved", "Saves it", saved, good=True),
                Chance("fumble_failed", "Misses", 1 - saved, good=False),
            ]
        case "enemy_attack":
            cards = deck.count(state, deck.deck_of(state, command["spy"]))
            return [
                Chance(kind, label, Fraction(cards[kind], cards["left"]), good=kind != "number")
                for kind, label in _CARDS.items()
            ]
    return []


def _at_least(face: int) -> Fraction:
    return Fraction(SIDES - face + 1, SIDES)
