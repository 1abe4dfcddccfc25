"""Choosing a model, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser.screen import Screen, assert_accessible
from tests.harness import Bridge
from tests.mock_llm import MockLLM, failure


@pytest.fixture
def bridge(tmp_path, mock):
    with Bridge(tmp_path / "data", EARPIECE_LOCAL_SERVERS=f"Ollama={mock.url}") as running:
        yield running


def opened(page, bridge):
    panel = Screen(page, bridge.table()).panel("Banter")
    panel.get_by_text("Language model", exact=True).click()
    return panel.locator("earpiece-banter-model")


def test_a_cold_server_on_this_computer_is_one_click_away(page, bridge, mock):
    mock.loaded.clear()
    panel = opened(page, bridge)
    expect(panel).to_contain_text("Ollama is running on this computer, with mock.")
    assert not mock.requests
    panel.get_by_role("button", name="Use Ollama").click()
    expect(panel).to_contain_text("warming up", timeout=30_000)
    mock.loaded.set()
    expect(panel).to_contain_text(f"mock at {mock.url} answered")
    expect(panel).to_contain_text("This evening: requests 1,")
    expect(panel.get_by_label("Address")).to_have_value(mock.url)
    expect(panel.get_by_role("button", name="Use Ollama")).to_be_hidden()


def test_a_retired_model_is_replaced_in_one_click_and_no_key_goes_in_silence(page, bridge, mock):
    with MockLLM() as hosted:
        hosted.reply = lambda body: "Hi." if body["model"] == "mock" else failure(404, "Model old not found")(body)
        bridge.ask("PATCH", "/api/llm", {"url": hosted.url, "model": "old", "key": "sk-secret"})
        assert not bridge.ask("POST", "/api/llm/test")["ok"]
        panel = opened(page, bridge)
        expect(panel).to_contain_text('no model called "old"')
        assert_accessible(page)
        panel.get_by_role("button", name="Switch to a current model").click()
        expect(panel).to_contain_text(f"mock at {hosted.url} answered")
        assert hosted.keys[-1] == "Bearer sk-secret"

        expect(panel.get_by_label("Key")).to_have_attribute("placeholder", "Saved")
        panel.get_by_label("Address").fill(mock.url)
        expect(panel).to_contain_text("Saving this address forgets it.")
        panel.get_by_role("button", name="Save and test").click()
        expect(panel).to_contain_text("has been forgotten.")
        expect(panel).to_contain_text(f"mock at {mock.url} answered")
        assert mock.keys == ["Bearer none"]
