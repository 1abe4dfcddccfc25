"""The command box in Chromium, with a recording for its microphone."""

import re
from base64 import b64decode

import pytest
from playwright.sync_api import expect

from tests.browser.screen import Screen, assert_accessible
from tests.harness import Bridge, launch_browser
from tests.listening.scenes import Cast, stage_remotely
from tests.listening.servers import RECORDING, Hub
from tests.real_models import needs_voice_extra

FAKE_MICROPHONE = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
RECORDING_MS = 2800


@pytest.fixture(scope="module")
def browser(playwright):
    with launch_browser(playwright, *FAKE_MICROPHONE, f"--use-file-for-fake-audio-capture={RECORDING}") as chromium:
        yield chromium


class Box:
    def __init__(self, page, table):
        self.page, self.screen = page, Screen(page, table)
        self.element = page.locator("earpiece-command-box")
        self.field = self.element.get_by_role("textbox")
        self.talk = self.element.get_by_role("button", name="Hold to talk")
        self.result = self.element.get_by_role("status")

    def type(self, text):
        self.field.fill(text)
        self.field.press("Enter")

    def hold(self, key="v", milliseconds=RECORDING_MS):
        self.page.keyboard.down(key)
        expect(self.result).to_contain_text("Listening.")
        self.page.wait_for_timeout(milliseconds)
        self.page.keyboard.up(key)


def assert_linda_attacked(box):
    expect(box.result).to_contain_text("Linda: Attack, Tall Guard", timeout=60_000)
    expect(box.result.locator("q")).to_contain_text("attacks the tall guard", ignore_case=True)
    expect(box.screen.cards.first).to_contain_text("Tall Guard")
    assert box.screen.table.ask("GET", "/log")["entries"][-1]["command"] == {"type": "attack", "spy": "a", "enemy": "x"}


def test_hold_speak_and_let_go(page, listener, transcriber):
    box = Box(page, stage_remotely(listener, "fight"))
    box.element.evaluate("(box) => { window.talking = []; box.seat.on('talking', (is) => talking.push(is)) }")
    with page.expect_request("**/phrases/beginnings") as early:
        box.hold()
    assert_linda_attacked(box)
    [sent] = transcriber.requests  # a server is not sent the beginning
    assert sent["file"].startswith(b64decode(early.value.post_data_json["audio"]))
    assert (sent["name"], b"A_OPUS" in sent["file"]) == ("clip.webm", True)
    assert page.evaluate("talking") == [True, False]


@pytest.mark.models
def test_hold_speak_and_let_go_with_whisper(page, tmp_path, whisper):
    with Bridge(tmp_path / "data", EARPIECE_WHISPER=whisper) as bridge:
        box = Box(page, stage_remotely(bridge, "fight"))
        box.hold()
        assert_linda_attacked(box)


def test_the_button_is_held_by_pointer_or_keyboard_and_escape_gives_up(page, listener, transcriber):
    box = Box(page, stage_remotely(listener, "fight"))
    box.talk.hover()
    page.mouse.down()
    expect(box.result).to_contain_text("Listening.")
    expect(box.talk).to_have_attribute("aria-pressed", "true")
    page.wait_for_timeout(RECORDING_MS)
    page.keyboard.press("Escape")
    page.mouse.up()
    expect(box.result).to_be_empty()

    transcriber.text = "Don't attack yet."
    box.talk.focus()
    box.hold("Space")
    expect(box.result).to_contain_text("table talk", timeout=60_000)
    assert len(transcriber.requests) == 1


def test_a_typed_phrase_acts_or_offers_buttons_and_stays_text(page, bridge):
    box = Box(page, stage_remotely(bridge, "fight", Cast(enemies=("Colonel", "Tall Guard", "Short Guard"))))
    box.field.press_sequentially("Keith passes <b>v</b>")
    expect(box.talk).to_have_attribute("aria-pressed", "false")
    box.field.press("Enter")
    expect(box.result.locator("q")).to_have_text("Keith passes <b>v</b>")

    box.type("Linda attacks the guard")
    expect(box.result.locator(".ep-reading")).to_have_count(2)
    assert_accessible(page)
    box.screen.press("Linda: Attack, Short Guard", box.result)
    expect(box.screen.cards.first).to_contain_text("Short Guard")
    expect(box.result.locator(".ep-reading")).to_have_count(0)

    box.type("undo that")
    expect(box.result).to_contain_text("Undo")
    assert not box.screen.table.view()["spies"]["a"]["acted"]


