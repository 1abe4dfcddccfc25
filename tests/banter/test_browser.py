"""Hearing the table, in Chromium. It has no speech of its own here, so the tests give it one that takes notes."""

import io
import re
import wave

import pytest
from aiohttp import web
from playwright.sync_api import expect

from tests.banter.scene import Scene, until_still
from tests.browser.screen import Screen, assert_accessible
from tests.harness import until
from tests.mock_llm import failure

EARS = """
window.heard = []; window.cancels = 0; window.clips = [];
window.voices = [["Remote", false], ["Zira", true], ["Hazel", true], ["David", true]]
  .map(([name, localService]) => ({ name, localService, lang: "en-GB" }));
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: Object.assign(new EventTarget(), {
  getVoices: () => voices, speak: (utterance) => heard.push(utterance), cancel: () => cancels++,
}) });
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (at) { clips.push(this.playbackRate.value); start.call(this, at); };
"""
LONG = "This line would take a good long while to say, and then it would go on for a good while longer. " * 3

# Another player's seat at the same table, as Foundry would give them.
PLAYER = """async ([token, table]) => {
  const [{ BridgeLink }, { Seat }, { h }] = await Promise.all(
    ["link", "seat", "dom"].map((name) => import(`/foundry-module/common-ui/${name}.mjs`)));
  const seat = new Seat(new BridgeLink(location.origin, token, "ann"), table);
  await new Promise((resolve) => seat.on("hello", resolve));
  document.body.replaceChildren(h("earpiece-voice", { seat }));
}"""


class Listener:
    def __init__(self, page, scene, player=False):
        self.page = page
        page.add_init_script(EARS)
        with page.expect_response(re.compile(r"/api/.*/loudspeaker")):
            if player:
                page.goto(scene.table.bridge.link)
                expect(page.get_by_role("heading").first).to_be_visible()
                page.evaluate(PLAYER, [scene.table.bridge.token, scene.table.id])
            else:
                self.screen = Screen(page, scene.table)
        self.caption = page.locator(".ep-caption")

    def until(self, expression):
        until(lambda: self.page.evaluate(expression), why=lambda: expression)

    def heard(self, count=0, field="text"):
        self.until(f"heard.length >= {count}")
        return self.page.evaluate(f"heard.map((utterance) => utterance.{field})")

    def finish(self):
        self.page.evaluate("heard.at(-1).onend()")

    def emit(self, *message):
        self.page.evaluate("(message) => document.querySelector('earpiece-voice').seat.emit(...message)", list(message))


def say(scene, text, enemy="guard"):
    return scene.ask("POST", "/lines", {"text": text, "enemy": enemy} if enemy else {"text": text})


@pytest.fixture
def scene(talker):
    return Scene(talker)


@pytest.fixture
def gm(page, scene):
    return Listener(page, scene)


@pytest.fixture
def player(page, scene):
    return Listener(page.context.new_page(), scene, player=True)


def test_one_voice_at_a_time_each_its_own_and_captioned_as_text(scene, gm):
    markup = f"<img src=x onerror=alert(1)> [[1d6]] {LONG[:200]}".strip()
    for text, enemy in ((markup, "guard"), ("Second.", None), ("Third.", "guard")):
        say(scene, text, enemy)
    expect(gm.screen.feed).to_contain_text("Third.")
    assert gm.heard(1) == [markup]
    expect(gm.caption).to_have_text(f"Guard {markup}")
    for count in (2, 3):
        gm.finish()
        gm.heard(count)
    guard, narrator, guard_again = gm.heard(3, "voice.name + utterance.pitch")
    assert guard == guard_again != narrator
    assert "Remote" not in guard + narrator


def test_the_queue_moves_on_when_voices_come_late_and_the_end_is_never_reported(scene, gm):
    gm.page.evaluate("window.late = voices; voices = []")
    say(scene, "One.")
    assert gm.heard(1, "voice") == [None]
    gm.page.evaluate("voices = late; speechSynthesis.dispatchEvent(new Event('voiceschanged'))")
    say(scene, "Two.")
    assert gm.heard(2) == ["One.", "Two."]
    assert gm.page.evaluate("heard[1].voice.localService && cancels > 0")


