"""Rules questions with no model: the share answered rightly, and the time of each over HTTP.

Each question in questions_asked/ lists the `passages` that hold its key fact, or none if the rules are silent. An
answer is right if it quotes one of them, or says that the rules are silent. The questions and labels are a model's.
All but `own` were written from the games' texts alone. Every set has since been tuned on, so these shares guard
against slipping back: a figure for fresh questions needs a new file.
"""

import json
import sys
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.timing import Stopwatch, percentile, print_table
from tests.harness import Bridge

SETS = {
    path.stem: [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    for path in sorted(Path(__file__).with_name("questions_asked").glob("*.jsonl"))
}


def titles_in(answer: str) -> list[str]:
    return [passage.partition(":")[0] for passage in answer.splitlines()]


def is_right(question: dict[str, Any], answer: str, source: str) -> bool:
    if not question["passages"]:
        return source == "none"
    return source == "rules" and not set(titles_in(answer)).isdisjoint(question["passages"])


def main() -> None:
    """With --misses, it lists them."""
    rows = []
    with tempfile.TemporaryDirectory() as folder, Bridge(Path(folder) / "data") as bridge:
        ask = Stopwatch(bridge.port)
        tables = {game: bridge.table(game).path for game in {each["game"] for one in SETS.values() for each in one}}
        for game, path in tables.items():
            ask("GET", f"{path}/primer")
            print(f"The index of {game} is built as its first page opens, in {ask.last:.0f} ms.\n")
        for name, questions in SETS.items():
            times, lengths, right, first = [], [], 0, 0
            for question in questions:
                reply = ask("POST", f"{tables[question['game']]}/questions", {"text": question["ask"]})
                times.append(ask.last)
                lengths.append(len(reply["answer"]))
                right += is_right(question, **reply)
                first += is_right(question, reply["answer"].splitlines()[0], reply["source"])
                if "--misses" in sys.argv and not is_right(question, **reply):
                    print(name, question["ask"], question["passages"], titles_in(reply["answer"]), sep=" | ")
            shares = [f"{count / len(questions):.1%}" for count in (right, first)]
            rows.append(
                [
                    name,
                    len(questions),
                    *shares,
                    percentile(lengths, 0.5),
                    percentile(times, 0.5),
                    percentile(times, 0.99),
                ]
            )
    print_table(
        ["Set", "Questions", "Right", "By its first passage", "Median characters", "Median ms", "99th ms"], rows
    )
