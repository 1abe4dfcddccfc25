"""What else goes wrong: lines that fit the deed, the place and whoever is there."""

from collections.abc import Iterable, Sequence

from earpiece.rules.events import Event
from earpiece.rules.game import AnyGame
from earpiece.rules.mission import people
from earpiece.rules.mission.progress import scene_of
from earpiece.rules.state import AnyState, Json
from earpiece.whispers.book import Book, called_up
from earpiece.whispers.dealer import filled, mark, slots_of
from earpiece.whispers.making import Maker
from earpiece.whispers.notebook import Option

_ARRIVALS = 0.35  # how often the third complication is a new enemy
_LONGEST_WEAPON = 40


def trouble_in(events: Iterable[Event], book: Book) -> Event | None:
    def is_one_of(event: Event, patterns: list[Json]) -> bool:
        return any(all(getattr(event, name, None) == value for name, value in each.items()) for each in patterns)

    return next((e for e in events if is_one_of(e, book.trouble) and not is_one_of(e, book.spared)), None)


class Complications:
    def __init__(self, maker: Maker, game: AnyGame, state: AnyState, cause: Event | None, deed: str) -> None:
        book, self._maker = maker.book, maker
        self._slots = _slots(maker, game, state, cause)
        self._any = self._usable(book.complications)
        self._cast = [line for line in self._any if slots_of(line) & {"enemy", "person"}]
        self._deed = self._usable(line for each in called_up(book.deeds, deed) for line in each.complications)
        self._place = self._usable(_of_the_place(book, state))

    def three(self, written: Sequence[Option] = ()) -> list[Option]:
        """`written` are a model's. One always comes from the tables."""
        maker, dealer = self._maker, self._maker.dealer
        by_line = {option.text: option.source for option in written}
        lines = [dealer.deal(self._deed, self._cast, self._any), dealer.deal(list(by_line), self._place, self._any)]
        rivals = [foe for foe in maker.book.foes if foe.rank == "rival" and dealer.is_new(foe)]
        arrival = len(rivals) > 2 and dealer.random.random() < _ARRIVALS  # leave some to be asked for
        if not arrival:
            lines.append(dealer.deal(list(by_line), self._any))
        options = [told(filled(line, self._slots)) for line in lines]
        for option, line in zip(options, lines, strict=True):
            option.source, option.mark = by_line.get(line, "tables"), mark(line)
        return options + ([told(*maker.enemy(rank="rival"))] if arrival else [])

    def harmless(self) -> str:
        return filled(self._maker.dealer.deal(self._deed, self._place, self._any), self._slots)

    def _usable(self, lines: Iterable[str]) -> list[str]:
        return [line for line in lines if slots_of(line) <= self._slots.keys()]


def told(text: str, enemy: Json | None = None) -> Option:
    text = text[0].upper() + text[1:]
    return Option(text, {"type": "announce", "text": text, **({"enemies": [enemy]} if enemy else {})})


def _slots(maker: Maker, game: AnyGame, state: AnyState, cause: Event | None) -> dict[str, str]:
    """Only of what the whole table can see."""
    pick, spies, enemies = maker.dealer.random.choice, state.active_spies(), state.active_enemies()
    spy = spies.get(cause.spy or "") if cause else None
    spy = spy or (pick(list(spies.values())) if spies else None)
    foe = enemies.get(cause.enemy or "") if cause else None
    candidates = {
        "spy": [spy.name if spy else "the nearest spy"],
        "ally": [other.name for other in spies.values() if other is not spy],
        "weapon": [spy.armed_with] if spy and 0 < len(spy.armed_with) <= _LONGEST_WEAPON else [],
        "enemy": [foe.name] if foe else [enemy.name for enemy in enemies.values()],
        "person": [face.name for face in people.faces(game.playbook, state) if not face.enemy],
    }
    return {slot: pick(names) for slot, names in candidates.items() if names}


def _of_the_place(book: Book, state: AnyState) -> list[str]:
    scene = scene_of(state.mission) if state.mission and not state.mission.over else {}
    places = (
        [place for place in book.places if place.scene["title"] == scene.get("title")]
        or [place for place in book.places if place.scene["backdrop"] == scene.get("backdrop")]
        or called_up(book.places, f"{scene.get('title', '')} {scene.get('read_aloud', '').partition('.')[0]}")
    )
    return places[0].complications if places else []
