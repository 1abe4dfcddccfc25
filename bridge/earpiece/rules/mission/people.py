"""Those whom the spies can talk to, and how they come to give up what they hide."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from msgspec import Struct, convert, structs

from earpiece.rules.actions import Action
from earpiece.rules.events import Event
from earpiece.rules.mission import intel
from earpiece.rules.mission.playbook import Playbook, playbook_of
from earpiece.rules.mission.progress import scene_of, under_way
from earpiece.rules.refusals import AgainstTheRules
from earpiece.rules.state import Admission, AnyState, Progress
from earpiece.rules.turn import Turn, Verbs
from earpiece.rules.view import Face

_MOST_CAPTIVES_SHOWN = 3

verbs = Verbs()


class Topic(Struct, frozen=True):
    about: str
    says: str
    evades: str = ""

    @property
    def title(self) -> str:
        return self.about.partition(",")[0].strip()


class Person(Struct, frozen=True):
    name: str
    picture: str = ""
    appearance: str = ""
    persona: str = ""
    called: tuple[str, ...] = ()
    wants: str = ""
    greets: str = ""
    shrugs: tuple[str, ...] = ()
    tells: tuple[Topic, ...] = ()
    hides: tuple[Topic, ...] = ()
    enemy: str | None = None  # who they are in a fight
    captive: bool = False  # a beaten enemy for whom nothing is written, and who knows the scene's intel instead


def present(playbook: Playbook[Any], state: AnyState) -> list[Person]:
    """The scene's people, then the enemies who are at the spies' mercy. Secrets and all."""
    progress = state.mission
    written = _written(progress.script, progress.scene) if progress and not progress.over else ()
    foes = {enemy.name.casefold(): (key, enemy) for key, enemy in state.enemies.items()}
    found = []
    for person in written:
        key, enemy = foes.pop(person.name.casefold(), (None, None))
        if enemy is None:
            found.append(person)
        elif not enemy.hidden:
            own = {name: getattr(person, name) or getattr(enemy, name) for name in ("picture", "appearance", "persona")}
            found.append(structs.replace(person, enemy=key, **own))
    return found + [
        Person(enemy.name, enemy.picture, enemy.appearance, enemy.persona, enemy=key, captive=True)
        for key, enemy in foes.values()
        if not enemy.hidden and playbook.at_mercy(enemy)
    ]


def named(playbook: Playbook[Any], state: AnyState, name: str) -> Person:
    person = next((one for one in present(playbook, state) if one.name.casefold() == name.casefold()), None)
    if person is None:
        raise AgainstTheRules(f"There is nobody called {name} to talk to here.")
    return person


def faces(playbook: Playbook[Any], state: AnyState) -> list[Face]:
    """What anyone may see of them. Captives are left out while there is fighting to do."""
    calm = not state.active_enemies()
    if not (calm and state.enemies) and not (state.mission and scene_of(state.mission).get("people")):
        return []
    everyone = present(playbook, state)
    captives = [one for one in everyone if one.captive][:_MOST_CAPTIVES_SHOWN] if calm else []
    return [
        Face(one.name, one.picture, one.appearance, one.wants, [topic.title for topic in one.tells], one.enemy)
        for one in (*(one for one in everyone if not one.captive), *captives)
    ]


def admitted(state: AnyState, person: Person) -> list[Admission]:
    """What someone has given up in this mission, in any scene."""
    return [each for each in state.mission.admissions if each.person == person.name] if state.mission else []


def still_hidden(state: AnyState, person: Person) -> dict[int, Topic]:
    """By number, counting from 1."""
    out = {each.says for each in admitted(state, person)}
    return {number: topic for number, topic in enumerate(person.hides, 1) if topic.says not in out}


def has_more(state: AnyState, person: Person) -> bool:
    """A captive is good for one piece of the scene's intel."""
    if not person.captive:
        return bool(still_hidden(state, person))
    progress = state.mission
    if progress is None or progress.over or any(each.scene == progress.scene for each in admitted(state, person)):
        return False
    return any(intel.untold(progress, what) for what in intel.KINDS)


