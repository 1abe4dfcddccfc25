"""A speaker's legal actions, arranged by the verbs that ask for them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from msgspec import json, structs, to_builtins

from earpiece.rules.actions import Action, Input
from earpiece.rules.state import Json
from earpiece.rules.view import View
from earpiece.voice.phrases.book import Book, Phrasing
from earpiece.voice.phrases.words import plain

PEOPLE = frozenset({"spy", "spies", "enemy", "enemies"})
SEVERAL = frozenset({"spies", "enemies", "choices"})


@dataclass(eq=False)
class Offer:
    """One verb, and the actions that it asks for which differ only in who acts."""

    verb: Phrasing
    first: Action
    settled: frozenset[str]  # ids and values that may be said, though there is no blank for them
    asked: bool  # the table is waiting for this, or for another answer to the same question
    actions: dict[str | None, Action] = field(default_factory=dict)

    @cached_property
    def preset(self) -> Json:
        return {name: value for name, value in self.verb.when.items() if name not in self.first.command}

    @cached_property
    def blanks(self) -> list[Input]:
        """The inputs that a word can fill."""
        return [
            blank
            for blank in self.first.inputs
            if blank.name not in self.preset and (blank.options or (blank.kind == "number" and blank.required))
        ]

    @cached_property
    def objects(self) -> set[str]:
        """The blanks for those to whom somebody does this. An answer that need name nobody has none."""
        needed = (blank for blank in self.blanks if blank.required or self.first.group != "answer")
        people = {blank.name for blank in needed if blank.kind in PEOPLE}
        return people - {self.verb.subject} if self.first.actor or self.verb.subject else set()

    @cached_property
    def text(self) -> Input | None:
        return next((blank for blank in self.first.inputs if blank.kind == "text"), None)

    @cached_property
    def values(self) -> dict[str, dict[str, Any]]:
        """For each blank, its options by what they are called."""
        return {blank.name: _options(blank) for blank in self.blanks}

    @cached_property
    def which(self) -> frozenset[str]:
        """What tells this action from its like: "Boost Stealth" is asked for by "skill" or "stealth"."""
        if not self.verb.which:
            return frozenset()
        return frozenset({key_of(self.first.command[self.verb.which]), key_of(self.first.label.partition(" ")[2])})

    @cached_property
    def switches(self) -> frozenset[str]:
        """Fields such as `savant: true`, which the label names and so must the speaker."""
        flags = {key_of(name) for name, value in self.first.command.items() if value is True}
        return frozenset(flags.intersection(plain(self.first.label)))


def offers_of(book: Book, view: View, actions: Sequence[Action]) -> list[Offer]:
    offers: dict[tuple[Phrasing, frozenset[str], bytes], Offer] = {}
    goals = [_by_goal(book, goal.goal, goal.command["skill"]) for goal in view.goals if not goal.tried]
    for action in actions:
        call = to_builtins(getattr(view.spies.get(action.actor or ""), book.called, None))
        settled = frozenset(_settled(view, action, call))
        rest = {name: value for name, value in action.command.items() if name == "type" or value != action.actor}
        shape = json.encode((action.label, action.inputs, rest))
        for verb in _verbs(book, action, called=bool(call)) + [
            verb for verb in goals if not call and _fits(verb, action)
        ]:
            asked = action.group == "answer" or (bool(call) and action.group == "turn")
            offer = offers.setdefault((verb, settled, shape), Offer(verb, action, settled, asked))
            offer.actions[action.actor] = action
    return list(offers.values())


@lru_cache(maxsize=4096)
def key_of(value: object) -> str:
    """A value or a label as it is said: "Finesse (d8)" is "finesse"."""
    return " ".join(plain(re.sub(r"\(.*\)", "", str(value))))


def _verbs(book: Book, action: Action, *, called: bool) -> list[Phrasing]:
    fitting = [verb for verb in _of_type(book, action.command["type"]) if _fits(verb, action)]
    # An action's own entry outranks a wider one: "commit" must not also ask for "commit, and negate it".
    fields = {name for verb in _of_type(book, action.command["type"]) for name in verb.when}
    named = {name for name in fields & action.command.keys() if type(action.command[name]) is not int}
    verbs = [verb for verb in fitting if (called if verb.when_called else named <= verb.when.keys())]
    label = action.label.partition(":")[0]
    priced = label[:1].isdecimal()  # "2 Adrenaline: Success" is not what "two Adrenaline" asks for
    if priced or any(verb.which or key_of(label) in map(key_of, (*verb.say, *verb.deeds)) for verb in verbs):
        return verbs
    confirm = any(verb.confirm for verb in verbs) if verbs else action.group == "setup"
    return [*verbs, _by_label(label, confirm)]


@lru_cache(maxsize=256)
def _of_type(book: Book, kind: str) -> list[Phrasing]:
    return [verb for verb in book.verbs if verb.when["type"] == kind]


@lru_cache(maxsize=1024)
def _by_label(label: str, confirm: bool) -> Phrasing:
    return Phrasing({}, [key_of(label)], confirm=confirm)


@lru_cache(maxsize=256)
def _by_goal(book: Book, goal: str, skill: str) -> Phrasing:
    """One of the scene's checks is asked for in its own words."""
    deed, *rest = plain(goal) or [""]
    names = [word for name in goal.split()[1:] if name[0].isupper() for word in plain(name)]
    telling = (word for word in rest if book.grammar.is_telling(word) and len(word) > 2 and word not in names)
    things = [word.removesuffix("s") for word in telling]
    deeds = [deed if book.grammar.is_telling(deed) else " ".join([deed, *rest[:1]])]
    return structs.replace(book.task, deeds=deeds, signs=things, also=names, prefer={"skill": skill, "goal": goal})


def _fits(verb: Phrasing, action: Action) -> bool:
    options = {blank.name: blank.options for blank in action.inputs}
    return all(action.command.get(name) == value or value in options.get(name, ()) for name, value in verb.when.items())


def _settled(view: View, action: Action, call: Json | None) -> Iterable[str]:
    if action.group == "answer":
        yield from (value for value in _strings(to_builtins(view.pending)) if value in view.enemies)
    if call and action.group == "turn":
        yield from (value if value in view.enemies else key_of(value) for value in _strings(call))


def _strings(fields: Json | None) -> Iterator[str]:
    for value in (fields or {}).values():
        yield from (item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str))


def _options(blank: Input) -> dict[str, Any]:
    if blank.kind in PEOPLE:
        return {option: option for option in blank.options}
    named = {key_of(option): option for option in blank.options if isinstance(option, str)}
    return named | {key_of(label): option for label, option in zip(blank.labels, blank.options, strict=False)}
