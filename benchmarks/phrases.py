"""Typed phrases with no model: how often each set is read rightly, and how fast.

Options: the names of sets in listening_phrases/ to run those alone, and `--misses` to list what was not right.
"""

import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks.timing import print_table
from earpiece.rules.state import Command
from earpiece.tables.folder import open_store
from earpiece.tables.lobby import Lobby
from tests.listening.typed import MARKS, TYPED, marks

SETS = sorted(TYPED.glob("*.jsonl"))


def main() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder, open_store(Path(folder, "data")) as store:
        for path in [path for path in SETS if path.stem in sys.argv] or SETS:
            start = time.process_time()
            marked = list(marks(Lobby(store), path))
            spent = (time.process_time() - start) * 1000 / len(marked)
            tally = Counter(one.mark for one in marked)
            commands = sum(tally[mark] for mark in MARKS[:5])
            shares = [f"{tally[mark]} ({tally[mark] / commands:.1%})" for mark in MARKS[:5]]
            rows.append(
                [path.stem, commands, *shares, len(marked) - commands, *map(tally.__getitem__, MARKS[6:]), spent]
            )
            for one in marked if "--misses" in sys.argv else ():
                if one.mark not in ("acted", "proposed", "ignored"):
                    print(f"{one.mark}: {one.words} => {' | '.join(map(_brief, one.got[:2]))}")
    head = [mark.capitalize() for mark in MARKS]
    print_table(["Set", "Commands", *head[:5], "Talk", *head[6:], "CPU ms a phrase, with staging"], rows)


def _brief(command: Command) -> str:
    return " ".join(str(value) for name, value in command.items() if name not in ("description", "question", "quick"))
