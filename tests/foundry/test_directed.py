from playwright.sync_api import expect

from earpiece.missions import files


def test_a_player_moves_a_directed_story_on_from_the_dock(make_world):
    world = make_world("spy-or-die")
    world.join("gm").scene()
    world.table.do("open_mission", mission=files.starter("own-funeral").mission)
    world.table.do("house_rules", set={"directed": True})
    ann = world.join("ann").caught_up()
    ann.press("Robin Sayer", ann.dock.locator(".ep-recruiting"))
    ann.press("Begin the mission", ann.dock)
    expect(ann.dock.get_by_role("button", name="Stop the runaway hearse")).to_be_visible()
    expect(ann.page.locator("#sidebar")).to_contain_text("it is quilted")
