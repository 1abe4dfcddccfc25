"""Playing on the browser table."""

import re

from playwright.sync_api import expect

from tests.browser.screen import SIDEBAR, Screen, assert_accessible
from tests.harness import Bridge


def add(screen, button, name):
    screen.page.get_by_role("button", name=button).click()
    screen.dialog.get_by_label("Name").fill(name)
    screen.press(button, screen.dialog)
    expect(screen.dialog).to_have_count(0)


def fight_on(screen, gesture):
    """Take the first thing on offer until the fight is over."""
    for _ in range(80):
        screen.play(gesture)
        if screen.table.view()["phase"] is None:
            return
    raise AssertionError("The fight never ended.")


def test_a_whole_fight_from_an_empty_table(page, bridge):
    screen = Screen(page, bridge.table(seed=3))
    expect(page.get_by_text("No spies yet")).to_be_visible()
    assert_accessible(page)
    add(screen, "Add a spy", "Linda")
    for name in ("Guard", "Intern"):
        add(screen, "Add an enemy", name)

    fight_on(screen, screen.bar.locator(".ep-primary").click)

    expect(screen.cards.first).to_contain_text("The spies win!")
    expect(screen.headline).to_have_text("All quiet")
    expect(page.locator('.ep-tile[data-state="defeated"]')).to_have_count(2)
    expect(screen.feed.locator(".ep-speech", has_text="Intern").first).to_be_visible()


def test_a_whole_fight_by_keyboard_in_a_sidebar(page, table):
    page.set_viewport_size(SIDEBAR)
    screen = Screen(page, table)
    expect(screen.button("Attack")).to_be_focused()
    screen.tile("guard").get_by_role("button").press("ArrowRight")
    page.keyboard.press("Enter")
    screen.button("Attack").focus()
    expect(screen.tile("boss")).to_have_attribute("data-role", "target")

    # The focus has to find each next step by itself.
    fight_on(screen, lambda: page.keyboard.press("Enter"))

    page.keyboard.press("Control+z")
    expect(screen.headline).not_to_have_text("All quiet")


def test_a_fight_goes_on_after_the_bridge_is_killed(page, tmp_path):
    with Bridge(tmp_path / "data") as bridge:
        table = bridge.table(seed=1)
        table.do("add_spy", name="Linda")
        table.do("add_enemy", name="Guard")
        table.do("attack", spy="linda", enemy="guard", dice={"attack": [2]})
        screen = Screen(page, table)
        screen.bar.get_by_label("How?").fill("a backflip")

        bridge.stop(kill=True)
        expect(page.get_by_role("alert").filter(has_text="not answering")).to_be_visible()
        bridge.start()
        expect(page.get_by_text("not answering")).to_have_count(0)

        screen.press("Save the fumble")
        expect(screen.cards.first).to_contain_text(re.compile("Linda fumbles.*a backflip"))
        page.reload()
        expect(screen.cards.first.locator(".ep-die")).to_have_count(2)


def test_a_click_aims_and_the_turn_moves_on_by_itself(screen, table):
    screen.tile("keith").click()
    screen.tile("boss").click()
    expect(screen.button("Attack")).to_contain_text("75%")
    expect(screen.bar).to_contain_text("25% Fumbles, then saves it")
    screen.bar.get_by_label("Real dice").check()
    screen.bar.get_by_label("Real d6").fill("6")
    screen.press("Attack")

    expect(screen.cards.first.get_by_role("img", name="d6 showing 6")).to_be_visible()
    expect(screen.tile("boss").get_by_role("img", name="HP 2 of 3")).to_be_visible()
    expect(screen.tile("linda")).to_have_attribute("data-role", "acting")
    expect(screen.tile("boss")).to_have_attribute("data-role", "target")
    expect(screen.bar.get_by_label("Real d6")).to_have_value("")

    screen.press("Pass")
    expect(screen.headline).to_have_text("Enemies' turn")
    expect(screen.tile("guard")).to_have_attribute("data-role", "acting")
    expect(screen.button("Attack")).to_contain_text("67%")  # 36 of 54
    screen.bar.get_by_label("Real card").select_option(label="Queen of hearts")
    screen.press("Attack")
    expect(screen.cards.first.get_by_role("img", name="Queen of hearts")).to_be_visible()
    expect(screen.button("Attack")).to_contain_text("68%")  # 36 of 53
    expect(screen.tile("keith")).to_have_attribute("data-role", "target")
    assert_accessible(screen.page)