def approach(turn: Turn[Any], person: str) -> str:
    """Before a roll against someone. With no GM to say so, one who has told all is not rolled against again."""
    found = named(playbook_of(turn), turn.state, person)
    if turn.state.house_rules.directed and not turn.again and not has_more(turn.state, found):
        raise AgainstTheRules(f"{found.name} has nothing more to give.")
    return found.name


def win_over(turn: Turn[Any], person: str, topic: int = 0) -> None:
    """A check against someone has succeeded. The GM is offered the unlock; with no GM, it just happens."""
    state = turn.state
    found = next((one for one in present(playbook_of(turn), state) if one.name == person), None)
    if found is None:
        return
    if not has_more(state, found):
        turn.tell(Event("nothing_hidden", f"{person} has nothing more to give.", title=person))
    elif state.house_rules.directed:
        unlock(turn, person=person, topic=topic if topic in still_hidden(state, found) else None)
    else:
        under_way(state).wavering[person] = topic
        turn.tell(Event("wavers", f"{person} wavers."))


def rebuff(turn: Turn[Any], person: str) -> None:
    turn.tell(Event("holds_firm", f"{person} holds firm.", title=person))


@verbs.add()
def lean_on(turn: Turn[Any], *, spy: str, person: str, topic: int = 0, description: str = "") -> None:
    """Where nothing is rolled, the GM says whether it works."""
    found, who = named(playbook_of(turn), turn.state, person), turn.state.active_spy(spy)
    if turn.state.house_rules.directed:
        raise AgainstTheRules(f"There is no GM to ask. Say it to {found.name}.")
    under_way(turn.state).wavering[found.name] = topic
    text = f"{who.name} leans on {found.name}. The GM says whether it works."
    turn.tell(Event("leans", text, spy=spy, description=description))


@verbs.add(gm_only=True, any_time=True)
def unlock(turn: Turn[Any], *, person: str, topic: int | None = None) -> None:
    state, progress = turn.state, under_way(turn.state)
    found = named(playbook_of(turn), state, person)
    left, pressed = still_hidden(state, found), progress.wavering.pop(found.name, 0)
    if not has_more(state, found) or (topic and topic not in left):
        raise AgainstTheRules(f"{found.name} has nothing like that left to give up.")
    if found.captive:
        progress.admissions.append(Admission(progress.scene, found.name))
        turn.tell(Event("captive_talks", f"{found.name} talks.", title=found.name))
        intel.reveal(turn, what=next(what for what in intel.KINDS if intel.untold(progress, what)))
        return
    given = left.get(topic or pressed) or next(iter(left.values()))
    progress.admissions.append(admission := Admission(progress.scene, found.name, given.about, given.says))
    turn.tell(Event("intel", f"Intel from {quoted(admission)}", title=found.name))


@verbs.add(gm_only=True, any_time=True)
def hold_firm(turn: Turn[Any], *, person: str) -> None:
    found = named(playbook_of(turn), turn.state, person)
    if under_way(turn.state).wavering.pop(found.name, None) is None:
        raise AgainstTheRules(f"Nobody is leaning on {found.name}.")
    rebuff(turn, found.name)


def offers(playbook: Playbook[Any], state: AnyState, progress: Progress) -> Iterator[Action]:
    """The GM's word on each person who has been leant on."""
    for person in present(playbook, state) if progress.wavering else ():
        if person.name in progress.wavering:
            if has_more(state, person):
                yield Action(f"{person.name} comes clean", {"type": "unlock", "person": person.name}, (), "mission")
            yield Action(f"{person.name} holds firm", {"type": "hold_firm", "person": person.name}, (), "mission")


def quoted(admission: Admission) -> str:
    return f"{admission.person}: \u201c{admission.says}\u201d"


@lru_cache(maxsize=64)
def _written(script: str, scene: int) -> tuple[Person, ...]:
    listed = convert(scene_of(Progress(script=script, opened=""), scene).get("people", ()), list[Person])
    return tuple({person.name.casefold(): person for person in listed}.values())  # a name is one person
