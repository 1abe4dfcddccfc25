"""The 54 cards, by their codes."""

from typing import Literal

Kind = Literal["joker", "ace", "face", "number"]

_RANKS: dict[str, Kind] = {
    "A": "ace",
    **dict.fromkeys(map(str, range(2, 11)), "number"),
    **dict.fromkeys("JQK", "face"),
}
KINDS: dict[str, Kind] = {**{rank + suit: kind for suit in "SHDC" for rank, kind in _RANKS.items()}, "joker": "joker"}
FULL_DECK = (*KINDS, "joker")
_SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
_FACES = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}


def name_of(card: str) -> str:
    return "Joker" if card == "joker" else f"{_FACES.get(card[:-1], card[:-1])} of {_SUITS[card[-1]]}"
