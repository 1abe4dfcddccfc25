"""The cards. A deck is only the set of cards left, so there is no order to peek at."""

from collections import Counter

from earpiece.rules.mega_spies.cards import FULL_DECK, KINDS, name_of
from earpiece.rules.mega_spies.state import Event, State, Turn
from earpiece.rules.state import TABLE
from earpiece.rules.turn import Verbs

verbs = Verbs()


def deck_of(state: State, spy: str) -> str:
    return spy if state.house_rules.deck_each else TABLE


def decks(state: State) -> list[str]:
    return list(state.active_spies()) if state.house_rules.deck_each else [TABLE]


def next_draw(state: State, deck: str) -> list[str]:
    """The cards that the next draw picks from: an empty deck is reshuffled first."""
    left = list(FULL_DECK)
    for card in state.drawn.get(deck, ()):
        left.remove(card)
    return left or list(FULL_DECK)


def count(state: State, deck: str) -> dict[str, int]:
    left = Counter(map(KINDS.__getitem__, next_draw(state, deck)))
    return {"left": left.total(), **{kind: left[kind] for kind in ("number", "face", "ace", "joker")}}


def draw(turn: Turn, spy: str) -> str:
    deck = deck_of(turn.state, spy)
    drawn = turn.state.drawn.setdefault(deck, [])
    if len(drawn) == len(FULL_DECK):
        drawn.clear()
        turn.tell(Event("shuffle", "The deck has run out and is reshuffled."))
    left = next_draw(turn.state, deck)
    # A later draw keeps its card, even if a correction has put that card in someone else's hand first.
    card = turn.dice.pick("card", FULL_DECK if turn.dice.repeats("card") else left, _not_there)
    drawn += [card] * (card in left)
    return card


def _not_there(card: object) -> str:
    if card in KINDS:
        return f"The {name_of(str(card))} is not in the deck. Drawn cards stay out until a shuffle."
    return f"{card} is not in the deck. Cards are written AS, 10H, QD, 2C or joker."


@verbs.add(any_time=True)
def shuffle(turn: Turn, *, spy: str | None = None) -> None:
    state = turn.state
    if spy is not None:
        state.drawn.pop(deck_of(state, spy), None)
        turn.tell(Event("shuffle", f"{state.spy(spy).name} shuffles the deck.", spy=spy))
        return
    for deck in state.active_spies(turn.player) if state.house_rules.deck_each else [TABLE]:
        state.drawn.pop(deck, None)
    turn.tell(Event("shuffle", "The cards are shuffled."))
