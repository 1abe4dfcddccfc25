"""Talking to a scene's people from Foundry."""

from playwright.sync_api import expect

from tests.people.parlour import BAG, MARK, mission


def test_a_player_questions_a_witness_and_chat_keeps_the_answer(make_world):
    world = make_world()
    gm = world.join("gm")
    gm.scene()
    world.table.do("open_mission", mission=mission("mega-spies"))
    gm.actor("Linda", "spy", "ann")
    gm.drop("Linda")
    world.key("Linda")
    world.table.do("enter_scene")
    ann = world.join("ann").caught_up()
    ann.dock.get_by_role("button", name="The Conductor").click()
    ann.dock.get_by_role("button", name="the bag?").click()
    expect(ann.page.locator(".ep-speech").last).to_contain_text(BAG)
    ann.say("/ep and the brakes?")
    expect(gm.page.locator(".ep-speech").last).to_contain_text("Mind the gap.")
    ann.dock.get_by_role("button", name="Lean on The Conductor").click()
    expect(gm.dock.get_by_role("button", name="The Conductor comes clean")).to_be_visible()
    assert MARK not in ann.dock.inner_html() + str(world.server.all("ChatMessage"))
