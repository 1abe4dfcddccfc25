"""Talking to people: how often a question finds its topic with no model, and how soon an answer is heard.

    python -m benchmarks people [--untimed] [--misses]

The timing needs EARPIECE_VOICES, and uses Piper and banter's mock model. The clock runs from sending
the question until the first clip arrives on the table's stream. The baseline asks the same model with the same prompt,
waits for the whole reply, and hands it to the same bridge, which still voices its first few words first.
"""

import argparse
import asyncio
import tempfile
import time
from collections import defaultdict
from collections.abc import Awaitable, Iterator
from functools import cache
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import mean

from aiohttp import ClientSession, ClientWebSocketResponse
from msgspec import convert
from openai import AsyncOpenAI

from benchmarks.banter_models import FIRST_TOKEN, PER_TOKEN
from benchmarks.timing import print_table
from earpiece.missions import files
from earpiece.people.topics import best_match
from earpiece.rules.mission.people import Person
from tests.harness import Bridge
from tests.mock_llm import MockLLM
from tests.real_models import needed

QUESTIONS = Path(__file__).with_name("people_questions")
_PERSON, _BASELINE = "Margot Vane", "Ask, then speak"
_starter = cache(files.starter)
_OPENINGS = ("I never cared for {0}.", "Ask me about {0} on some other day, if we both have one.", "Not {0}, no.")
_REST = " I came here to bury a friend, and to look at some faces. You are standing in front of the {0}."
_THINGS = "hymns ferries sherry gulls wreaths vicars candles sandwiches umbrellas organs harbours hats".split()  # noqa: SIM905


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--untimed", action="store_true", help="only the topics, which need no voices")
    parser.add_argument("--misses", action="store_true", help="print each question that went wrong")
    options = parser.parse_args()
    rows = []
    for path in sorted(QUESTIONS.glob("*.txt")):
        marks = graded(path)
        shares = (f"{sum(mark == kind for mark, _ in marks) / len(marks):.0%}" for kind in ("right", "shrug", "wrong"))
        rows.append([path.stem, len(marks), *shares])
        print(*(f"{mark}: {row}\n" for mark, row in marks if options.misses and mark != "right"), sep="", end="")
    print_table(["Questions", "Count", "Right", "Shrugged off", "Wrong topic"], rows)
    if not options.untimed:
        asyncio.run(_time())


def graded(path: Path) -> list[tuple[str, str]]:
    marks = []
    for person, question, wanted in _read(path):
        match = best_match(question, person.tells, person.hides, name=person.name)
        found = match.topic.title if match else "-"
        mark = "right" if found.startswith(wanted) else "wrong" if match else "shrug"
        marks.append((mark, f"{question} => {wanted} ({found})"))
    return marks


def asked_of_starters() -> list[str]:
    return [question for _, question, _ in _read(QUESTIONS / "blind.txt")]


def _read(path: Path) -> Iterator[tuple[Person, str, str]]:
    for block in path.read_text(encoding="utf-8").split("\n@ ")[1:]:
        head, *rows = block.splitlines()
        mission, scene, name = head.split(" | ")
        person = _person(mission, int(scene), name)
        yield from ((person, question, wanted) for question, wanted in (row.split(" => ") for row in rows))


def _person(mission: str, scene: int, name: str) -> Person:
    cast = convert(_starter(mission).mission["scenes"][scene - 1]["people"], list[Person])
    return next(person for person in cast if person.name == name)


async def _time() -> None:
    vane = _person("own-funeral", 2, _PERSON)
    random, openings = Random(0), cycle(_OPENINGS)

    def reply(_: object) -> str:  # no two alike, since the bridge keeps its clips
        return (next(openings) + _REST).format(" and ".join(random.sample(_THINGS, 2)))

    with (
        tempfile.TemporaryDirectory() as folder,
        MockLLM(reply, FIRST_TOKEN, PER_TOKEN) as mock,
        Bridge(Path(folder) / "data", EARPIECE_VOICES=needed("EARPIECE_VOICES"), **mock.environment) as bridge,
    ):
        bridge.ask("PATCH", "/api/speech", {"engine": "piper"})
        while bridge.ask("GET", "/api/speech")["opening"]:  # noqa: ASYNC110 - it is another process
            await asyncio.sleep(0.1)
        table, mission = bridge.table("spy-or-die"), files.starter("own-funeral").mission
        table.ask("PATCH", "/banter", {"chattiness": "off"})
        table.do("open_mission", mission=mission)
        table.do("enter_scene", scene=2)
        async with (
            ClientSession(bridge.url, headers={"Authorization": f"Bearer {bridge.token}"}) as session,
            AsyncOpenAI(base_url=mock.url, api_key="none") as model,
        ):
            stream = await session.ws_connect(f"{table.path}/stream")

            async def post(verb: str, text: str) -> None:
                sent = session.post(f"{table.path}/people/{verb}", json={"person": _PERSON, "text": text})
                (await sent).raise_for_status()

            async def ask_then_speak() -> None:
                messages = mock.requests[-1]["messages"]
                chunks = await model.chat.completions.create(model="mock", messages=messages, stream=True)
                await post("say", "".join([one.delta.content or "" async for chunk in chunks for one in chunk.choices]))

            await _first_clip(stream, post("talk", "Do you like it here?"))  # to warm up
            waits: dict[str, list[float]] = defaultdict(list)
            for question in [asked for person, asked, _ in _read(QUESTIONS / "fresh.txt") if person == vane]:
                before, wait = len(mock.requests), await _first_clip(stream, post("talk", question))
                waits["Earpiece, all questions"].append(wait)
                waits["Those that went to the model" if mock.requests[before:] else "Those that did not"].append(wait)
                waits[_BASELINE].append(await _first_clip(stream, ask_then_speak()))
    base = mean(waits[_BASELINE])
    print_table(
        ["First audio", "Count", "Mean, ms", "Slowest, ms", "Times sooner"],
        (
            [way, len(all_), round(mean(all_)), round(max(all_)), base / mean(all_)]
            for way, all_ in sorted(waits.items())
        ),
    )


async def _first_clip(stream: ClientWebSocketResponse, asking: Awaitable[None]) -> float:
    """It returns once the whole answer has been voiced, so that the next starts on a quiet bridge."""
    began, task = time.perf_counter(), asyncio.ensure_future(asking)
    first, due = 0.0, 0
    while not (first and task.done() and not due):
        try:
            message = await stream.receive_json(timeout=0.05)
        except TimeoutError:
            if task.done():
                task.result()
            continue
        due += message.get("speech", {}).get("clips", 0) - (message["type"] == "clip")
        if message["type"] == "clip":
            first = first or time.perf_counter()
    return (first - began) * 1000
