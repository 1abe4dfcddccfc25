"""The shelf and the editor, inside Foundry's windows."""

from playwright.sync_api import expect

from tests.missions.samples import HEIST


def test_a_mission_is_edited_tried_and_played_from_the_gm_panel(make_world, own_bridge):
    own_bridge.ask("POST", "/api/missions", {"text": HEIST})
    world = make_world(bridge=own_bridge)
    gm = world.join("gm")
    page = gm.page
    gm.button("GM panel", gm.dock).click()
    page.get_by_role("tab", name="Mission").click()
    for label in ("Edit The Biscuit Job", "2. SECRET Vault", "Add an enemy"):
        page.get_by_role("button", name=label).click()
    page.keyboard.type("Very large wasp")
    page.get_by_role("button", name="Try this scene").click()
    expect(page.get_by_role("dialog", name="Scratch table")).to_contain_text("Very large wasp")
    assert (world.table.view()["seq"], world.cards()) == (0, [])
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Play this mission").click()
    world.until(lambda: world.table.view()["mission"])
    assert world.table.ask("GET", "/mission")["script"]["scenes"][1]["enemies"][1] == {"name": "Very large wasp"}
