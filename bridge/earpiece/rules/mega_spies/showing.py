"""The game's own parts of a view."""

from msgspec import structs

from earpiece.rules import view as common
from earpiece.rules.mega_spies import deck
from earpiece.rules.mega_spies.state import FULL_HP, Simon, Spy, State


class SpySheet(Spy, kw_only=True):
    max_hp: int


class View(common.View, kw_only=True):
    phase: str | None
    round: int
    decks: dict[str, dict[str, int]]
    simon_theme: str
    simons: list[Simon]


def show(state: State, view: common.View) -> View:
    view.spies = {key: common.widened(spy, SpySheet, max_hp=max(FULL_HP, spy.hp)) for key, spy in state.spies.items()}
    return View(
        **structs.asdict(view),
        phase=state.phase,
        round=state.round,
        decks={name: deck.count(state, name) for name in deck.decks(state)},
        simon_theme=state.simon_theme,
        simons=list(state.simons.values()),
    )
