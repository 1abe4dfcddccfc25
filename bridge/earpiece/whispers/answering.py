"""Granting a wish from the tables, at once."""

import re
from collections.abc import Sequence
from random import Random

from msgspec import structs

from earpiece.banter.settings import settings_of
from earpiece.banter.wording import words
from earpiece.rules.events import Event
from earpiece.rules.mission import improvising, intel, people
from earpiece.rules.mission.progress import scene_of, script_of
from earpiece.rules.refusals import Malformed
from earpiece.rules.state import AnyState, Json
from earpiece.tables.table import Table
from earpiece.whispers.book import book_of
from earpiece.whispers.complications import Complications, told
from earpiece.whispers.dealer import Dealer
from earpiece.whispers.making import Maker
from earpiece.whispers.notebook import Notebook, Option, scene_key
from earpiece.whispers.wishes import Wish

_CHANCES = {"likely": 0.75, "unlikely": 0.25}
_WEIGHT = re.compile(r"^(?:un)?likely\W+", re.IGNORECASE)
_MOST_ANSWERS = 200  # remembered in one scene
_MOST_MISSED = 40
_LATELY = 4  # entries in which to look for what a spy was trying to do


class Answering:
    """One draw. Its dice come from the table's seed and are its own, so it says nothing of any roll."""

    def __init__(self, table: Table, notebook: Notebook) -> None:
        notebook.count += 1
        random = Random(f"{table.label.seed}:whisper:{notebook.count}")
        dealer = Dealer(random, notebook.dealt, settings_of(table).content_filter, notebook.heard)
        self._maker = Maker(book_of(table.game.name), dealer)
        self._table, self._notebook = table, notebook

    def options(self, wish: Wish, cause: Event | None, written: Sequence[Option]) -> list[Option]:
        match wish.kind:
            case "complications":
                return self.complications(cause, wish.words).three(written)
            case "person":
                return [met(self._maker.person(wish.words))]
            case "enemy":
                return [told(*self._maker.enemy(wish.words))]
            case "scene":
                return [entered(self._maker.scene(wish.words, _onward(self._table.state)))]
            case "oracle":
                answer, question = self.oracle(wish.words), _WEIGHT.sub("", wish.words).rstrip("?")
                return [structs.replace(told(f"{question}? {answer}"), text=answer)]
            case "missed":
                return []  # read afresh each time that it is shown

    def complications(self, cause: Event | None, deed: str = "") -> Complications:
        table = self._table
        if cause:  # the words may have come with an earlier step of the same action
            lately = (event for entry in table.log.latest_plays(_LATELY) for event in entry.events)
            deed = " ".join([cause.description, *(e.description for e in lately if e.action == cause.action)])
        return Complications(self._maker, table.game, table.state, cause, deed)

    def oracle(self, question: str) -> str:
        """Asking again in the same scene changes nothing."""
        notebook, book, dealer, said = (
            self._notebook,
            self._maker.book,
            self._maker.dealer,
            words(_WEIGHT.sub("", question)),
        )
        if not said:
            raise Malformed("Ask the oracle something that has a yes or a no, such as: is the door locked?")
        if notebook.scene != (scene := scene_key(self._table.state)):
            notebook.scene, notebook.answers = scene, {}
        asked = " ".join(said)
        if asked not in notebook.answers:
            chance = _CHANCES.get(words(question)[0], 0.5)
            answer = dealer.deal(book.yes if dealer.random.random() < chance else book.no)
            notebook.answers = dict([*notebook.answers.items(), (asked, answer)][-_MOST_ANSWERS:])
        return notebook.answers[asked]


def met(person: Json) -> Option:
    return Option(f"{person['name']}: {person['appearance']}.", {"type": "add_person", "person": person})


def entered(scene: Json) -> Option:
    return Option(scene["read_aloud"], {"type": "add_scene", "scene": scene})


def missed(table: Table) -> list[Option]:
    """The newest scene's intel first, and last what those who are here still hide."""
    state, progress = table.state, table.state.mission
    if progress is None or progress.over:
        return []
    pieces = sorted(improvising.missed(progress), key=lambda piece: -progress.visited.index(piece.scene))
    untold = [
        Option(
            f"{scene_of(progress, piece.scene)['title']}: {intel.text_of(progress, piece)}",
            {"type": "catch_up", "scene": piece.scene, "what": piece.what, "piece": piece.number},
            "mission",
        )
        for piece in pieces
    ]
    hidden = [
        Option(f"{person.name}: {topic.says}", {"type": "unlock", "person": person.name, "topic": number}, "mission")
        for person in people.present(table.game.playbook, state)
        for number, topic in people.still_hidden(state, person).items()
    ]
    return [*untold, *hidden][:_MOST_MISSED]


def _onward(state: AnyState) -> str:
    """The title of the scene that would follow a detour."""
    progress = state.mission
    ahead = script_of(progress)["scenes"][max(progress.visited, default=0) :] if progress and not progress.over else []
    return str(ahead[0]["title"]) if ahead else ""
