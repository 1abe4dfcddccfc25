"""Whispers to the GM, and a whole mission from the same tables."""

import asyncio

from msgspec import to_builtins

from earpiece.people.addressing import is_table_talk, mentions
from earpiece.rules.games import GAMES
from earpiece.rules.mission.progress import under_way
from earpiece.rules.refusals import Malformed, NotFound, NotYours, Refusal
from earpiece.rules.state import Json
from earpiece.tables.table import Table
from earpiece.web.answers import Answer, Said
from earpiece.web.routing import Context, route
from earpiece.web.throttle import Throttle
from earpiece.whispers.book import book_of, has_book
from earpiece.whispers.notebook import Option
from earpiece.whispers.peril import facing
from earpiece.whispers.surprise import surprise
from earpiece.whispers.wishes import Wish, choice_in, for_the_oracle, is_a_place, someone, wish_in

# The GM's box may be on a shared screen, so it says only where to look.
_WHERE = "under Whispers, in the GM panel."
_WAITS = {
    "complications": "Three complications are waiting",
    "person": "Someone is waiting",
    "enemy": "Someone is waiting",
    "scene": "A scene is waiting",
    "oracle": "The oracle's answer is waiting",
    "missed": "The answer is waiting",
}
_BY_THE_GM = Throttle(40, 2, "That is a great many whispers. Try again in a moment.")
_ALOUD = Throttle(5, 0.2, "The oracle needs a few seconds between questions.")


@route("POST", "/api/missions/surprise", who="gm", body="whispers.json#/$defs/surprise")
async def surprise_me(context: Context) -> Json:
    """A three-scene `mission` from the game's tables. Nothing is kept."""
    if context.body["game"] not in GAMES:
        raise Malformed(f"game must be {' or '.join(GAMES)}.")
    return {"mission": await asyncio.to_thread(surprise, context.body["game"], context.body.get("seed"))}


@route("GET", "/api/tables/{table}/whispers", who="gm")
async def list_whispers(context: Context) -> Json:
    """The latest whisper of each kind. Each of their `options` has a `command` that takes it up."""
    return _shown(context)


@route("POST", "/api/tables/{table}/whispers/seen", who="gm")
async def see_whispers(context: Context) -> Json:
    """The same, and the GM has now seen them. From then on a model writes ahead for this table."""
    context.bridge.whispers.seen(context.table)
    return _shown(context)


@route("POST", "/api/tables/{table}/whispers", who="gm", body="whispers.json#/$defs/wish")
async def ask_for_a_whisper(context: Context) -> Json:
    """Ask for a whisper. It changes nothing in the game."""
    words, book = " ".join(context.body.get("words", "").split()), book_of(context.table.game.name)
    wish = wish_in(words, book) or someone(words, book)
    if (kind := context.body.get("kind")) and not (wish and wish.kind == kind):
        wish = Wish(kind, wish.words if wish and kind != "oracle" else words)
    elif wish is None and (words.endswith("?") or is_a_place(words, book)):
        wish = Wish("oracle" if words.endswith("?") else "scene", words)
    if wish is None:
        raise Malformed("Is that a person, an enemy or a scene? Press its button.")
    _grant(context, wish)
    return _shown(context)


@route("PUT", "/api/tables/{table}/whispers/settings", who="gm", body="whispers.json#/$defs/settings")
async def set_whispers(context: Context) -> Json:
    """Allow or forbid the present model to read the GM's notes, for whispers."""
    context.bridge.whispers.allow_notes(context.table, allowed=context.body["notes"])
    return _shown(context)


@route(
    "GET",
    "/api/tables/{table}/whispers/danger",
    who="gm",
    query={"whisper": "Its number.", "option": "Counted from 0."},
)
async def whisper_danger(context: Context) -> Json:
    """How a whispered scene or enemy would go for the team as it stands, played by bots."""
    table, number, place = context.table, context.number("whisper", 0), context.number("option", 0)
    options = next((each.options for each in context.bridge.whispers.standing(table) if each.number == number), [])
    if place >= len(options):
        raise NotFound("That whisper has gone.")
    state = facing(table.game, table.state, options[place].command)
    return await context.bridge.danger.of(table.game, state, under_way(state).scene)


async def whisper_request(context: Context, said: Said) -> Answer | None:
    """For the command box, before questions about the rules."""
    return _from_box(context, said, oracle=bool(for_the_oracle(said.text)))


async def oracle_question(context: Context, said: Said) -> Answer | None:
    """For the command box, after them. In mid-conversation a question is for the person, unless it names the oracle."""
    table, conversations = context.table, context.bridge.people[context.table]
    if conversations.partner(context.player) or is_table_talk(said.text):
        return None
    named = next(mentions(said.text, conversations.present, set()), None)
    if named and table.state.house_rules.directed and _is_yes_or_no(table, said.text):
        return Answer(f"That is for you to find out. Try asking {named[0].name}.")  # a guess could belie the plot
    return _from_box(context, said, oracle=True)


def _is_yes_or_no(table: Table, text: str) -> bool:
    wish = has_book(table.game.name) and wish_in(text, book_of(table.game.name))
    return bool(wish and wish.kind == "oracle")


def _from_box(context: Context, said: Said, *, oracle: bool) -> Answer | None:
    table = context.table
    directed = table.state.house_rules.directed
    if not (has_book(table.game.name) and (directed or context.by_gm)):
        return None
    wish = wish_in(said.text, book_of(table.game.name))
    if oracle != bool(wish and wish.kind == "oracle"):
        return None
    try:
        if directed:  # so whoever speaks is playing a spy
            return _oracle_aloud(context, wish.words) if wish and oracle else None
        if wish:
            _grant(context, wish)
            return Answer(f"{_WAITS[wish.kind]} {_WHERE}")
        return None if (choice := choice_in(said.text)) is None else _take(context, said, choice)
    except Refusal as refusal:
        return Answer(str(refusal))


def _grant(context: Context, wish: Wish) -> None:
    _BY_THE_GM.admit(context.table.id, "")
    context.bridge.whispers.grant(context.table, wish)


def _oracle_aloud(context: Context, question: str) -> Answer:
    if not context.table.state.active_spies(context.player):
        raise NotYours("Only someone with a spy in play can ask the oracle.")
    _ALOUD.admit(context.table.id, context.player or "")
    return Answer(context.bridge.whispers.oracle_aloud(context.table, question))


def _take(context: Context, said: Said, choice: int) -> Answer:
    table, whispers = context.table, context.bridge.whispers.standing(context.table)
    meant = [each for each in whispers if each.kind == "complications" or "complication" not in said.text.lower()]
    if not meant or choice >= len(meant[0].options):
        raise NotFound("No such whisper is waiting.")
    if _is_taken(table, option := meant[0].options[choice]):
        return Answer("That was done already.")
    table.run(said.id, option.command)
    return Answer("Done.")


def _shown(context: Context) -> Json:
    table, whispers = context.table, context.bridge.whispers
    return {
        "whispers": [
            {
                "number": each.number,
                "kind": each.kind,
                "asked": each.asked,
                "options": [to_builtins(option) | {"played": _is_taken(table, option)} for option in each.options],
            }
            for each in whispers.standing(table)
        ],
        "model": context.bridge.model.chosen,
        "notes": whispers.reads_notes(table),
    }


def _is_taken(table: Table, option: Option) -> bool:
    return any(not struck for _, struck in table.log.between(option.played, option.played))
