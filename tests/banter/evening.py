"""A four-hour game session on a real bridge, played the way that a table would play it."""

from random import Random

from tests.sitting import new_spy

COMMANDS = 400

_ENEMIES = ["Guard", "Henchman", "Turret", "Attack Dog", "Doctor Voss", "Sergeant Pike", "Brenda", "Surveyor", "Valet"]
_MEGA_SPIES = [
    {"name": "Keith", "appearance": "A koala double fisting vodka", "weapon": "insults"},
    {"name": "Linda", "appearance": "Golden Retriever with a large sunhat", "weapon": "a sword"},
    {"name": "Sir Hopsalot", "appearance": "a frog who is blue with black bumps", "weapon": "karate"},
    {"name": "The Vanishing Ewe", "appearance": "small, woolly and see-through", "weapon": "wicked fire magic"},
]
_OPERATIVES = [
    {"name": "Vera", "appearance": "a tall woman in a stolen tuxedo"},
    {"name": "Okafor", "appearance": "a grey suit and a crossword done in ink"},
    {"name": "Marsh", "appearance": "forgettable"},
]
_SIMONS = ["Snoop Dogg", "Bark Ruffalo", "the shopkeeper from Zelda", "Dame Judi Fetch", "a sad blacksmith"]
_STUNTS = [
    "I slip on a banana and turn it into a kick",
    "I do a backflip off the desk!",
    "bite the ankle",
    "I swing from the chandelier",
    "I throw the fondue set at him",
    "I ride the tea trolley into her",
]
_SHOTS = ["I shoot out the lamp", "I fire from behind the bar", "Two rounds to the chest"]
_TASKS = ["I hack the terminal", "Pick the lock with a hairpin", "I bluff my way past the desk", "I climb the roof"]
_BACKCHAT = [
    "Surrender now!",
    "Your mother was a toaster",
    "Nice hat",
    "You fight like a wet sock",
    "Why do you do this?",
]


class Evening:
    """A table that `types` gives looks, weapons, descriptions and Simons. The other kind gives only names."""

    def __init__(self, table, seed, *, types):
        self.table, self.random, self.types = table, Random(seed), types
        self.view = table.view()
        self.described = {}  # by action

    def play(self, commands=COMMANDS):
        step = {"mega-spies": self._mega_spies, "spy-or-die": self._spy_or_die}[self.view["game"]]
        while self.view["seq"] < commands:
            step()
            if (foes := self._standing("enemies")) and self.random.random() < 0.05:
                self.table.ask("POST", "/retort", {"enemy": foes[0], "text": self.random.choice(_BACKCHAT)})
        return self.table.ask("GET", "/lines?limit=1000")["lines"]

    def _mega_spies(self):
        pick, pending = self.random.choice, self.view["pending"] or {}
        spies, foes = self._standing("spies"), self._standing("enemies")
        if pending.get("kind") == "fumble":
            self._do("save_fumble", description=self._typed(_STUNTS)) if self._chance(0.9) else self._do("accept_miss")
        elif pending.get("kind") == "dodge":
            spent = str(self.view["simons"])
            simon = self._typed([simon for simon in _SIMONS if simon not in spent] or [""])
            self._do("dodge", simon=simon) if self._chance(0.7) else self._do("take_hit")
        elif pending:
            self._do("rule", circumvents=self._chance(0.4))
        elif len(spies) < len(_MEGA_SPIES):
            self._recruit(_MEGA_SPIES)
        elif not foes:
            self._do("level_up" if self._chance(0.3) else "shuffle")
            for name in self.random.sample(_ENEMIES, self.random.randint(3, 6)):
                shield = "a force field" if self._chance(0.06) else None
                self._do("add_enemy", name=name, hp=pick([1, 1, 1, 1, 2, 4]), invincible=shield)
            self._do("start_combat")
        elif self.view["phase"] == "enemies":
            self._do("run_enemies")
        else:
            spy = pick([spy for spy in spies if not self.view["spies"][spy]["acted"]])
            self._do(
                "gfy" if self.view["spies"][spy]["gfy"] and self._chance(0.1) else "attack",
                spy=spy,
                enemy=pick(foes),
                description=self._typed(_STUNTS),
            )

    def _spy_or_die(self):
        pick, spies, foes = self.random.choice, self._standing("spies"), self._standing("enemies")
        able = [foe for foe in foes if not {"stunned", "knocked_down"} & {*self.view["enemies"][foe]["conditions"]}]
        if self.view["pending"]:
            can_climb = any(action["command"]["type"] == "climb" for action in self.view["actions"])
            self._do("climb" if can_climb and self._chance(0.2) else "commit")
        elif len(spies) < len(_OPERATIVES):
            self._recruit(_OPERATIVES)
        elif not self.view["mode"] or (not foes and self._chance(0.07)):
            self._do("start_mission", difficulty=pick(["medium", "difficult"]))
        elif not foes and self._chance(0.17):
            for name in self.random.sample(_ENEMIES, self.random.randint(1, 4)):
                self._do("add_enemy", name=name, hp=pick([1, 2, 2, 4]))
        elif not foes:
            skill = pick(["stealth", "hacking", "deception"])
            self._do("check", spy=pick(spies), kind="task", skill=skill, description=self._typed(_TASKS))
        elif able and self._chance(0.4):
            self._do("check", spy=pick(spies), kind="defend", skill="agility", enemies=[pick(able)])
        else:
            self._do(
                "check",
                spy=pick(spies),
                kind="attack",
                skill="marksmanship",
                gear="pistol",
                enemies=[pick(foes)],
                description=self._typed(_SHOTS),
            )

    def _recruit(self, team):
        here = [self.view["spies"][spy]["name"] for spy in self._standing("spies")]
        sheet = next(sheet for sheet in team if sheet["name"] not in here)
        self._do("add_spy", **new_spy(self.view["game"]) | (sheet if self.types else {"name": sheet["name"]}))

    def _do(self, type, **fields):
        result = self.table.do(type, **{name: value for name, value in fields.items() if value != ""})
        self.view = result["view"]
        self.described |= {told["action"]: told["description"] for told in result["events"] if told.get("description")}

    def _standing(self, side):
        return [key for key, character in self.view[side].items() if not character["defeated"]]

    def _typed(self, options):
        return self.random.choice(options) if self.types and self._chance(0.4) else ""

    def _chance(self, probability):
        return self.random.random() < probability
