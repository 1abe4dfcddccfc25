"""A scene with people in it, and a player's ways to talk to them."""

import uuid

from tests.sitting import new_spy

MARK = "classified"
BAG, CORD = "It is in the kitchen.", f"The {MARK} cord was cut."
CONDUCTOR = {
    "name": "The Conductor",
    "persona": "veteran",
    "wants": "a quiet night",
    "greets": "Tickets, please.",
    "shrugs": ["Not a railway matter."],
    "tells": [{"about": "the bag, handbag", "says": BAG}, {"about": "the viaduct", "says": "We cross it at ten."}],
    "hides": [
        {"about": f"the driver, {MARK}", "says": f"The driver is {MARK}."},
        {"about": "the brakes", "says": CORD, "evades": "Mind the gap."},
    ],
}


def mission(game):
    scene = {
        "title": "The Train",
        "fight": False,
        "notes": f"{MARK} notes",
        "enemies": [{"name": "Guard", "weakness": f"{MARK} knee"}, {"name": f"Agent {MARK}", "hidden": True}],
        "people": [CONDUCTOR, {"name": "Margot Vane"}, {"name": f"Agent {MARK}"}],
        "intel": ["The colonel is aboard.", f"{MARK} intel"],
    }
    return {"title": "Talk", "game": game, "briefing": "Go.", "scenes": [scene, {"title": "The Roof"}]}


class Parlour:
    """Ana plays Vera."""

    def __init__(self, bridge, game="spy-or-die", **house_rules):
        self.table = table = bridge.table(game, seed=1)
        table.ask("PATCH", "/banter", {"chattiness": "off"})
        table.do("add_spy", spy="vera", owner="ana", **new_spy(game))
        table.do("open_mission", mission=mission(game))
        table.do("enter_scene")
        if house_rules:
            table.do("house_rules", set=house_rules)

    def say(self, text, by="ana"):
        """Into the command box."""
        return self.table.ask("POST", "/phrases", {"id": uuid.uuid4().hex, "text": text}, by)

    def ask(self, text, person="The Conductor"):
        """Their whole answer."""
        lines = self.table.ask("POST", "/people/talk", {"person": person, "text": text}, "ana")["lines"]
        return " ".join(line["text"] for line in lines)

    def choose(self, reading, **more):
        return self.table.do(by=None if more else "ana", **reading["command"], **more)

    @property
    def lines(self):
        return [line for line in self.table.ask("GET", "/lines", by="ana")["lines"] if line["speaker"] != "Narrator"]

    @property
    def intel(self):
        return self.table.ask("GET", "/mission", by="ana")["scenes"][0]["intel"]
