"""A game is added by adding files: here, to a copy of the product."""

import json
import shutil
from pathlib import Path

from playwright.sync_api import expect

from earpiece.assets import ASSETS
from tests.harness import Bridge

ANYTHING = {"type": "object", "properties": {}, "required": []}


def record(**fields):
    return {"type": "object", "properties": fields}


def shared(name, **more):
    return {"$ref": f"../mission.json#/$defs/{name}", **more}


NAME = {"$ref": "../types.json#/$defs/name"}
SCENE_FORM = record(
    title=shared("title"), filling={"enum": ["lemon", "lime"]}, enemies=shared("enemies", items=record(name=NAME))
)
MISSION_FORM = record(
    title=shared("title"),
    briefing=shared("aloud"),
    spies=shared("spies", items=record(name=NAME)),
    scenes=shared("scenes", items=SCENE_FORM),
)
FILES = {
    "bridge/earpiece/rules/custard_duel/__init__.py": (Path(__file__).parent / "rules/__init__.py").read_text(),
    "schemas/games/custard-duel.json": json.dumps(
        {"$defs": dict.fromkeys(["add_spy", "add_enemy", "throw"], ANYTHING)}
    ),
    "schemas/sheets/custard-duel.json": json.dumps(
        {"$defs": dict.fromkeys(["spy", "enemy", "table", "house_rules"], ANYTHING)}
    ),
    "schemas/missions/custard-duel.json": json.dumps(MISSION_FORM),
    "prompts/lines/custard-duel/splat.txt": "Lemon, {spy}? You monster.\n",
    "foundry-module/common-ui/games/custard-duel/index.mjs": "export default {};\n",
}
SCENE = {"title": "Bakery", "filling": "lime", "enemies": [{"name": "Baker"}]}
MISSION = {"title": "Pie", "game": "custard-duel", "briefing": "Go.", "spies": [{"name": "Pip"}], "scenes": [SCENE]}


def test_a_third_game_is_written_in_forms_plays_talks_and_gets_a_debrief(tmp_path, page):
    copy = tmp_path / "earpiece"
    for folder in ("bridge", "browser-table", "foundry-module", "foundry-system", "missions", "prompts", "schemas"):
        shutil.copytree(ASSETS / folder, copy / folder)
    for name, text in FILES.items():
        (copy / name).parent.mkdir(exist_ok=True)
        with (copy / name).open("x", encoding="utf-8") as file:
            file.write(text)

    with Bridge(tmp_path / "data", PYTHONPATH=str(copy / "bridge")) as bridge:
        table = bridge.table("custard-duel")
        bridge.ask("POST", "/api/missions", {"mission": MISSION | {"scenes": [{"title": "Bakery"}]}})
        page.goto(f"{bridge.link}&table={table.id}")
        page.get_by_role("button", name="GM panel").click()
        page.get_by_role("tab", name="Mission").click()
        for label in ("Edit Pie", "1. Bakery", "Add an enemy"):
            page.get_by_role("button", name=label).click()
        page.keyboard.type("Baker")
        page.get_by_label("Filling").select_option(label="Lime")
        with page.expect_response("**/commands"):
            page.get_by_role("button", name="Play this mission").click()
        assert table.ask("GET", "/mission")["script"] == MISSION
        table.do("enter_scene")
        page.get_by_role("button", name="Throw").click()
        expect(page.locator(".ep-card").first).to_contain_text("Lemon, Pip? You monster.")
        table.do("close_mission")
        debrief = table.ask("GET", "/debrief")["markdown"]
    for told in ("Pies thrown", "lemon (Pip)", "The spies defeated Baker", "You monster"):
        assert told in debrief