def test_after_an_undo_the_same_spy_is_up_with_the_same_target(screen, table):
    screen.tile("boss").click()
    table.do("attack", spy="linda", enemy="boss", dice={"attack": [6]})
    expect(screen.tile("keith")).to_have_attribute("data-role", "acting")
    screen.tile("guard").click()
    screen.press("Undo", screen.page)
    expect(screen.tile("linda")).to_have_attribute("data-role", "acting")
    expect(screen.tile("boss")).to_have_attribute("data-role", "target")


def test_what_is_typed_under_how_follows_a_change_of_spy(screen, table):
    how = screen.bar.get_by_label("How?")
    how.fill("with a spoon")
    screen.tile("keith").click()
    screen.press("Attack")
    expect(screen.cards.first).to_contain_text(re.compile("Keith.*with a spoon"))
    expect(how).to_have_value("")


def test_gfy_asks_first_when_the_target_costs_too_much(screen, table):
    screen.tile("keith").click()
    screen.tile("boss").click()
    screen.button("GFY").click()
    expect(screen.dialog.get_by_role("option")).to_have_text(["Guard"])
    assert not table.view()["enemies"]["guard"]["defeated"]


def test_a_double_click_plays_once(screen, table):
    before = table.view()["seq"]
    screen.play(lambda: screen.button("Attack").dblclick(delay=120))
    assert table.view()["seq"] == before + 1


def test_an_action_is_one_card_that_grows_and_is_struck_out(screen, table):
    table.do("attack", spy="linda", enemy="boss", dice={"attack": [2]})
    card = screen.cards.first
    expect(card.locator(".ep-speech[data-narrator=true]")).to_be_visible()
    first_die = card.locator(".ep-die").element_handle()
    table.do("save_fumble", dice={"save": [5]})
    expect(card.locator(".ep-die")).to_have_count(2)
    assert first_die.evaluate("(die) => die.isConnected")

    screen.press("Undo", screen.page)
    expect(card.locator("s")).to_have_text([re.compile("saves it"), re.compile("down to 2 HP")])
    expect(card).to_have_attribute("data-struck", "false")
    screen.press("Undo", screen.page)
    expect(card).to_have_attribute("data-struck", "true")
    assert_accessible(screen.page)
    table.do("redo")
    expect(card).to_have_attribute("data-struck", "false")


def test_a_refusal_is_shown_and_keeps_what_was_typed(screen, table):
    table.do("start_combat")
    table.do("override", target="table", set={"phase": "enemies"})
    table.do("enemy_attack", enemy="guard", spy="linda", card="2C")
    table.do("dodge", simon="Cher")
    table.do("enemy_attack", enemy="boss", spy="keith", card="3C")
    screen.caught_up()
    expect(screen.bar).to_contain_text("Waiting for Keith")
    screen.bar.get_by_label("Simon").fill("cher")
    screen.page.keyboard.press("Enter")
    expect(screen.bar.get_by_role("alert")).to_contain_text("Linda has already used Cher")
    expect(screen.bar.get_by_label("Simon")).to_have_value("cher")


def test_typing_and_focus_outlast_other_peoples_commands(screen, table):
    page, how = screen.page, screen.bar.get_by_label("How?")
    how.fill("I kick him")
    for _ in "him":
        page.keyboard.press("ArrowLeft")
    table.do("add_enemy", name="Latecomer")
    table.do("gfy", by="kim", spy="keith", enemy="guard")
    screen.caught_up()
    page.keyboard.type("at ")
    expect(how).to_have_value("I kick at him")


