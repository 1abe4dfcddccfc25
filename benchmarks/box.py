"""The one box between fights: how often words reach the right feature, with no model.

python -m benchmarks box [--misses]
"""

import argparse
import re
import tempfile
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.timing import print_table
from earpiece.missions import files
from earpiece.whispers.book import book_of
from tests.harness import Bridge, RemoteTable

SAID = Path(__file__).with_name("box_said")
_FEATURES = {
    "person": r"Said (to|as) |See whether it works|.* (is holding something back|comes clean)\.",
    "oracle": "The oracle's answer is waiting",
    "whisper": ".* waiting under Whispers",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misses", action="store_true", help="print each phrase that went astray")
    options, rows = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as folder, Bridge(Path(folder) / "data") as bridge:
        for path in sorted(SAID.glob("*.txt")):
            results = list(routed(bridge, path))
            misses = [(text, wanted, found) for text, wanted, found in results if found != wanted]
            unheard = sum(found == "talk" for _, _, found in misses)
            rows.append(
                [path.stem, len(results), f"{1 - len(misses) / len(results):.0%}", unheard, len(misses) - unheard]
            )
            for text, wanted, found in misses if options.misses else ():
                print(f"{text} => {wanted} ({found})")
    print_table(["Phrases", "Count", "Right", "Not understood", "To another feature"], rows)


def routed(bridge: Bridge, path: Path) -> Iterator[tuple[str, str, str]]:
    """Each phrase, the feature that it is for, and the one that it reached."""
    for block in path.read_text(encoding="utf-8").split("\n@ ")[1:]:
        head, *rows = block.splitlines()
        starter, scene, speaker, before = (part.strip() for part in head.split("|"))
        mission, by = files.starter(starter).mission, None if speaker == "gm" else "ana"
        table = bridge.table(mission["game"], seed=1)
        table.do("open_mission", mission=mission)
        table.do("house_rules", set={"directed": speaker == "alone"})
        for spy in table.view()["spies"]:
            table.do("override", target=spy, set={"owner": "ana"})
        for text, wanted in (row.split(" => ") for row in rows):
            table.do("enter_scene", scene=int(scene))  # which ends any conversation
            if before:
                _say(table, before, by)
            reply = _say(table, text, by)
            if reply["outcome"] == "acted" and "seq" in reply:
                table.do("undo")
            yield text, wanted, _feature(reply, mission["game"])


def _say(table: RemoteTable, text: str, by: str | None) -> Any:
    return table.ask("POST", "/phrases", {"id": uuid.uuid4().hex, "text": text}, by)


def _feature(reply: Any, game: str) -> str:
    if reply["outcome"] != "answered":
        return "talk" if reply["outcome"] == "nothing" else "move"
    if reply["message"] in (*book_of(game).yes, *book_of(game).no):
        return "oracle"
    return next((name for name, sign in _FEATURES.items() if re.match(sign, reply["message"])), "rules")


if __name__ == "__main__":
    main()
