"""What someone answers with no model: by topic, from what their mission wrote."""

from collections.abc import Sequence
from typing import NamedTuple

from earpiece.banter.wording import words
from earpiece.people.addressing import Address, is_question
from earpiece.people.memory import Memory
from earpiece.people.stock import Stock
from earpiece.people.topics import best_match
from earpiece.people.vocabulary import small_talk, stems
from earpiece.rules.mission.people import Person, Topic, admitted, has_more, still_hidden
from earpiece.rules.state import AnyState


class Reply(NamedTuple):
    text: str
    final: bool = True  # a model could do no better, or must not try
    fact: Topic | None = None  # that it gives
    guarded: bool = False  # they could be pressed
    touchy: int = 0  # the number of the hidden topic that it steers round
    leads: Sequence[str] = ()  # after a shrug, the open topics that they have yet to speak of


def open_topics(state: AnyState, person: Person) -> list[Topic]:
    return [*person.tells, *(Topic(each.about, each.says) for each in admitted(state, person) if each.says)]


def reply_to(address: Address, state: AnyState, memory: Memory, stock: Stock, sore: int = 0) -> Reply:
    """`sore` is the hidden topic that they steered round last time."""
    person, question, chat = address.person, address.words, small_talk(address.words)
    if address.how or chat == "hiding":
        return _under_pressure(address, state, stock, sore)
    known, hidden = open_topics(state, person), list(still_hidden(state, person).values())
    answers = [exchange.answer for exchange in memory.exchanges]
    heard = {topic.says for topic in known if any(topic.says in answer for answer in answers)}
    news = [topic for topic in person.tells if topic.says not in heard]
    match = best_match(question, known, hidden, name=person.name, heard=heard)
    if chat and match and match.guessed:  # "hello" is near to "telephone"
        match = None
    if chat == "farewell":
        return Reply(stock.line("farewell"))
    if match and match.topic in hidden:
        touchy = person.hides.index(match.topic) + 1
        return Reply(stock.line("evasion", [match.topic.evades]), guarded=True, touchy=touchy)
    if chat == "wants" and person.wants:
        wants = f"{person.wants[0].upper()}{person.wants[1:].rstrip('.')}."
        return Reply(stock.line("wants").format(wants=wants), final=False)
    if match and match.topic.says in heard:
        return Reply(f"{stock.line('again')} {match.topic.says}", final=False, fact=match.topic)
    if match:
        return Reply(match.topic.says, match.plain, match.topic)
    if person.captive:
        return Reply(stock.line("beaten"), final=False, guarded=_worth_pressing(state, person))
    if chat == "greeting":
        return Reply(stock.line("greeting", [person.greets]), final=bool(person.greets) and not answers)
    if chat == "more" and len(stems(question)) <= 2:
        return Reply(news[0].says, fact=news[0]) if news else Reply(stock.line("exhausted"))
    asks = address.described or is_question(question) or words(question)[:1] == ["tell"]
    shrug = stock.line("shrug", person.shrugs) if asks else stock.line("remark")
    if news and answers and not any(says in answers[-1] for says in (*heard, person.greets) if says):
        shrug += f" {stock.line('hint').format(topic=news[0].title)}"  # they are getting nowhere
    return Reply(shrug, final=False, leads=[topic.title for topic in news])


def is_their_business(text: str, person: Person, state: AnyState) -> bool:
    """Whether words with no name on them are on one of their topics. "I search the car" is a deed, and is not."""
    on_topic = best_match(text, open_topics(state, person), list(still_hidden(state, person).values()))
    return bool(on_topic and on_topic.plain and words(text)[0] not in ("i", "we", "let"))


def _under_pressure(address: Address, state: AnyState, stock: Stock, sore: int) -> Reply:
    person, hidden = address.person, still_hidden(state, address.person)
    if not _worth_pressing(state, person):
        return Reply(stock.line("nothing"))
    match = best_match(address.words, (), list(hidden.values()), name=person.name)
    touchy = person.hides.index(match.topic) + 1 if match and not match.guessed else sore if sore in hidden else 0
    if address.how or touchy or not (hidden and state.house_rules.directed):
        return Reply(stock.line(address.how or "guarded"), guarded=True, touchy=touchy)
    number, topic = next(iter(hidden.items()))  # with no GM to read their face, they give the subject away
    return Reply(stock.line("slip").format(topic=topic.title), guarded=True, touchy=number)


def _worth_pressing(state: AnyState, person: Person) -> bool:
    """A GM may always have something up their sleeve."""
    return has_more(state, person) or not state.house_rules.directed
