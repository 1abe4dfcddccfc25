"""Talking to a scene's people, by a route of its own or from the command box."""

import asyncio
import secrets

from earpiece.banter.wording import words
from earpiece.people.absent import asks_an_absentee
from earpiece.people.addressing import Address, address_in, is_question, is_table_talk, put_in_a_mouth
from earpiece.people.conversations import Conversations, Outcome
from earpiece.people.replies import is_their_business
from earpiece.people.vocabulary import pressure_in, small_talk, stems
from earpiece.rules.mission.people import Person, named
from earpiece.rules.mission.progress import scene_of
from earpiece.rules.refusals import NotYours
from earpiece.rules.state import Json
from earpiece.web.answers import Answer, Answerer, Proposal, Said
from earpiece.web.routing import Context, route
from earpiece.web.throttle import Throttle

_PACE = Throttle(30, 30 / 60, "That is more than 30 questions in a minute. Let them draw breath.")


@route("POST", "/api/tables/{table}/people/talk", who="players", body="people.json#/$defs/question")
async def talk(context: Context) -> Json:
    """Say something to someone. `lines` is their answer, unless it is held, and `readings` are ways to press them."""
    text, spy = " ".join(context.body["text"].split()), context.body.get("spy")
    if spy and not (sheet := context.table.state.spy(spy)).answers_to(context.player):
        raise NotYours(f"{sheet.name} is not your spy.")
    address = Address(_person(context), text, pressure_in(text))
    outcome = _talk(context, address, _spy(context, "", spy), secrets.token_hex(8))
    if outcome.writing:
        await asyncio.wait([outcome.writing])
    lines = [line.shown() for line in outcome.mouth.heard]
    return {"message": outcome.message, "lines": lines, "readings": _proposals(outcome)}


@route(
    "POST",
    "/api/tables/{table}/people/say",
    who="gm",
    body="people.json#/$defs/put_in_their_mouth",
    reply="banter.json#/$defs/lines",
)
async def speak_as(context: Context) -> Json:
    """Have someone say the GM's own words."""
    mouth = _conversations(context).speak_as(_person(context), context.body["text"])
    return {"lines": [line.shown() for line in mouth.heard]}


def _answerer(*, before_moves: bool) -> Answerer:
    async def answer(context: Context, said: Said) -> Answer | None:
        conversations = _conversations(context)
        people = conversations.present
        if before_moves and asks_an_absentee(said.text, context.table.state, people):
            return Answer("Nobody of that name is here to answer.")
        if not people:
            return None
        if (
            context.by_gm
            and not context.table.state.house_rules.directed
            and (own := put_in_a_mouth(said.text, people))
        ):
            conversations.speak_as(own.person, own.words)
            return Answer(f"Said as {own.person.name}.")
        address = _address(context, said.text, people, before_moves=before_moves)
        if address is None or (before_moves and _may_be_a_move(context, address, said.text)):
            return None
        spy = _spy(context, said.text if address.described else "", said.aim.selected)
        outcome = _talk(context, address, spy, said.id)
        return Answer(outcome.message, _proposals(outcome))

    return answer


addressed = _answerer(before_moves=True)
left_over = _answerer(before_moves=False)


def _talk(context: Context, address: Address, spy: str | None, command_id: str) -> Outcome:
    _PACE.admit(context.table.id, context.player or "")
    return _conversations(context).talk(address, context.player, spy, command_id)


def _address(context: Context, text: str, people: list[Person], *, before_moves: bool) -> Address | None:
    state, partner = context.table.state, _conversations(context).partner(context.player)
    others = (*state.spies.values(), *state.active_enemies().values())
    known = {person.name for person in people}
    taken = {word for other in others if other.name not in known for word in words(other.name)}
    alone = len(people) == 1 and state.active_enemies().keys() <= {people[0].enemy}  # so "him" can be nobody else
    if address := address_in(text, people, partner or (people[0] if alone else None), taken):
        return address
    if partner is None or not words(text) or is_table_talk(text):
        return None
    how = pressure_in(text)
    asks, theirs = is_question(text), is_their_business(text, partner, state)
    chat, personal = small_talk(text), not {"you", "your"}.isdisjoint(words(text))
    plainly = how or chat in ("hiding", "farewell") or (asks and theirs)
    meant = plainly or (not before_moves and (asks or theirs or chat or personal))
    return Address(partner, text, how) if meant else None


def _may_be_a_move(context: Context, address: Address, text: str) -> bool:
    """As "Doreen, attack Linda" may, and "I convince Vane that it's me" where the scene has a check for that."""
    state, playbook = context.table.state, context.table.game.playbook
    if not address.described:
        may_order = context.table.game.moment(state) or (context.by_gm and not state.house_rules.directed)
        at_large = address.person.enemy in state.active_enemies()
        return bool(may_order and at_large) and not (address.how or is_question(address.words))
    checks = playbook.challenges(state, scene_of(state.mission)) if state.mission else ()
    deed = stems(text) - stems(address.person.name)
    goals = [check.command.get("description", "") for check in checks]
    if address.how not in (None, "charm"):  # a bribe for the key is no attempt to steal it
        goals = [goal for goal in goals if deed & stems(goal.partition(" ")[0])]
    return any(deed & goal and len(stems(text) & goal) > 1 for goal in map(stems, goals))


def _spy(context: Context, text: str, selected: str | None) -> str | None:
    """The one whom the words begin by naming, or the one selected, or else the speaker's first."""
    theirs, opening = context.table.state.active_spies(context.player), words(text)[:2]
    mentioned = (key for key, spy in theirs.items() if not set(words(spy.name)).isdisjoint(opening))
    return next(mentioned, selected if selected in theirs else next(iter(theirs), None))


def _proposals(outcome: Outcome) -> list[Proposal]:
    return [Proposal(each.label, each.command, each.group, odds=each.odds) for each in outcome.proposals]


def _person(context: Context) -> Person:
    return named(context.table.game.playbook, context.table.state, context.body["person"])


def _conversations(context: Context) -> Conversations:
    return context.bridge.people[context.table]
