"""One table's conversations: who is talking to whom, and what comes of each thing that is said."""

import asyncio
import time
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from earpiece.banter.cleanup import LONGEST
from earpiece.banter.personas import Persona, persona_of
from earpiece.banter.table_banter import TableBanter
from earpiece.banter.writer import Writer
from earpiece.people.addressing import Address
from earpiece.people.improvising import Part, improvise
from earpiece.people.memory import ADMISSION, recall
from earpiece.people.mouth import Mouth
from earpiece.people.pressing import gives_way, is_rolled, ways_to_press
from earpiece.people.replies import Reply, reply_to
from earpiece.people.stock import Stock
from earpiece.people.vocabulary import small_talk
from earpiece.rules.actions import Action
from earpiece.rules.mission import people
from earpiece.rules.mission.people import Person
from earpiece.rules.refusals import AgainstTheRules, TooFast, TooLarge
from earpiece.rules.state import Player
from earpiece.tables.table import Played, Table

_LAPSES = 180  # seconds of silence that end a conversation
_REACTIONS = {"captive_talks": "talks", "holds_firm": "holds", "nothing_hidden": "nothing"}


class Thread(NamedTuple):
    """Where a player's conversation stands."""

    name: str
    at: float
    touchy: int  # the hidden topic that was last steered round


class Outcome(NamedTuple):
    message: str  # for the speaker
    proposals: list[Action]
    mouth: Mouth
    writing: asyncio.Task[None] | None = None


class Conversations:
    def __init__(self, table: Table, banter: TableBanter, writer: Writer) -> None:
        self._table, self._banter, self._writer = table, banter, writer
        self._threads: dict[Player, Thread] = {}
        self._writing: dict[str, asyncio.Task[None]] = {}  # by who is about to answer

    @property
    def present(self) -> list[Person]:
        return people.present(self._table.game.playbook, self._table.state)

    def partner(self, player: Player) -> Person | None:
        """Whom a player is talking to. One who has not spoken joins the latest conversation, unless it is the GM."""
        live = {who: thread for who, thread in self._threads.items() if time.monotonic() - thread.at < _LAPSES}
        joins = player is not None or self._table.state.house_rules.directed  # a GM's questions are private
        thread = live.get(player) or max(live.values() if joins else (), key=lambda each: each.at, default=None)
        return next((person for person in self.present if thread and person.name == thread.name), None)

    def talk(self, address: Address, player: Player, spy: str | None, command_id: str) -> Outcome:
        """It returns at once. A model's answer follows."""
        table, person, state = self._table, address.person, self._table.state
        asker = state.spies[spy].name if spy else "The spies"
        self._admit(person, address.words, asker)
        memory, mouth, last = recall(table, person), self._mouth(person), self._threads.get(player)
        mouth.answers = {"speaker": asker, "text": address.words}
        sore = last.touchy if last and last.name == person.name else 0
        reply = reply_to(address, state, memory, self._stock(person, memory.said), sore)
        self._threads[player] = Thread(person.name, time.monotonic(), reply.touchy)
        if small_talk(address.words) == "farewell":
            self._threads = {who: thread for who, thread in self._threads.items() if thread.name != person.name}

        if spy and reply.guarded and state.house_rules.directed and not is_rolled(table):
            if gives_way(address, reply, sore):
                unlock = {"type": "unlock", "person": person.name} | ({"topic": reply.touchy} if reply.touchy else {})
                table.run(command_id, unlock, credit=player)
                return Outcome(f"{person.name} comes clean.", [], mouth)
            mouth.say(reply.text)
            advice = "Press the point." if reply.touchy or person.captive else "Find the sore subject, then press."
            return Outcome(f"{person.name} is holding something back. {advice}", [], mouth)

        proposals = ways_to_press(table, address, player, spy, reply.touchy) if spy and reply.guarded else []
        if reply.final or self._writer.model.obstacle:
            mouth.say(reply.text)
        else:
            content_filter, asked = self._banter.settings.content_filter, (asker, address.words, reply.fact)
            part = Part(person, self._persona(person), table.game.tone, state, content_filter, memory.exchanges, *asked)
            self._writing[person.name] = task = asyncio.create_task(self._improvise(part, mouth, reply))
            task.add_done_callback(lambda _: self._writing.pop(person.name))
        message = f"Said to {person.name}." + " The GM will see the answer first." * self._banter.settings.approve
        if reply.leads and self._writer.model.obstacle:  # the question may only have been worded another way
            message += f" You could ask about: {'; '.join(reply.leads)}."
        if proposals:
            message = "See whether it works." if address.how else f"{person.name} is holding something back."
        return Outcome(message, proposals, mouth, self._writing.get(person.name))

    def speak_as(self, person: Person, words: str) -> Mouth:
        """The GM's own words, which are neither filtered nor held."""
        _check_length(words)
        mouth = self._mouth(person)
        mouth.say(words, "gm", approved=True)
        return mouth

    def hear(self, played: Played) -> None:
        """People speak up when the rules have settled something about them."""
        if played.entry.strikes or any(event.kind == "scene_opens" for event in played.news):
            self.close()
        for event in played.news:
            if event.kind in ("scene_opens", "mission_closes"):
                self._threads.clear()
            if event.kind not in (*_REACTIONS, "intel") or not event.title:
                continue
            for person in (person for person in self.present if person.name == event.title):
                mouth = self._mouth(person)
                mouth.action = event.action
                if event.kind in _REACTIONS:
                    mouth.say(self._stock(person, recall(self._table, person).said).line(_REACTIONS[event.kind]))
                for admission in people.admitted(played.after, person)[-1:] if event.kind == "intel" else ():
                    mouth.cue = ADMISSION
                    mouth.say(admission.says, approved=True)

    def close(self) -> None:
        for task in self._writing.values():
            task.cancel()

    def _admit(self, person: Person, words: str, asker: str) -> None:
        _check_length(words)
        if objection := self._banter.settings.content_filter.objection(words, [person.name, asker]):
            raise AgainstTheRules(f"That is not for this table. {objection.partition(':')[0].rstrip('.')}.")
        if person.name in self._writing:
            raise TooFast(f"Give {person.name} a moment to answer.")

    async def _improvise(self, part: Part, mouth: Mouth, written: Reply) -> None:
        """The first sentence is heard while the rest are written, unless the GM is to see them first."""
        live = not self._banter.settings.approve
        on_opening = partial(mouth.say, source="llm") if live else None
        kept, whole = await improvise(self._writer.model, part, mouth.draw_breath, on_opening)
        if whole or (len(kept) > 1 and not written.fact):
            mouth.say(" ".join(kept[live:]), "llm")
        else:
            mouth.say(written.text)

    def _persona(self, person: Person) -> Persona:
        own, game = self._writer.library.own, self._table.game.name
        return persona_of(person.persona, name=person.name, key=person.enemy or "", own=own, game=game)

    def _mouth(self, person: Person) -> Mouth:
        return Mouth(self._table, self._banter, person, self._persona(person))

    def _stock(self, person: Person, said: Sequence[str]) -> Stock:
        said = [*said, *(line.text for line in self._banter.held.lines)]
        return Stock(self._table.game.tone, self._persona(person).id, self._banter.settings.content_filter, said)


def _check_length(words: str) -> None:
    if len(words) > LONGEST:
        raise TooLarge(f"That is too much to say at once. Keep it to {LONGEST} letters.")
