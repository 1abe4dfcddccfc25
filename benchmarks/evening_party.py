"""A GM and four players at one table. They choose at random from what their own screens offer."""

import uuid
from base64 import b64encode
from collections import Counter
from collections.abc import Awaitable, Callable
from itertools import cycle
from random import Random

from msgspec import convert

from benchmarks.evening_devices import Device
from earpiece.rules.actions import Action
from earpiece.rules.state import Command, Json
from tests.harness import Refused
from tests.sitting import random_command

_SCENE = 40  # turns
_AWAY = 12  # turns that a dropped phone misses
_QUESTIONS = ("Who is winning?", "How does a fight work?", "What can I do?", "Can a spy bribe a pigeon?")
_SMALL_TALK = ("What do you want?", "Who is in charge here?", "Tell me or else!", "Do you like trains?")
_WISHES = ("complications", "person", "enemy", "oracle", "scene", "missed")
_NOT_NOW = (403, 409, 429)  # the rules, or a limit meant for people and not for this speed


class Party:
    def __init__(self, gm: Device, seats: list[Device], missions: list[Json], random: Random) -> None:
        self.gm, self.seats = gm, seats
        self.acknowledged: dict[str, int] = {}  # each command's seq, by id
        self.done, self.refused = Counter[str](), Counter[str]()
        self._missions, self._wishes, self._random = cycle(missions), cycle(_WISHES), random
        self._turns = self._scene_ends = self._back_at = self._seq = 0
        self._asides = cycle(
            [self.phrase, self.talk_back, self.question, self.talk, self.whisper, self.undo, self.drop, self.browse]
        )

    async def turn(self) -> None:
        """A command, and every third time something besides."""
        self._turns += 1
        if self._turns >= self._back_at:
            for seat in self.seats:
                seat.connect()
        await self.attempt(self.command)
        if self._turns % 3 == 0:
            await self.attempt(next(self._asides))

    async def attempt(self, deed: Callable[[], Awaitable[bool]]) -> None:
        """A deed says whether there was a chance to do it."""
        await self.catch_up()
        try:
            self.done[deed.__name__] += await deed()
        except Refused as refusal:
            if refusal.status not in _NOT_NOW:
                raise
            self.refused[f"{deed.__name__} {refusal.status}"] += 1

    async def catch_up(self) -> None:
        for device in (self.gm, *self._here):
            await device.reach(self._seq)

    async def command(self) -> bool:
        view = self.gm.view
        if not view["mission"] or view["mission"]["over"]:
            fallen = [{"type": "remove", "target": key} for key, spy in view["spies"].items() if spy["defeated"]]
            opening = {"type": "open_mission", "mission": next(self._missions), "recruit": len(view["spies"]) < 3}
            await self._play(self.gm, fallen[0] if fallen else opening)
            self._scene_ends = 0
        elif offers := self._offers():
            device, action = self._random.choice(offers)
            await self._play(device, random_command(self._random, convert(action, Action)))
        else:
            await self._move_on(view)
        return True

    async def phrase(self) -> bool:
        seat = self._anyone
        if examples := (await seat.ask("GET", "/phrases"))["examples"]:
            await self._send(seat, "/phrases", {"text": self._random.choice(examples)})
        return bool(examples)

    async def say_aloud(self, recording: bytes) -> None:
        async def recorded_phrase() -> bool:
            reply = await self._send(self._anyone, "/phrases", {"audio": b64encode(recording).decode()})
            assert reply["heard"], reply
            return True

        await self.attempt(recorded_phrase)

    async def talk_back(self) -> bool:
        seat = self._anyone
        if enemies := [key for key, enemy in seat.view["enemies"].items() if not enemy["defeated"]]:
            await seat.ask("POST", "/retort", {"enemy": enemies[0], "text": f"I have met {self._turns} better."})
        return bool(enemies)

    async def question(self) -> bool:
        return bool((await self._anyone.ask("POST", "/questions", {"text": self._random.choice(_QUESTIONS)}))["answer"])

    async def talk(self) -> bool:
        seat = self._anyone
        if people := seat.view["people"]:
            person = self._random.choice(people)
            text = self._random.choice([*_SMALL_TALK, *(f"What about {topic}?" for topic in person["topics"])])
            await seat.ask("POST", "/people/talk", {"person": person["name"], "text": text})
        return bool(people)

    async def whisper(self) -> bool:
        kind = next(self._wishes)
        await self.gm.ask("POST", "/whispers", {"kind": kind, "words": "Is it locked?" if kind == "oracle" else ""})
        whispers = (await self.gm.ask("POST", "/whispers/seen"))["whispers"]
        options = [option for whisper in whispers if whisper["kind"] == kind for option in whisper["options"]]
        if options and options[0]["command"] and kind != "scene":
            await self._play(self.gm, options[0]["command"])
        return bool(options)

    async def undo(self) -> bool:
        await self._play(self.gm, {"type": "undo"})
        if self._random.random() < 0.5:
            await self._play(self.gm, {"type": "redo"})
        return True

    async def drop(self) -> bool:
        self._anyone.drop()
        self._back_at = self._turns + _AWAY
        return True

    async def browse(self) -> bool:
        seat = self._anyone
        await seat.ask("GET", self._random.choice(["/campaign", "/debriefs", "/log", "/primer", "/rules"]))
        rolls = [action["command"] for action in seat.view["actions"] if action.get("odds")]
        if rolls:
            await seat.ask("POST", "/odds", {"commands": rolls[:3]})
        return True

    @property
    def _here(self) -> list[Device]:
        return [seat for seat in self.seats if seat.following]

    @property
    def _anyone(self) -> Device:
        return self._random.choice(self._here)

    def _offers(self) -> list[tuple[Device, Json]]:
        """What matters most of all that is on offer. The GM plays for whoever is away."""
        players = [(seat, action) for seat in self._here for action in seat.view["actions"]]
        gm = [(self.gm, action) for action in self.gm.view["actions"]]
        wanted = [
            (players, "answer"),
            (gm, "answer"),
            ([offer for offer in players if offer[1]["command"]["type"] == "claim"], "setup"),
        ]
        if self._turns < self._scene_ends:
            wanted += [(players, "turn"), (gm, "turn"), (players, "extra"), (gm, "extra")]
        found = ([offer for offer in offers if offer[1]["group"] == group] for offers, group in wanted)
        return next(filter(None, found), [])

    async def _move_on(self, view: Json) -> None:
        standing = not all(spy["defeated"] for spy in view["spies"].values())
        scenes = (await self.gm.ask("GET", "/mission"))["script"]["scenes"]
        if standing and view["mission"]["scene"] < len(scenes):
            self._scene_ends = self._turns + _SCENE
            await self._play(self.gm, {"type": "enter_scene"})
        else:
            await self._play(self.gm, {"type": "close_mission", "success": standing})
            self.done["mission"] += 1

    async def _play(self, device: Device, command: Command) -> None:
        await self._send(device, "/commands", command)

    async def _send(self, device: Device, path: str, body: Json) -> Json:
        reply = await device.ask("POST", path, {**body, "id": (sent := uuid.uuid4().hex)})
        if "seq" in reply:
            self._seq = self.acknowledged[sent] = reply["seq"]
        return reply