def test_speech_leaves_gaps_and_prefers_highlights(scene, gm):
    fumble, attack = scene.round()
    expect(gm.screen.feed).to_contain_text(scene.line(attack)["text"])
    gm.heard(1)
    gm.finish()
    last_words = scene.line(scene.do("gfy", spy="linda", enemy="guard"))
    assert gm.heard(2) == [scene.line(fumble)["text"], last_words["text"]]


def test_a_line_stops_when_its_action_is_undone(scene, gm):
    scene.fumble("")
    gm.heard(1)
    scene.do("undo")
    gm.until("cancels == 1")
    assert not gm.caption.text_content()  # not `expect`, which would wait for it to fade


def test_a_listener_never_waits_for_a_line_that_was_not_foreseen(scene, gm, mock):
    mock.first_token = 60
    line = scene.line(scene.fumble(""))
    assert (gm.heard(1), line["source"]) == ([line["text"]], "stock")
    assert not scene.table.bridge.ask("GET", "/api/llm")["fault"]  # as there would be, had a deadline been missed


def test_words_that_come_with_the_click_are_echoed_at_once_and_then_get_their_line(scene, gm, mock):
    mock.reply = "Mind the lamp."
    fumble = scene.fumble("I throw the lamp")
    assert gm.heard(1)[0] in ("Ah, the lamp.", "Now, about the lamp.")
    gm.finish()
    assert gm.heard(2)[1:] == [line["text"] for line in scene.lines(fumble)] == ["Mind the lamp."]


def test_the_narrators_radio_can_be_turned_off(scene, gm):
    gm.page.evaluate("""() => { window.effects = []; const { seat } = document.querySelector("earpiece-voice");
        seat.on("line", ({ speech }) => effects.push(speech.voice.effect)); }""")
    say(scene, "Over the air.", None)
    with gm.page.expect_response(lambda response: response.request.method == "PATCH"):
        gm.screen.panel("Banter").get_by_label("like a radio").uncheck()
    say(scene, "In the room.", None)
    gm.until("effects.join() == 'radio,'")


def test_it_goes_quiet_for_someone_who_is_talking(scene, gm):
    say(scene, LONG)
    gm.heard(1)
    gm.emit("talking", True)
    gm.until("cancels == 1")
    say(scene, "Later.")
    expect(gm.caption).to_contain_text("Later.")
    assert len(gm.heard()) == 1
    gm.emit("talking", False)
    assert gm.heard(2)[1] == "Later."


def test_a_player_hears_it_and_can_stop_it_for_everyone(scene, gm, player):
    for text in (LONG, "Never heard."):
        say(scene, text)
    assert gm.heard(1) == player.heard(1)
    player.until("document.querySelector('earpiece-voice').seat.lines.length == 2")
    player.page.get_by_role("button", name="Stop").click()
    gm.until("cancels == 1")
    say(scene, "Afterwards.")
    assert gm.heard(2) == player.heard(2) == [LONG.strip(), "Afterwards."]


def test_mute_volume_and_the_gms_computer_only(scene, gm, player):
    gm.page.get_by_role("slider", name="Volume").fill("0.25")
    scene.ask("PATCH", "/banter", {"audio": "gm"})
    say(scene, "For the room.")
    expect(player.caption).to_contain_text("For the room.")
    assert (gm.heard(1, "volume"), player.heard()) == ([0.25], [])
    gm.page.reload()
    gm.page.get_by_role("button", name="Mute").click()
    say(scene, "Only shown.")
    expect(gm.caption).to_contain_text("Only shown.")
    expect(gm.page.get_by_role("slider", name="Volume")).to_have_value("0.25")
    assert gm.heard() == []


def test_a_gm_with_two_tabs_hears_one_voice(scene, gm):
    second = Listener(gm.page.context.new_page(), scene)
    say(scene, "In the new tab.")
    assert second.heard(1) == ["In the new tab."]
    expect(gm.caption).to_contain_text("new tab")
    with gm.page.expect_response("**/loudspeaker"):
        gm.screen.headline.click()
    say(scene, "In the one that was touched.")
    expect(second.caption).to_contain_text("touched")
    assert (gm.heard(1), len(second.heard())) == (["In the one that was touched."], 1)