def test_only_what_changed_is_drawn_again(screen, table):
    table.do("start_combat")
    screen.caught_up()
    pieces = [(key, piece) for key in ("linda", "keith", "guard", "boss") for piece in ("portrait", "details")]
    drawn = {(key, piece): screen.tile(key).locator(f".ep-{piece}").element_handle() for key, piece in pieces}
    table.do("attack", spy="linda", enemy="boss", dice={"attack": [6]})
    screen.caught_up()
    assert [piece for piece in pieces if not drawn[piece].evaluate("(one) => one.isConnected")] == [("boss", "details")]
    expect(screen.tile("linda")).to_have_attribute("data-state", "spent")


def test_markup_stays_text(page, bridge):
    markup = "<img src=x><b id=bold>&amp;"
    table = bridge.table(name=markup)
    table.do("add_spy", spy='a"]b', name=markup, weapon=markup)
    table.do("add_enemy", enemy="foe", name=markup, hp=2)
    table.do("attack", spy='a"]b', enemy="foe", description=markup, dice={"attack": [1]})
    table.do("override", target="foe", set={"hp": 3}, reason=markup)
    screen = Screen(page, table)
    for place in (page.locator("h1"), screen.tile("foe"), screen.bar, screen.feed.locator("q").first):
        expect(place).to_contain_text(markup)
    for tab in ("Cast", "Timeline"):
        expect(screen.panel(tab)).to_contain_text(markup)
        expect(page.locator("#bold, img[src=x]")).to_have_count(0)


def test_secrets_are_on_the_page_only_while_the_gm_panel_is_open(screen, table):
    table.do("override", target="sniper", set={"hp": 4}, reason="a twist")
    screen.caught_up()
    secrets = ("Sniper", "ticklish", "a twist")
    assert not [secret for secret in secrets if secret in screen.page.content()]

    expect(screen.panel("Timeline")).to_contain_text("a twist")
    screen.panel("Cast").get_by_role("button", name="Boss", exact=True).click()
    expect(screen.page.get_by_label("Weakness")).to_have_value("ticklish")
    screen.page.keyboard.press("Escape")
    expect(screen.page.get_by_role("button", name="GM panel")).to_be_focused()
    assert not [secret for secret in secrets if secret in screen.page.content()]


def test_escape_closes_the_gm_panel_wherever_the_focus_is(screen):
    page = screen.page
    for place in (page.get_by_role("heading", name="GM panel"), page.get_by_role("button", name="Undo").first):
        screen.panel("Cast")
        place.click()
        page.keyboard.press("Escape")
        expect(page.get_by_role("region", name="GM panel")).to_have_count(0)


def test_a_key_pressed_before_the_next_frame_is_not_lost(screen):
    boss = screen.panel("Cast").get_by_role("button", name="Boss", exact=True)
    screen.page.evaluate("() => { window.requestAnimationFrame = () => 0; }")
    boss.press("Enter")
    expect(boss).to_have_attribute("aria-expanded", "true")
    screen.page.keyboard.press("Enter")
    expect(boss).to_have_attribute("aria-expanded", "false")


def test_a_free_action_does_not_hold_up_the_turn(screen, table):
    table.do("house_rules", set={"gfy_takes_turn": False})
    table.do("attack", spy="linda", enemy="boss", dice={"attack": [6]})
    expect(screen.tile("keith")).to_have_attribute("data-role", "acting")
    screen.tile("linda").click()
    expect(screen.bar.locator(".ep-primary")).to_have_text("GFY")


def test_a_half_typed_move_waits_while_someone_else_is_asked(screen, table):
    keyboard = screen.page.keyboard
    screen.bar.get_by_label("How?").fill("I kick")
    table.do("attack", spy="keith", enemy="boss", dice={"attack": [1]})
    screen.caught_up()
    keyboard.press("Space")
    table.do("accept_miss")  # refused if that space pressed "Save the fumble"
    screen.caught_up()
    keyboard.type(" him")
    expect(screen.bar.get_by_label("How?")).to_have_value("I kick him")
