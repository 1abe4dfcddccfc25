"""A person, an enemy or a scene, as a mission file would have them."""

import re
from dataclasses import dataclass
from string import capwords

from earpiece.rules.state import Json
from earpiece.whispers.book import Book, Hook, Place, Rank, called_up
from earpiece.whispers.dealer import Dealer, filled

_LONGEST_NAME = 80
_ARTICLE = re.compile(r"^(?:an?|the|some|another) ", re.IGNORECASE)
_MANY = re.compile(r"(?<![sui])s$|(?<=m)en$")
_FIGHTS = 0.6  # of scenes


@dataclass
class Maker:
    book: Book
    dealer: Dealer

    def person(self, asked: str = "") -> Json:
        book, role = self.book, _ARTICLE.sub("", asked)
        trades = called_up(book.trades, role) if role else book.trades
        trade = self.dealer.deal(trades) if trades and any(map(self.dealer.is_new, trades)) else None
        role = role or (trade.name if trade else "caretaker")
        character = self.dealer.deal(book.people)
        shop_talk = {"about": trade.about, "says": trade.says} if trade else self._small_talk(role[:_LONGEST_NAME])
        name = f"{character['name']} the {role}"[:_LONGEST_NAME]
        return {**character, "name": name, "called": [character["name"]], "tells": [shop_talk, *character["tells"]]}

    def enemy(self, asked: str = "", rank: Rank | None = None) -> tuple[str, Json]:
        """How it arrives, and its sheet. What is asked for is given, in the table's own guise while that is new."""
        book, deal, who = self.book, self.dealer.deal, _ARTICLE.sub("", asked)
        named = called_up(book.foes, who)
        suitable = named if who else [foe for foe in book.foes if foe.rank == rank or not (rank or foe.rank == "boss")]
        alone = who != asked and not _MANY.search(who)
        if not who or any(map(self.dealer.is_new, named)):
            foe = deal(suitable)
            rank, arrives, sheet = foe.rank, foe.arrives, foe.sheet
            if not (alone and rank == "crowd"):
                return arrives, {**sheet, **book.ranks[rank]}
        else:
            rank = named[0].rank if named else "crowd" if _MANY.search(who) else "rival"
            name = capwords(_MANY.sub(lambda end: "" if end[0] == "s" else "an", who))[:_LONGEST_NAME]
            sheet = {"name": name, "weakness": deal(book.anyone.weaknesses)}
        numbers = {name: value for name, value in book.ranks[rank].items() if not (alone and name == "per_spy")}
        return filled(deal(book.anyone.arrivals), {"who": asked[0].upper() + asked[1:]}), sheet | numbers

    def scene(self, asked: str = "", onward: str = "") -> Json:
        """`onward` is the title of the scene that the script has next."""
        book, deal = self.book, self.dealer.deal
        known = called_up(book.places, asked) if asked else book.places
        place = deal(known) if not asked or any(map(self.dealer.is_new, known)) else self._elsewhere(asked)
        fight = self.dealer.random.random() < _FIGHTS
        scene = self.staged(place, fight=fight)
        if fight:
            arrives, rival = self.enemy(rank="rival")
            scene |= {"read_aloud": f"{scene['read_aloud']} {arrives}", "enemies": [self.crowd(place), rival]}
        if onward:
            scene["intel"] = [f"Whatever you came for has moved on, and not long ago. The trail leads to: {onward}."]
        return scene

    def staged(self, place: Place, *, fight: bool) -> Json:
        """A place with something going on, and someone to ask about it."""
        hook: Hook = self.dealer.deal(self.book.fights if fight else self.book.lulls)
        return {
            **place.scene,
            "read_aloud": f"{place.scene['read_aloud']}\n\n{hook.aloud}",
            "notes": hook.notes,
            "fight": fight,
            "people": [self.person(place.trade)],
            "clues": [hook.clue],
        }

    def crowd(self, place: Place) -> Json:
        """The place's own sort, unless they have been met already."""
        crowds = [foe for foe in self.book.foes if foe.rank == "crowd"]
        return self.dealer.deal(called_up(crowds, place.crowd), crowds).sheet | self.book.ranks["crowd"]

    def _small_talk(self, role: str) -> Json:
        slots = {"role": role, "a_role": f"{'an' if role[0].lower() in 'aeiou' else 'a'} {role}"}
        return {"about": "work, the job", "says": filled(self.dealer.deal(self.book.any_trade), slots)}

    def _elsewhere(self, asked: str) -> Place:
        book = self.book
        opening = filled(self.dealer.deal(book.anywhere), {"place": asked})
        scene: Json = {"title": capwords(asked)[:_LONGEST_NAME], "read_aloud": opening}
        if book.checks:
            scene["checks"] = book.checks
        return Place(words="", name=asked, trade="", crowd="", scene=scene, complications=[])