@pytest.mark.parametrize("yes", ["", "go on"])
def test_a_described_task_shows_its_odds_and_waits_for_a_yes(page, bridge, yes):
    box = Box(page, stage_remotely(bridge, "mission"))
    box.type("I crack the safe")
    expect(box.result.locator(".ep-reading").first).to_have_text(re.compile(r"Linda: Try a task, Infiltration\d+%"))
    assert box.screen.table.view()["pending"] is None
    box.type(yes)
    expect(box.screen.cards.first).to_contain_text("I crack the safe")


def test_an_answer_stays_until_it_is_dismissed(page, bridge):
    table = stage_remotely(bridge, "threat")
    box = Box(page, table)
    box.type("What does the joker do?")
    expect(box.result.locator(".ep-answer")).to_contain_text("joker", ignore_case=True)
    table.do("take_hit")
    box.screen.caught_up()
    assert_accessible(page)
    box.result.get_by_role("button", name="Close").click()
    expect(box.result).to_be_empty()


def test_dictated_words_wait_for_a_click_and_lapse_with_their_question(page, bridge):
    table = stage_remotely(bridge, "threat")
    box = Box(page, table)
    box.type("Dolly Parton")
    expect(box.result.locator(".ep-reading")).to_contain_text("Simon says I dodge!, “Dolly Parton”")
    table.do("take_hit")
    expect(box.result).to_contain_text("moved on")
    expect(box.result.locator(".ep-reading")).to_have_count(0)


def test_i_means_whoever_was_up_when_the_phrase_began(page, bridge):
    table = stage_remotely(bridge, "fight")
    box = Box(page, table)
    box.field.fill("I attack")
    seq = table.do("pass", spy="a")["seq"]
    box.screen.caught_up()
    box.field.press("Enter")
    expect(box.result.locator(".ep-reading").first).to_be_visible()
    assert table.view()["seq"] == seq


def test_the_examples_work(page, bridge):
    box = Box(page, stage_remotely(bridge, "mission"))
    box.element.get_by_role("button", name="What can I say?").click()
    box.result.get_by_role("button", name="Linda rolls finesse and stealth").click()
    page.keyboard.press("Enter")
    expect(box.result).to_contain_text("Linda: Try a task")
    assert box.screen.table.view()["pending"]["skill"] == "stealth"


@pytest.mark.parametrize(
    ("script", "why"),
    [
        ("Object.defineProperty(window, 'isSecureContext', { value: false })", "plain http://"),
        (
            "navigator.mediaDevices.getUserMedia = async () => { throw new DOMException('', 'NotAllowedError') }",
            "blocked",
        ),
    ],
)
def test_without_a_microphone_the_button_says_why_and_typing_works(page, listener, script, why):
    page.add_init_script(script)
    box = Box(page, stage_remotely(listener, "fight"))
    box.talk.click(force=True, delay=100)
    expect(box.result).to_contain_text(why)
    box.type("Keith passes")
    expect(box.result).to_contain_text("Keith: Pass")


@needs_voice_extra
def test_the_gm_chooses_in_the_panel_and_sees_a_download_progress(page, tmp_path, transcriber):
    files = {"model.bin": bytes(3_000_000), "tokenizer.json": b"{}"}
    with Hub(files) as hub, Bridge(tmp_path / "data", HF_ENDPOINT=hub.origin, HF_HOME=str(tmp_path / "hf")) as bridge:
        box = Box(page, stage_remotely(bridge, "fight"))
        box.element.evaluate("(box) => { window.news = []; box.seat.on('listening', (m) => news.push(m.listening)) }")
        panel = box.screen.panel("Listening")
        panel.get_by_label("Whisper model").fill("tiny")
        panel.get_by_role("button", name="Save and load").click()
        expect(panel).to_contain_text("tiny cannot be loaded", timeout=60_000)
        assert "Downloading the speech model: 3 of 3 MB." in [status["message"] for status in page.evaluate("news")]

        panel.get_by_label("Speech is transcribed").select_option(label="By an OpenAI-compatible server")
        panel.get_by_label("Address").fill(transcriber.choice["url"])
        panel.get_by_label("Key").fill("sk-typed")
        panel.get_by_role("button", name="Save and test").click()
        expect(panel).to_contain_text("/v1 transcribes.", timeout=60_000)
        assert transcriber.requests[0]["key"] == "Bearer sk-typed"
        assert_accessible(page)
