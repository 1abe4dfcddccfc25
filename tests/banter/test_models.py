"""With a real llama-server. Run with -s to read what it writes."""

import pytest

from benchmarks.banter_fights import session
from earpiece.banter.cleanup import cleaned
from earpiece.rules.games import GAMES
from tests.banter.scene import eventually, until_still
from tests.harness import Bridge
from tests.real_models import llama_server

pytestmark = pytest.mark.models


@pytest.mark.parametrize("game", GAMES)
def test_a_small_model_writes_most_of_a_fights_lines(tmp_path, game):
    with llama_server() as environment, Bridge(tmp_path / "data", **environment) as bridge:
        assert bridge.ask("POST", "/api/llm/test")["models"]
        table = bridge.table(game, seed=3)
        for commands in session(game, 3, 9):
            for command in commands:
                table.do(**command)
            until_still(lambda: bridge.ask("GET", "/api/llm")["tokens"], 3)
        lines = eventually(lambda: table.ask("GET", "/lines")["lines"])
    print(*(f"{line['source']} {line['cue']}, {line['speaker']}: {line['text']}" for line in lines), sep="\n")
    written = [line["text"] for line in lines if line["source"] == "llm"]
    assert len(set(written)) > len(lines) / 2
    assert [cleaned(text) for text in written] == written
