"""From a parse to commands: who acts, at whom, and what went unsaid."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import Any, NamedTuple

from earpiece.rules.actions import Action, Input, fill
from earpiece.rules.state import Command, Json
from earpiece.rules.view import View
from earpiece.voice.phrases.doubts import Doubts
from earpiece.voice.phrases.offers import PEOPLE, SEVERAL, Offer
from earpiece.voice.phrases.parsing import ACTOR, ME, UNSURE, Parse, Pick
from earpiece.voice.phrases.spotting import Phrase

MOST = 6  # readings on offer at once

_VERBLESS = 0.3


class Aim(NamedTuple):
    """Whom the speaker has selected and targeted."""

    selected: str | None = None
    targets: Sequence[str] = ()


class Reading(NamedTuple):
    action: Action
    values: Json
    cost: float
    sure: bool = False
    problem: str = ""  # why it cannot be played as it was said
    start: int = 0  # of its words, after any preamble

    @property
    def command(self) -> Command:
        return fill(self.action.command, self.values)


class Reader:
    def __init__(self, phrase: Phrase, offer: Offer, actors: set[str | None], view: View, aim: Aim) -> None:
        """`actors` are all those for whom the speaker could use this verb."""
        self.phrase, self.offer, self.actors, self.view, self.aim = phrase, offer, actors, view, aim

    def readings(self, parse: Parse) -> Iterator[Reading]:
        offer, doubts = self.offer, Doubts(self.phrase, self.offer, parse)
        if doubts.rule_it_out():
            return
        actors, sure = self._actors(parse)
        choices = {}
        for blank in offer.blanks:
            values, settled = self._values(parse, blank)
            sure &= settled
            if values:
                choices[blank.name] = values
        weight = doubts.weight() + (not sure)
        cost = parse.cost + UNSURE * weight + _VERBLESS * (parse.verb is None)
        sure = not (weight or doubts.call_for_a_click())
        given = offer.preset | ({offer.text.name: self.phrase.said(*parse.text)} if offer.text and parse.text else {})
        for actor, *values in islice(product(actors, *choices.values()), MOST):
            filled = given | dict(zip(choices, values, strict=True))
            action = offer.actions[actor]
            yield Reading(action, filled, cost, sure, _problem(action, filled), parse.preamble.stop)

    def _actors(self, parse: Parse) -> tuple[list[str | None], bool]:
        mine, selected, named = self.offer.actions, self.aim.selected, parse.picked(ACTOR)
        # In "my cat attacks", the stray word may be the one who acts.
        sure = bool(named or parse.picked(ME)) or not any(place < (parse.verb or 0) for place in parse.strays)
        if None in mine:
            return [None], sure
        possible = [actor for actor in self.actors if not named or actor in named[0].meanings]
        someone = any(word.plain in self.phrase.grammar.pronouns for word in self.phrase.words[: parse.verb or 0])
        if selected in possible and (named or not someone):  # "he" may be a misheard "Keith"
            possible = [selected]
        elif not named and selected not in possible and self.offer.first.group == "turn" and self._speaks_for(selected):
            sure = False  # the one who is selected cannot do this, and another may not be meant
        return [actor for actor in mine if actor in possible], sure and len(possible) == 1

    def _speaks_for(self, character: str | None) -> bool:
        player = self.view.player
        spy = self.view.spies.get(character or "")
        return bool(spy and player in (None, spy.owner) and self.offer.first.actor in self.view.spies)

    def _values(self, parse: Parse, blank: Input) -> tuple[list[Any], bool]:
        """What may go in a blank, and whether that is certain. Nothing, to leave it empty."""
        if picks := parse.picked(blank.name):
            return self._said(picks, blank)
        if blank.kind in PEOPLE:
            return self._aimed_at(parse, blank)
        default = self.offer.verb.prefer.get(blank.name, blank.default if blank.required else None)
        if default is not None:
            return [default], not parse.strays  # a stray word may be the value, misheard
        if blank.required and blank.kind not in SEVERAL:
            return list(blank.options), len(blank.options) == 1 and not parse.strays
        return [], not parse.strays

    def _said(self, picks: list[Pick], blank: Input) -> tuple[list[Any], bool]:
        if blank.kind == "number":
            return list(picks[0].meanings), True
        each = []
        for pick in picks:
            meant = [value for key, value in self.offer.values[blank.name].items() if key in pick.meanings]
            plural = self.phrase.words[pick.place].plain.endswith("s") and blank.kind == "enemies"
            aimed = [value for value in meant if value in self.aim.targets]
            each += [[value] for value in meant] if plural else [list(dict.fromkeys(aimed or meant))]
        sure = all(len(values) == 1 for values in each)
        if blank.kind in SEVERAL:
            return [list(dict.fromkeys(values)) for values in islice(product(*each), MOST)], sure
        return each[0], sure

    def _aimed_at(self, parse: Parse, blank: Input) -> tuple[list[Any], bool]:
        # Words that are left over may name somebody else: one who is not here, or was misheard.
        sure = not parse.strays and not self._text_may_name_someone(parse)
        if not (blank.required or self.offer.first.group == "turn"):
            return [], sure
        side = self.view.spies if blank.kind in ("spy", "spies") else self.view.enemies
        targets = [target for target in self.aim.targets if target in side]
        aimed = [target for target in targets if target in blank.options]
        if aimed and blank.kind in SEVERAL:
            return [aimed[: blank.max]], sure
        if not (aimed or blank.required):
            return [], sure
        standing = [key for key, one in side.items() if one.active]
        values = aimed or list(blank.options)
        sure &= len(values) == 1 and bool(aimed or len(standing) == 1)
        return [[value] for value in values] if blank.kind in SEVERAL else values, sure

    def _text_may_name_someone(self, parse: Parse) -> bool:
        if not parse.text:
            return False
        how = self.phrase.words[parse.text[0]].plain in self.phrase.grammar.instruments
        return not how or any(
            m.kind == "who" and parse.text[0] <= m.start < parse.text[1] for m in self.phrase.mentions
        )


def _problem(action: Action, values: Json) -> str:
    for blank in action.inputs:
        if blank.name not in values:
            if blank.required:
                return f'{action.label} also needs "{blank.label}".'
            continue
        value = values[blank.name]
        if blank.kind == "number" and not (blank.min or 0) <= value <= (blank.max or value):
            return f"{action.label} takes from {blank.min or 0} to {blank.max} {blank.label}, not {value}."
        if blank.max and isinstance(value, str | list) and blank.kind != "choice" and len(value) > blank.max:
            return f'"{blank.label}" takes at most {blank.max}{" characters" if blank.kind == "text" else ""}.'
    return ""
