"""Getting to a table, and what the page says when that fails."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.screen import Screen, assert_accessible


def heading(page, text):
    return page.get_by_role("heading", name=text)


@pytest.mark.parametrize("title", ["Super Soldier Mega Spies", "Spy or Die"])
def test_the_token_leaves_the_address_and_a_reload_returns_to_the_table(page, bridge, title):
    page.goto(bridge.link)
    page.get_by_role("button", name=f"New table {title}").click()
    expect(page.locator("earpiece-table h1")).to_have_text(title)
    assert "token" not in page.url
    page.reload()
    expect(page.locator("earpiece-table h1")).to_have_text(title)
    page.get_by_role("link", name="Tables").click()
    expect(heading(page, "Your tables")).to_be_visible()


def test_tables_are_listed_renamed_and_deleted(page, own_bridge):
    own_bridge.table(name="Tuesday")
    page.goto(own_bridge.link)
    page.get_by_role("button", name="Rename Tuesday").click()
    page.get_by_label("Name", exact=True).fill("Thursday")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link")).to_have_text(["Continue: Thursday", "Thursday"])
    assert_accessible(page)

    for answer, left in (("Cancel", 1), ("Delete", 0)):
        page.get_by_role("button", name="Delete Thursday").click()
        page.get_by_role("dialog").get_by_role("button", name=answer).click()
        expect(page.get_by_role("button", name="Delete Thursday")).to_have_count(left)
        assert len(own_bridge.ask("GET", "/api/tables")["tables"]) == left
    expect(page.get_by_text("None yet")).to_be_visible()
    expect(page.get_by_role("link")).to_have_count(0)


def test_the_pairing_code_is_shown_only_when_asked_for(page, bridge):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(bridge.link)
    ask = page.get_by_role("button", name="Pairing code for Foundry")
    expect(ask).to_be_visible()
    assert bridge.token not in page.content()
    ask.click()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == bridge.link
    page.evaluate("delete Navigator.prototype.clipboard")  # as on plain HTTP
    page.get_by_role("dialog").get_by_role("button", name="Copy").click()
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("would not copy it")


def test_a_missing_or_wrong_token_is_explained_and_can_be_mended(page, bridge):
    page.goto(bridge.url)
    expect(heading(page, "needs the bridge's link")).to_be_visible()
    assert_accessible(page)
    page.goto(f"{bridge.url}/#token=stale")
    expect(heading(page, "token is wrong")).to_be_visible()
    for link, fault in (("hello", "not the whole link"), (f"{bridge.url}/#token=older", "missing or wrong")):
        page.get_by_label("link").fill(link)
        page.keyboard.press("Enter")
        expect(page.get_by_text(fault)).to_be_visible()
    page.get_by_label("link").fill(bridge.link)
    page.keyboard.press("Enter")
    expect(heading(page, "Your tables")).to_be_visible()


def test_a_table_that_is_deleted_in_mid_game_says_so(screen, table):
    table.ask("DELETE")
    expect(heading(screen.page, "no such table")).to_be_visible()
    screen.page.get_by_role("link", name="Back to all tables").click()
    expect(heading(screen.page, "Your tables")).to_be_visible()


def test_the_lobby_waits_for_a_bridge_that_is_down(page, own_bridge):
    Screen(page, own_bridge.table())
    own_bridge.stop()
    page.get_by_role("link", name="Tables").click()
    expect(heading(page, "not answering")).to_be_visible()
    own_bridge.start()
    expect(heading(page, "Your tables")).to_be_visible()


def test_another_day_offers_a_new_game_session(page, table):
    screen = Screen(page, table)
    offer = page.get_by_role("status").filter(has_text="another day")
    expect(offer).to_have_count(0)

    page.clock.set_fixed_time(time.time() + 7 * 24 * 3600)
    page.reload()
    screen.button("New game session", offer).click()
    screen.dialog.get_by_label("Simon is").fill("any cheese")
    screen.press("New game session", screen.dialog)
    expect(page.locator(".ep-headline")).to_contain_text(re.compile("Simon is any cheese"))
    expect(offer).to_have_count(0)
    assert table.view()["session"] == 2


def test_one_click_starts_a_ready_fight_with_enemies_that_talk(page, bridge):
    page.goto(bridge.link)
    page.get_by_role("button", name=re.compile("Straight to a fight.*The Last Puddle")).click()
    expect(page.locator(".ep-headline h2")).to_have_text("Spies' turn")
    expect(page.locator("earpiece-action-bar .ep-primary:focus")).to_contain_text("Attack")
    expect(page.locator("earpiece-feed .ep-speech").first).to_be_visible()
    assert_accessible(page)
