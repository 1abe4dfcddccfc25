"""Spy or Die on the browser table. Real dice are entered through the page, so that each scene goes one way."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screen import Screen, assert_accessible
from tests.rules.spy_or_die.cast import SHEET


@pytest.fixture
def table(bridge):
    return bridge.table("spy-or-die", seed=1)


def pick(within, name):
    within.get_by_role("radio", name=name).check()


def roll(screen, **faces):
    for die, face in faces.items():
        screen.bar.locator(f'[name="dice.{die}"]').fill(face)
    screen.press("Roll")


def rung(screen):
    return screen.bar.locator("[aria-current] b")


def pool(screen):
    return screen.page.locator(".ep-sod-pool b")


def test_the_builder_counts_points_and_cannot_make_an_illegal_spy(page, table):
    screen = Screen(page, table)
    page.get_by_role("button", name="Add a spy").first.click()
    sheet = screen.dialog
    sheet.get_by_label("Name").fill("Ida <b>")
    pick(sheet, "Legend")
    for _ in range(3):
        sheet.get_by_label("Raise Finesse").press("Enter")
    expect(sheet.get_by_text("Points left: 2")).to_be_visible()  # the third press found it at 5
    sheet.get_by_role("button", name="Add a spy").click()
    expect(sheet.get_by_role("alert")).to_contain_text("Spend every talent point")
    sheet.get_by_label("Archetype 5").fill("One too many")

    pick(sheet, "Experienced")
    expect(sheet.get_by_label("Raise Leverage")).to_be_disabled()
    pick(sheet, "Rookie")
    sheet.get_by_label("Archetype 1").fill("Forger")
    for name in ("Umbrella", "Pen"):
        sheet.get_by_role("button", name="Add gear").click()
        page.keyboard.type(f"{name}\n")
        expect(sheet.get_by_label("Kind").last).to_be_focused()
    sheet.get_by_label("Remove this gear").first.click()
    sheet.get_by_label("Kind").select_option(label="Gadget")
    sheet.get_by_label("Proficient").uncheck()
    assert_accessible(page)
    screen.play(sheet.get_by_role("button", name="Add a spy").click)

    (spy,) = table.view()["spies"].values()
    assert (spy["name"], spy["archetypes"], list(spy["talents"].values())) == ("Ida <b>", ["Forger"], [2, 3, 2, 3])
    assert spy["gear"] == [{"name": "Pen", "kind": "gadget", "die": 6, "proficient": False, "focus": None}]
    expect(screen.tile("ida-b")).to_contain_text("Pen d6 (unproficient)")


def test_the_builder_reopens_on_a_spy(page, table):
    table.do("add_spy", name="Ida", **SHEET)
    before = table.view()["spies"]["ida"]
    screen = Screen(page, table)
    screen.panel("Cast").get_by_role("button", name="Ida", exact=True).click()
    page.get_by_role("button", name="Open in the builder").click()
    screen.dialog.get_by_label("Item").first.fill("Fountain pen")
    screen.press("Save", screen.dialog)
    before["gear"][0]["name"] = "Fountain pen"
    assert table.view()["spies"]["ida"] == before


def test_talents_and_gear_stay_in_sight_and_the_target_follows_the_engagement(page, table):
    table.do("add_spy", name="Ida", **SHEET)
    for name in ("Left", "Right", "Far"):
        table.do("add_enemy", name=name)
    table.do("start_mission", difficulty="medium")
    table.do("engage", spy="ida", enemies=["left", "right"])
    screen = Screen(page, table)
    for words in ("Fin d", "Dart gun d"):
        expect(screen.tile("ida").get_by_text(words)).to_be_in_viewport(ratio=1)
    expect(screen.tile("left")).to_have_attribute("data-role", "target")
    table.do("fade", spy="ida", enemy="right")
    expect(screen.tile("right")).to_have_attribute("data-role", "target")
    table.do("engage", spy="ida", enemies=["far"])
    expect(screen.tile("far")).to_have_attribute("data-role", "target")


def test_a_low_window_keeps_both_sides_in_sight_and_long_tags_on_their_tile(page, table):
    table.do("add_spy", name="Ida", **SHEET)
    for name in ("Left", "Right", "Far"):
        table.do("add_enemy", enemy=name.lower(), name=f"{name} Honourable Deputy Undersecretary for Railways")
    table.do("start_mission", difficulty="medium")
    table.do("engage", spy="ida", enemies=["left", "right"])
    page.set_viewport_size({"width": 1200, "height": 600})
    screen = Screen(page, table)
    for key in ("ida", "left", "right"):
        expect(screen.tile(key)).to_be_in_viewport(ratio=0.95)
    assert screen.tile("ida").evaluate("(tile) => tile.scrollWidth <= tile.clientWidth")


def test_a_solo_scene_with_a_bought_explosion(page, table):
    table.do("add_spy", name="Ida", **SHEET)
    screen = Screen(page, table)
    screen.button("Start the mission").click()
    screen.press("Start the mission", screen.dialog)
    table.do("override", target="ida", set={"heat": 3})
    table.do("add_enemy", name="Boss", hp=6, talent_die=12, skill_die=12)
    screen.caught_up()
    expect(pool(screen)).to_have_text("5")

    pick(screen.bar, "Task")
    pick(screen.bar, "Driving")
    expect(screen.button("Roll")).to_contain_text("66%")
    expect(screen.bar.get_by_label("Talent", exact=True)).to_contain_text("Usual talent")
    assert_accessible(page)
    screen.bar.get_by_label("Real dice").check()
    roll(screen, talent="2", skill="6", mission="5", scenario="1")
    expect(screen.bar.locator(".ep-sod-total")).to_have_text(["8", "8"])
    expect(screen.bar.get_by_role("img", name=re.compile("d6.*1.*3"))).to_be_visible()
    expect(rung(screen)).to_have_text("Success at a cost")
    expect(screen.bar.locator(".ep-form .ep-warning")).to_have_text("+1 Heat")

    screen.bar.get_by_label("Driving: Explode (2)").click()
    screen.dialog.get_by_label("Driving d8").fill("1")
    screen.press("Boost Driving", screen.dialog)
    expect(screen.bar.locator("[data-die=skill] [data-exploded]")).to_have_count(1)
    expect(pool(screen)).to_have_text("6")
    expect(screen.bar.get_by_label("Composure: Explode (6)")).to_contain_text("+Heat")
    assert_accessible(page)
    screen.press("1 Adrenaline: Clean success")
    screen.press("Commit: Clean success")

    pick(screen.bar, "Attack")
    pick(screen.bar, "CQC")
    screen.bar.get_by_label("Savant").check()
    roll(screen, talent="11", skill="3", gear="2", enemy_talent="5", enemy_skill="5")
    screen.press("End the fight")
    view = table.view()
    assert (view["enemies"]["boss"]["defeated"], view["pool"], view["spies"]["ida"]["heat"]) == (True, 3, 3)
    expect(screen.bar.get_by_label("Savant")).to_have_count(0)


def test_a_team_scene_with_help_a_called_defence_and_a_bought_explosion(page, table):
    for name in ("Ida", "Max"):
        table.do("add_spy", name=name, **SHEET)
    for name in ("Left", "Right", "Far"):
        table.do("add_enemy", name=name, adrenaline=1)
    table.do("start_mission", difficulty="medium")
    screen = Screen(page, table)

    screen.button("Enemy attack").click()
    screen.dialog.get_by_label("Spy").select_option(label="Max")
    for name in ("Left", "Right"):
        screen.dialog.get_by_label(name).check()
    screen.press("Enemy attack", screen.dialog)
    expect(screen.bar.locator(".ep-sod-call")).to_contain_text("Defend with Finesse")
    screen.bar.get_by_label("Who acts").select_option(label="Ida")
    expect(screen.bar.locator(".ep-sod-call")).to_have_count(0)
    screen.button("Lend a die").click()
    screen.press("Lend a die", screen.dialog)
    expect(screen.tile("max")).to_contain_text("Lent d12")
    screen.bar.get_by_label("Who acts").select_option(label="Max")
    expect(screen.bar.locator(".ep-sod-call")).to_be_visible()
    screen.bar.get_by_label("Real dice").check()
    roll(screen, talent="1", skill="1", lent="6", mission="5", threat="4")
    expect(screen.bar.locator("[data-die=lent] button")).to_have_count(0)
    screen.press("Enemy spends 1 Adrenaline: Enemy's good hit")
    screen.press("Commit: Enemy's good hit")

    pick(screen.bar, "Attack")
    roll(screen, talent="3", skill="2", gear="5", mission="5", threat="3")
    screen.play(lambda: screen.bar.get_by_label("Talent", exact=True).select_option(label="Composure"))
    expect(screen.bar.locator("[data-die=talent]")).to_contain_text("Composure d8")
    screen.bar.get_by_label("Real dice").uncheck()
    screen.play(screen.bar.get_by_label("Dart gun: Explode (1)").click)
    check = table.view()["pending"]
    assert check["flow"]
    expect(screen.bar.locator(".ep-sod-total").first).to_have_text(str(check["total"]))
    expect(screen.bar.get_by_text("Flow", exact=True)).to_be_visible()
    expect(pool(screen)).to_have_text("6")
    screen.play(screen.bar.get_by_role("button", name="Commit:").click)
    view = table.view()
    assert all(view["enemies"][key]["defeated"] or view["enemies"][key]["conditions"] for key in ("left", "right"))
    assert (view["enemies"]["far"]["hp"], view["spies"]["max"]["hp"], view["pending"]) == (1, 3, None)


def test_picks_survive_other_play_and_are_remembered_for_the_next_check(page, table):
    table.do("add_spy", name="Ida", **SHEET)
    table.do("add_enemy", name="Left")
    table.do("start_mission", difficulty="medium")
    screen = Screen(page, table)
    pick(screen.bar, "Defend")
    pick(screen.bar, "Toughness")
    screen.bar.get_by_label("How?").fill("Behind the sofa")
    table.do("add_enemy", name="Right")
    screen.caught_up()
    screen.bar.get_by_label("Right").check()
    screen.play(lambda: screen.bar.get_by_label("How?").press("Enter"))
    check = table.view()["pending"]
    assert (check["check"], check["skill"], check["enemies"]) == ("defend", "toughness", ["left", "right"])
    expect(screen.cards.first).to_contain_text("Behind the sofa")
    screen.play(screen.bar.get_by_role("button", name="Commit:").click)
    expect(screen.bar.get_by_role("radio", name="Toughness")).to_be_checked()


def test_the_suggestion_goes_round_the_team_and_to_whoever_is_called(page, table):
    for name in ("Ida", "Max"):
        table.do("add_spy", name=name, **SHEET)
        table.do("add_enemy", name=f"Foe of {name}", hp=50)
    table.do("start_mission", difficulty="medium")
    for spy in ("ida", "max"):
        table.do("override", target=spy, set={"hp": 50})
        table.do("engage", spy=spy, enemies=[f"foe-of-{spy}"])
    screen = Screen(page, table)

    def rolls_next(spy):
        expect(screen.tile(spy)).to_have_attribute("data-role", "acting")
        screen.press("Roll")
        assert (table.view()["pending"]["spy"], table.view()["pending"]["enemies"]) == (spy, [f"foe-of-{spy}"])
        screen.play(screen.bar.get_by_role("button", name="Commit:").click)

    rolls_next("ida")
    screen.press("Undo", page.locator(".ep-strip"))
    screen.press("Undo", page.locator(".ep-strip"))
    for spy in ("ida", "max", "ida"):
        rolls_next(spy)
    for spy in ("ida", "max"):
        table.do("override", target=f"foe-of-{spy}", set={"conditions": []})
        table.do("call_check", spy=spy, kind="defend", talent="finesse", enemies=[f"foe-of-{spy}"])
        screen.caught_up()
    for spy in ("max", "ida", "max"):
        rolls_next(spy)
