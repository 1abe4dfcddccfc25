"""A question to someone who is elsewhere. Only those whom the players know of count, or the answer would be a hint."""

from collections.abc import Sequence

from earpiece.banter.wording import words
from earpiece.people.addressing import address_in, is_question
from earpiece.rules.mission.people import Person
from earpiece.rules.mission.progress import script_of
from earpiece.rules.state import AnyState


def asks_an_absentee(text: str, state: AnyState, present: Sequence[Person]) -> bool:
    if not state.mission or state.mission.over or not text.rstrip().endswith("?"):
        return False
    script, known = script_of(state.mission), list[Person]()
    briefed = set(words(script.get("briefing", "")))
    for number, scene in enumerate(script["scenes"], 1):
        lurking = {enemy["name"] for enemy in scene.get("enemies", ()) if enemy.get("hidden")}
        for person in (Person(one["name"]) for one in scene.get("people", ())):
            met = number in state.mission.visited and person.name not in lurking
            if met or not briefed.isdisjoint(words(person.name)[-1:]):
                known.append(person)
    in_sight = [*present, *(Person(one.name) for one in (*state.spies.values(), *state.active_enemies().values()))]
    address = address_in(text, known, None, set())
    return bool(address and is_question(address.words)) and not address_in(text, in_sight, None, set())
