"""The GM's word, given through the panel."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screen import Screen, assert_accessible
from tests.harness import until
from tests.sitting import new_spy


def open_sheet(screen, name):
    screen.panel("Cast").get_by_role("button", name=name, exact=True).click()
    return screen.page.get_by_role("group", name=f"{name}'s sheet")


def test_a_sheet_sends_only_what_the_gm_changed(screen, table):
    sheet = open_sheet(screen, "Boss")
    screen.button("Save", sheet).click()
    expect(sheet.get_by_role("alert")).to_have_text("Nothing has been changed yet.")
    sheet.get_by_label("GFY cost").fill("")
    sheet.get_by_label("Weakness").fill("")
    sheet.get_by_label("Reason").fill("he has been training")

    table.do("attack", spy="linda", enemy="boss", dice={"attack": [6]})
    expect(sheet.get_by_label("HP", exact=True)).to_have_value("2")
    screen.button("Save", sheet).click()
    expect(screen.page.get_by_role("status").filter(has_text="Saved")).to_be_visible()  # first, since it fades

    command = table.ask("GET", "/log")["entries"][-1]["command"]
    assert (command["set"], command["reason"]) == ({"gfy_cost": None, "weakness": ""}, "he has been training")
    expect(screen.tile("boss")).to_contain_text("No GFY")
    expect(sheet.get_by_label("Reason")).to_have_value("")


def test_wound_revive_reveal_and_remove(screen, table):
    cast = screen.panel("Cast")
    for label in ("Take 1 HP from Guard", "Revive Guard", "Give 1 HP to Linda", "Reveal Sniper"):
        screen.play(cast.get_by_role("button", name=label).click)
    screen.press("Remove from the table", open_sheet(screen, "Keith"))

    expect(screen.tile("guard").get_by_role("img", name="HP 1 of 1")).to_be_visible()
    expect(screen.tile("linda").get_by_role("img", name="HP 6 of 6")).to_be_visible()
    expect(screen.tile("sniper")).to_be_visible()
    expect(screen.tile("keith")).to_have_count(0)


def test_upkeep_decks_and_whose_turn_it_is(screen, table):
    table.do("start_combat")
    upkeep = screen.panel("Table")
    upkeep.get_by_label("Whose turn").select_option("enemies")
    screen.press("Save", upkeep)
    expect(screen.headline).to_have_text("Enemies' turn")

    screen.button("Guard: Attack", upkeep).click()
    screen.dialog.get_by_label("Real card").select_option("7 of clubs")
    screen.press("Attack", screen.dialog)
    expect(upkeep.get_by_role("row", name="Shared").get_by_role("cell")).to_have_text(["53", "35", "12", "4", "2"])
    table.do("dodge", simon="Cher")
    table.do("override", target="keith", set={"hp": 1})

    for chore in ("Free a Simon", "Refill", "Level up"):
        screen.button(chore, upkeep).click()
        screen.press(chore, screen.dialog)
        if chore == "Refill":
            expect(screen.tile("keith").get_by_role("img", name="HP 5 of 5")).to_be_visible()
    expect(upkeep).to_contain_text("No Simon has been used")
    expect(screen.tile("linda").get_by_role("img", name="GFY 3 of 3")).to_be_visible()


@pytest.mark.parametrize(
    ("label", "value", "told", "face", "hp"),
    [
        ("Result", "Make it miss", "Linda misses Boss", 5, (1, 3)),
        ("Target", "Guard", "Linda hits Guard", 5, (0, 3)),
        ("Real d6", "2", "Linda fumbles", 2, (1, 3)),
    ],
)
def test_a_result_is_changed_from_its_card(screen, table, label, value, told, face, hp):
    table.do("attack", spy="linda", enemy="boss", dice={"attack": [5]})
    screen.feed.get_by_role("button", name="Change the result").click()
    control = screen.dialog.get_by_label(label, exact=True)
    control.fill(value) if value.isdigit() else control.select_option(value)
    screen.dialog.get_by_label("Reason").fill("a misclick")
    screen.press("Apply", screen.dialog)

    card = screen.cards.filter(has=screen.page.get_by_role("img", name=f"d6 showing {face}"))
    expect(card).to_contain_text(told)
    expect(screen.feed).not_to_contain_text("Linda hits Boss")
    expect(screen.feed).to_contain_text("Reason: a misclick")
    assert tuple(table.view()["enemies"][key]["hp"] for key in ("guard", "boss")) == hp

    screen.press("Undo", screen.page)
    expect(screen.feed).to_contain_text("Linda hits Boss")
    expect(screen.feed).not_to_contain_text(told)


def test_the_timeline_pages_back_rewinds_and_redoes(page, table):
    for hp in range(10, 75):
        table.do("override", target="boss", set={"hp": hp})
    table.do("gfy", by="kim", spy="keith", enemy="guard")
    screen = Screen(page, table)
    timeline = screen.panel("Timeline")
    rows = timeline.get_by_role("listitem")
    expect(rows.first).to_contain_text(re.compile("kim.*Keith spends"))
    for count in (60, 71):
        screen.button("Show older", timeline).click()
        expect(rows).to_have_count(count)

    screen.press("Rewind to here", rows.filter(has_text="Guard appears"))
    expect(screen.tile("boss")).to_have_count(0)
    expect(timeline.locator("[data-struck=true]")).to_have_count(68)
    screen.press("Redo", timeline)
    expect(screen.tile("boss").get_by_role("img", name="HP 74 of 74")).to_be_visible()
    expect(timeline.locator("[data-struck=true][data-role=play]")).to_have_count(0)


def test_the_timeline_offers_a_reroll(screen, table):
    table.do("attack", spy="linda", enemy="boss", verdict="miss")
    screen.button("Change the result", screen.panel("Timeline")).click()
    screen.dialog.get_by_label("Roll again").check()
    assert_accessible(screen.page)
    screen.press("Apply", screen.dialog)
    expect(screen.feed).not_to_contain_text("Linda misses Boss")


def test_a_house_rule_keeps_overrides_off_the_shared_screen(screen, table):
    rules = screen.panel("Rules")
    rules.get_by_label("Players see the GM's overrides").uncheck()
    screen.press("Save", rules)
    screen.play(screen.panel("Cast").get_by_role("button", name="Give 1 HP to Boss").click)
    expect(screen.panel("Timeline")).to_contain_text("The GM changes Boss")
    expect(screen.feed).not_to_contain_text("The GM changes Boss")


def test_every_tab_is_reached_by_arrow_keys_and_is_accessible(screen, table):
    table.do("attack", spy="linda", enemy="boss", dice={"attack": [2]})
    open_sheet(screen, "Sniper")
    tabs = screen.page.get_by_role("tab")
    tabs.first.focus()
    for tab in tabs.all():
        expect(tab).to_have_attribute("aria-selected", "true")
        expect(screen.page.get_by_role("tabpanel")).not_to_be_empty()
        assert_accessible(screen.page)
        screen.page.keyboard.press("ArrowRight")


def test_the_same_panel_serves_spy_or_die(page, bridge):
    table = bridge.table("spy-or-die", seed=1)
    table.do("add_spy", **new_spy("spy-or-die"))
    table.do("start_mission", difficulty="easy")
    table.do("check", spy="vera", kind="task", skill="stealth", dice={"talent": [1], "skill": [2]})
    table.do("commit")
    screen = Screen(page, table)

    sheet = open_sheet(screen, "Vera")
    for label, value in (("Heat", "3"), ("Conditions", "stunned, bleeding"), ("Finesse", "5")):
        sheet.get_by_label(label, exact=True).fill(value)
    screen.press("Save", sheet)
    vera = table.view()["spies"]["vera"]
    assert (vera["heat"], vera["conditions"], vera["talents"]["finesse"]) == (3, ["stunned", "bleeding"], 5)

    upkeep = screen.panel("Table")
    upkeep.get_by_label("Scene difficulty").select_option("Hard (d10)")
    screen.press("Save", upkeep)
    assert table.view()["scene_difficulty"] == "hard"

    screen.feed.get_by_role("button", name="Change the result").click()
    form = screen.dialog.locator("form").filter(has=page.get_by_role("option", name="Masterstroke")).first
    form.locator("select", has_text="Masterstroke").select_option("Masterstroke")
    screen.press("Apply", form)
    expect(screen.feed).to_contain_text("Masterstroke")


def test_two_quick_clicks_take_two_hp(screen, table):
    less = screen.panel("Cast").locator(".ep-cast-row", has_text="Linda").locator("[data-key=less]")
    less.evaluate("(button) => [button.click(), button.click()]")
    expect(screen.page.locator("earpiece-table")).to_have_attribute("data-seq", "7")
    assert sorted(entry["command"]["set"]["hp"] for entry in table.ask("GET", "/log?limit=2")["entries"]) == [3, 4]


def test_a_result_that_is_changed_and_changed_back_has_one_line(screen, table):
    table.do("start_combat")
    step = str(table.do("attack", spy="linda", enemy="guard", dice={"attack": [6]})["seq"])
    for verdict in ("miss", "hit"):
        table.do("amend", step=step, set={"verdict": verdict})
    speech = screen.feed.locator(f'[data-action="{step}"] .ep-speech p')

    def said():
        return [line for line in table.ask("GET", "/lines")["lines"] if line["action"] == step]

    [standing] = until(lambda: [line for line in said() if "retired" not in line])
    assert standing["cue"] == "last_words"
    expect(speech).to_have_text([standing["text"]])


def test_a_picture_comes_from_the_gallery_or_a_file(screen, table):
    sheet, face = open_sheet(screen, "Boss"), screen.tile("boss").locator("img")
    screen.button("Change the picture", sheet).click()
    screen.play(screen.dialog.get_by_role("button", name="raccoon", exact=True).click)
    expect(face).to_have_attribute("src", re.compile("raccoon"))

    screen.button("Change the picture", sheet).click()
    chooser = screen.dialog.locator("[type=file]")
    chooser.set_input_files({"name": "notes.png", "mimeType": "image/png", "buffer": b"Not a picture"})
    expect(screen.dialog.get_by_role("alert")).to_contain_text("not a picture")
    photo = {"name": "boss.png", "mimeType": "image/png", "buffer": screen.page.screenshot()}
    screen.play(lambda: chooser.set_input_files(photo))
    screen.page.reload()
    expect(face).to_have_attribute("src", re.compile("^data:image/jpeg"))
