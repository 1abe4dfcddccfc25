"""A game is added by adding files: here, to a copy of the product."""

import json
import shutil
from pathlib import Path

from playwright.sync_api import expect

from earpiece.assets import ASSETS
from tests.harness import Bridge

ANYTHING = {"type": "object", "properties": {}, "required": []}
FILES = {
    "bridge/earpiece/rules/custard_duel/__init__.py": (Path(__file__).parent / "rules/__init__.py").read_text(),
    "schemas/games/custard-duel.json": json.dumps(
        {"$defs": dict.fromkeys(["add_spy", "add_enemy", "throw"], ANYTHING)}
    ),
    "schemas/sheets/custard-duel.json": json.dumps(
        {"$defs": dict.fromkeys(["spy", "enemy", "table", "house_rules"], ANYTHING)}
    ),
    "schemas/missions/custard-duel.json": json.dumps(ANYTHING),
    "prompts/lines/custard-duel/splat.txt": "Lemon, {spy}? You monster.\n",
    "foundry-module/common-ui/games/custard-duel/index.mjs": "export default {};\n",
}
SCENE = {"title": "Bakery", "enemies": [{"name": "Baker"}]}
MISSION = {"title": "Pie", "game": "custard-duel", "briefing": "Go.", "spies": [{"name": "Pip"}], "scenes": [SCENE]}


def test_a_third_game_plays_talks_and_gets_a_debrief(tmp_path, page):
    copy = tmp_path / "earpiece"
    for folder in ("bridge", "browser-table", "foundry-module", "foundry-system", "missions", "prompts", "schemas"):
        shutil.copytree(ASSETS / folder, copy / folder)
    for name, text in FILES.items():
        (copy / name).parent.mkdir(exist_ok=True)
        with (copy / name).open("x", encoding="utf-8") as file:
            file.write(text)

    with Bridge(tmp_path / "data", PYTHONPATH=str(copy / "bridge")) as bridge:
        table = bridge.table("custard-duel")
        table.do("open_mission", mission=MISSION)
        table.do("enter_scene")
        page.goto(f"{bridge.link}&table={table.id}")
        page.get_by_role("button", name="Throw").click()
        expect(page.locator(".ep-card").first).to_contain_text("Lemon, Pip? You monster.")
        table.do("close_mission")
        debrief = table.ask("GET", "/debrief")["markdown"]
    for told in ("Pies thrown", "lemon (Pip)", "The spies defeated Baker", "You monster"):
        assert told in debrief
