"""Giving each enemy a voice of its own."""

from contextlib import suppress
from itertools import count

from earpiece.banter.personas import Persona
from earpiece.rules.refusals import NotSaved
from earpiece.tables.table import Table
from earpiece.voice.speaking.voices import Voice

# Neighbours differ the most. The lengths share no factor, so 63 enemies of one persona all differ.
_PITCHES = (1.0, 0.72, 1.32, 0.85, 1.15, 0.62, 1.5, 0.92, 1.07)
_RATES = (1.0, 1.06, 0.95, 1.12, 0.98, 1.03, 1.09)
_GIANT_PITCH = 0.5
_REMEMBERED = 200  # enemies who have left the table, and may come back


def voice_of(persona: Persona, number: int | None) -> Voice:
    """Speakers of one persona differ by their `number`. The narrator has none."""
    if number is None:
        return Voice("narrator", 0, persona.pitch, persona.rate, persona.voices, persona.effect)
    usual = _GIANT_PITCH if persona.effect == "giant" else persona.pitch
    pitch, rate = usual * _PITCHES[number % len(_PITCHES)], persona.rate * _RATES[number % len(_RATES)]
    pitch = min(max(pitch, 0.3), 2)
    return Voice(persona.gender, number, round(pitch, 3), round(rate, 3), persona.voices, persona.effect)


class VoicePicker:
    def __init__(self, table: Table) -> None:
        self._table = table
        saved = table.store.table_settings(table.label.key).get("cast")
        listed = saved.items() if isinstance(saved, dict) else ()  # it may have come in an imported file
        self._numbers = {enemy: number for enemy, number in listed if isinstance(number, int)}

    def voice(self, enemy: str | None, persona: Persona) -> Voice:
        if enemy is None:
            return voice_of(persona, None)
        return voice_of(persona, self._numbers[enemy] if enemy in self._numbers else self._cast(enemy))

    def _cast(self, enemy: str) -> int:
        table = self._table
        present = {*table.state.enemies, *(person.name for person in table.view(None).people)}
        taken = {number for other, number in self._numbers.items() if other in present}
        for gone in [other for other in self._numbers if other not in present][:-_REMEMBERED]:
            del self._numbers[gone]
        self._numbers[enemy] = next(number for number in count() if number not in taken)
        with suppress(NotSaved), table.store.jotting():
            table.store.set_table_setting(table.label.key, "cast", self._numbers)
        return self._numbers[enemy]
