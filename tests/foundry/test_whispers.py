"""Whispers in the Foundry stand-in."""

from playwright.sync_api import expect


def test_the_gm_is_whispered_to_and_the_table_hears_only_what_is_told(fight):
    world, gm = fight()
    world.attack("Linda", "Guard (2)", 1)
    world.table.do("save_fumble", dice={"save": [1]})
    expect(gm.page.locator(".ep-dock earpiece-whisper-dot")).to_be_visible()
    told, untold, _ = (option["text"] for option in world.table.ask("GET", "/whispers")["whispers"][0]["options"])
    gm.page.get_by_role("button", name="A whisper is waiting").click()
    gm.page.get_by_role("button", name="Tell them").first.click()
    chat = gm.sidebar("chat")
    expect(chat.get_by_text(told).first).to_be_attached()
    expect(chat.get_by_text(untold)).to_have_count(0)
