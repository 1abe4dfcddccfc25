"""A small fight, and ways to wait for what is said in it."""

import time

from earpiece.rules.games import GAMES


def eventually(look, seconds=15):
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return found


def until_still(count, seconds=1.0):
    """Wait until a count has stopped rising, and return it."""
    last = None
    while last != (last := count()):
        time.sleep(seconds)
    return last


class Scene:
    """Linda, whom ann plays, against a guard."""

    def __init__(self, bridge, **settings):
        self.table = table = bridge.table()
        self.ask, self.do = table.ask, table.do
        self.ask("PATCH", "/banter", {"chattiness": "off"})
        self.do("add_spy", spy="linda", name="Linda", owner="ann", appearance="a sheep", weapon="a spoon")
        self.do("add_enemy", enemy="guard", name="Guard", hp=99)
        self.do("start_combat")
        self.ask("PATCH", "/banter", {"chattiness": "normal", **settings})

    def lines(self, result=None):
        return [line for line in self.ask("GET", "/lines")["lines"] if not result or line["seq"] == result["seq"]]

    def line(self, result):
        return eventually(lambda: self.lines(result))[0]

    def fumble(self, description="I swing from the lamp"):
        """With a description, its line cannot have been written ahead."""
        return self.do("attack", spy="linda", enemy="guard", description=description, dice={"attack": [1]})

    def retort(self, text="Nice hat.", by=None):
        return self.ask("POST", "/retort", {"enemy": "guard", "text": text}, by)["line"]

    def round(self):
        """Returns the results of a fumble and of an enemy's attack."""
        fumble = self.fumble("")
        self.do("accept_miss")
        self.do("shuffle")
        return [fumble, self.do("enemy_attack", enemy="guard", spy="linda", card="KS")]


CUES = {name: cue for game in GAMES.values() for name, cue in game.cues.items()}
NARRATED = {name for name, cue in CUES.items() if cue.speaker == "narrator"}
