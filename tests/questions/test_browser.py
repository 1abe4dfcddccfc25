"""The primer and the explanations of terms, by mouse, keyboard and touch, and in Foundry."""

from playwright.sync_api import expect

from tests.browser.screen import LAPTOP, Screen, assert_accessible
from tests.foundry.server import FoundryServer
from tests.foundry.world import World
from tests.sitting import new_spy


def sit(page, table):
    with page.expect_response("**/primer") as loading:
        screen = Screen(page, table)
    loading.value.finished()
    return screen, page.locator(".ep-term")


def middle(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_a_newcomer_reads_the_primer_and_asks_about_terms(page, bridge):
    table = bridge.table("spy-or-die")
    table.do("add_spy", **new_spy("spy-or-die"))
    table.do("start_mission", difficulty="medium")
    screen, note = sit(page, table)

    page.mouse.move(**middle(screen.tile("vera").get_by_text("Heat", exact=True)))
    expect(note).to_contain_text("at Heat 5 a d4 counts 5")
    page.keyboard.press("Escape")
    expect(note).to_be_hidden()

    with page.expect_response("**/primer") as loading:
        table.do("house_rules", set={"floor_past_size": False})
    loading.value.finished()
    screen.tile("vera").get_by_role("button").first.focus()
    page.keyboard.press("?")
    expect(note).to_contain_text("At 0 a spy is dead")
    page.keyboard.press("?")
    expect(note).to_contain_text("a d4 counts 4 at most (house rule)")

    page.locator("[name=phrase]").press_sequentially("how much is a reroll?\n")
    expect(page.locator(".ep-heard")).to_contain_text("A reroll costs 1 Adrenaline")
    expect(note).to_be_hidden()

    page.get_by_role("button", name="Rules").click()
    expect(screen.dialog.get_by_role("term").first).to_have_text("How to play")
    screen.dialog.get_by_text("All the rules").click()
    expect(screen.dialog.get_by_text("pay 1 Adrenaline to Fade")).to_be_visible()
    assert_accessible(page)


def test_a_finger_asks_without_playing(browser, bridge):
    table = bridge.table()
    table.do("add_spy", name="Linda")
    table.do("add_enemy", name="Guard")
    table.do("start_combat")
    with browser.new_context(viewport=LAPTOP, has_touch=True) as context:
        page = context.new_page()
        screen, note = sit(page, table)
        page.touchscreen.tap(**middle(page.locator(".ep-headline").get_by_text("Deck", exact=True)))
        expect(note).to_contain_text("52 cards")

        finger, attack = context.new_cdp_session(page), screen.bar.get_by_text("Attack", exact=True)
        finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [middle(attack)]})
        expect(note).to_contain_text("A 4 or more hits")
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        screen.play(screen.button("Pass").tap)
        assert [entry["command"]["type"] for entry in table.ask("GET", "/log")["entries"]][-2:] == [
            "start_combat",
            "pass",
        ]


def test_a_player_in_foundry_has_the_primer_and_answers(browser, bridge):
    with FoundryServer(14) as server, World(browser, server, bridge, "mega-spies") as world:
        world.join("gm")
        page = world.join("ann").caught_up().page
        page.locator("[name=phrase]").press_sequentially("What does the joker do?\n")
        expect(page.locator(".ep-heard")).to_contain_text("deals 1 damage to itself")
        page.get_by_role("button", name="Rules", exact=True).click()
        expect(page.get_by_role("dialog").get_by_role("term").first).to_have_text("The story")
