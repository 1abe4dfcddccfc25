"""Voices in the browser. Chromium has no speech of its own here, so it is given lists."""

import pytest
from playwright.sync_api import expect

from earpiece.voice.speaking.kokoro import NAMES, Kokoro
from tests.browser.screen import Screen
from tests.harness import Bridge
from tests.listening.servers import Hub
from tests.real_models import needs_voice_extra

SPEAK = """async ([names, voices]) => {
  const spoken = [];
  window.SpeechSynthesisUtterance = class {};
  Object.defineProperty(window, "speechSynthesis", { value: Object.assign(new EventTarget(), {
    getVoices: () => names.map((name) => ({ name, lang: "en-US", localService: true })),
    speak: (utterance) => names.length && spoken.push([utterance.voice.name, utterance.pitch]) && utterance.onend(),
    cancel() {},
  }) });
  const { speakInBrowser } = await import("/foundry-module/common-ui/banter/browser-speech.mjs");
  for (const [kind, number] of voices) {
    const trouble = await speakInBrowser("Halt.", { kind, number, pitch: 1, rate: 1 }, 1, new AbortController().signal);
    if (trouble) return trouble;
  }
  return spoken;
}"""

# How strongly each frequency comes out when a tone goes in, as a share of the tone.
RESPONSE = """async ([effect, tone, frequencies]) => {
  const { connectThrough } = await import("/foundry-module/common-ui/banter/effects.mjs");
  const rate = 24000, context = new OfflineAudioContext(1, 2 * rate, rate);
  const source = new OscillatorNode(context, { frequency: tone });
  connectThrough(effect, source.connect(new GainNode(context, { gain: 0.2 })), context.destination);
  source.start();
  const sound = (await context.startRendering()).getChannelData(0).slice(rate);
  const along = (wave, hertz) =>
    sound.reduce((sum, level, at) => sum + level * wave(2 * Math.PI * hertz * at / rate), 0);
  return frequencies.map((hertz) => Math.hypot(along(Math.sin, hertz), along(Math.cos, hertz)) / (0.1 * rate));
}"""

MAC = ["Albert", "Bad News", "Daniel", "Eddy (English (US))", "Flo (English (UK))", "Fred", "Grandma (English (US))"]
MAC += ["Karen", "Moira", "Rishi", "Samantha", "Superstar", "Trinoids", "Murmure", "Zarvox"]
WINDOWS = [f"Microsoft {name} - English (United States)" for name in ("David", "Mark", "Zira")]


@pytest.fixture
def tab(page, bridge):
    page.goto(f"{bridge.url}/api/health")
    return page


@pytest.mark.parametrize(
    ("installed", "kind", "expected"),
    [
        (MAC, "male", ["Daniel", "Rishi"]),
        (MAC, "female", ["Moira", "Samantha"]),
        (MAC, "narrator", ["Karen"]),
        (WINDOWS, "male", WINDOWS[:2]),
        (WINDOWS, "female", WINDOWS[2:]),
    ],
)
def test_a_persona_gets_a_serious_voice_of_its_gender(tab, installed, kind, expected):
    spoken = tab.evaluate(SPEAK, [installed, [[kind, number] for number in range(12)]])
    assert {tuple(each) for each in spoken} == {(name, 1) for name in expected}


def test_pitch_stands_in_where_only_the_other_gender_is_installed(tab):
    [(_, man), (_, woman)] = tab.evaluate(SPEAK, [WINDOWS[2:], [["male", 0], ["female", 0]]])
    assert man < woman == 1


def test_a_browser_with_no_voices_that_reports_nothing_is_found_out(tab):
    assert tab.evaluate(SPEAK, [[], [["male", 0]]]) == "voiceless"


def test_each_effect_changes_the_sound_in_its_own_way(tab):
    def through(effect, tone, *others):
        return tab.evaluate(RESPONSE, [effect, tone, [tone, *others]])

    assert through("", 1000, 1055) == pytest.approx([1, 0], abs=0.01)
    assert through("robot", 1000, 1055)[1] > 0.1
    assert through("radio", 100)[0] < 0.3 < 0.9 < through("radio", 1000)[0]
    assert through("giant", 100)[0] > 1.4 * through("giant", 2000)[0]


@needs_voice_extra
def test_the_gm_chooses_kokoro_sees_it_download_and_can_go_on_after_a_cut(page, tmp_path):
    files = dict.fromkeys(["tokenizer.json", *(f"{name}.bin" for name in NAMES)], b"{}")
    with (
        Hub(files | {"model_quantized.onnx": bytes(200_000)}) as hub,
        Bridge(tmp_path / "data", HF_ENDPOINT=hub.origin, HF_HOME=str(tmp_path / "hf")) as bridge,
    ):
        hub.cut_at = 100_000
        hub.flowing.clear()
        panel = Screen(page, bridge.table()).panel("Banter")
        panel.get_by_text("Speech", exact=True).click()
        panel.get_by_label("Engine").select_option(label=Kokoro.title)
        expect(panel.get_by_role("progressbar")).to_have_attribute("value", "0.5", timeout=60_000)
        hub.flowing.set()
        expect(panel).to_contain_text("did not finish", timeout=60_000)
        hub.cut_at = None
        panel.get_by_role("button", name="Test", exact=True).click()
        expect(panel).to_contain_text("model_quantized.onnx cannot be loaded", timeout=60_000)
