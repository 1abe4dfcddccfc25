"""One person's way to the table: in their own voice, and past the GM where lines are approved first."""

from earpiece.banter.cleanup import LONGEST
from earpiece.banter.delivery import Line, new_id
from earpiece.banter.personas import Persona
from earpiece.banter.table_banter import TableBanter
from earpiece.people.memory import TALK
from earpiece.rules.mission.people import Person
from earpiece.rules.state import Json
from earpiece.tables.table import Table
from earpiece.voice.speaking.pieces import passages


class Mouth:
    """For one answer, whose lines share a card."""

    def __init__(self, table: Table, banter: TableBanter, person: Person, persona: Persona) -> None:
        self.heard: list[Line] = []
        self.answers: Json | None = None  # shown with the first line
        self.action, self.cue = f"talk:{new_id()}", TALK
        self._table, self._banter, self._person = table, banter, person
        self._voice = banter.delivery.voices.voice(person.enemy or person.name, persona)
        self._seq = table.log.seq

    def say(self, text: str, source: str = "stock", *, approved: bool = False) -> None:
        banter = self._banter
        if any(line.hushed for line in self.heard):
            return
        for passage in passages(text, LONGEST):
            line = self._line(passage, source)
            self.answers = None
            if banter.settings.approve and not approved:
                banter.held.add(line)
            else:
                banter.delivery.say(line, banter.settings)
                self.heard.append(line)

    def draw_breath(self, so_far: str) -> None:
        """Start to voice a sentence that is still being written."""
        if self._banter.settings.audio != "nobody":
            self._banter.delivery.voice_early(self._line("", "llm"), so_far)

    def _line(self, text: str, source: str) -> Line:
        return Line(
            seq=self._seq,
            action=self.action,
            cue=self.cue,
            speaker=self._person.name,
            enemy=self._person.enemy or "",  # none at all would be the narrator
            voice=self._voice,
            text=text,
            source=source,
            answers=self.answers,
        )