@pytest.fixture
def endpoint(talker, mock):
    """Returns the texts that it has been asked to say."""
    asked = []
    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(1600))
    mock.speech = lambda body: asked.append(body["input"]) or web.Response(body=sound.getvalue())
    talker.ask("PATCH", "/api/speech", {"engine": "endpoint", "url": mock.url})
    assert talker.ask("POST", "/api/speech/test")["ok"]
    return asked


def test_a_likely_line_is_voiced_and_in_the_gms_browser_before_the_click(scene, gm, endpoint):
    gm.screen.headline.click()
    gm.page.evaluate("""() => { const { prototype } = AudioContext, decode = prototype.decodeAudioData;
        window.decoded = 0;
        prototype.decodeAudioData = function (sound) {
            return decode.call(this, sound).finally(() => decoded++); }; }""")
    scene.do("pass", spy="linda")
    gm.until("decoded > 0")
    until_still(lambda: (len(endpoint), gm.page.evaluate("decoded")))
    voiced = list(endpoint)
    gm.page.evaluate("() => { AudioContext.prototype.decodeAudioData = () => new Promise(() => {}); }")
    line = scene.line(scene.do("enemy_attack", enemy="guard", spy="linda", card="5H"))
    gm.until("clips.length == 1")
    assert line["text"] in voiced


def test_clips_reach_a_player_and_the_browser_stands_in_when_they_fail(scene, mock, player, endpoint):
    player.caption.click()
    say(scene, "From the server.")
    player.until("clips.length == 1 && clips[0] != 1")
    mock.speech = failure(500, "Oops")
    say(scene, "From the browser.")
    assert player.heard(1) == ["From the browser."]


def test_talking_back_and_one_notice_for_the_gm_alone(scene, gm, player, mock):
    mock.reply = failure(401, "No")
    player.page.get_by_role("button", name="Talk back").click()
    player.page.get_by_label("What do you say?").fill("Nice hat.")
    player.page.keyboard.press("Enter")
    expect(gm.screen.feed).to_contain_text("Nice hat.")
    expect(player.caption).to_contain_text(scene.lines()[-1]["text"])
    expect(gm.page.locator(".ep-voice-note")).to_contain_text("needs a key")
    expect(player.page.locator(".ep-voice-note")).to_be_empty()


def test_the_panel(scene, gm, mock):
    scene.table.bridge.ask("PATCH", "/api/llm", {"url": ""})
    panel = gm.screen.panel("Banter")
    panel.get_by_text("Language model", exact=True).click()
    model = panel.locator("earpiece-banter-model")
    model.get_by_label("Provider").select_option(label="Another server")
    model.get_by_label("Address").fill(mock.url)
    model.get_by_label("Key").fill("sk-typed")
    model.get_by_role("button", name="Save and test").click()
    expect(model).to_contain_text("answered in")
    expect(model.get_by_label("Key")).to_have_value("")
    assert mock.keys[-1] == "Bearer sk-typed"

    panel.get_by_label("Tone").select_option(label="Family")
    panel.get_by_label("off limits").fill("spiders, clowns")
    panel.get_by_label("approve or edit").check()
    chosen = {"tone": "family", "off_limits": ["spiders", "clowns"], "approve": True}
    until(lambda: chosen.items() <= scene.ask("GET", "/banter")["settings"].items())
    scene.fumble()
    held = panel.locator(".ep-held")
    expect(held).to_contain_text("Mock taunt")
    assert "spiders; clowns" in mock.prompts[-1]
    for title in ("Speech", "Personas and your own lines"):
        panel.get_by_text(title, exact=True).click()
    panel.get_by_label("Engine").select_option(label="An OpenAI-compatible server")
    assert_accessible(gm.page)

    held.get_by_label("Narrator").fill("Edited.")
    held.get_by_role("button", name="Approve").click()
    assert gm.heard(1) == ["Edited."]
    panel.get_by_role("button", name="Skip").click()
    panel.get_by_label("Type a line").fill("Typed.")
    gm.page.keyboard.press("Enter")
    assert gm.heard(2) == ["Edited.", "Typed."]


def test_a_pause_in_a_description_starts_its_lines(scene, gm, mock):
    with gm.page.expect_response("**/typing"):
        gm.screen.bar.get_by_label("How?").fill("I swing from the chandelier")
    until(lambda: "chandelier" in str(mock.prompts))
