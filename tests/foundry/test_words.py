"""What is typed, said and heard."""

import base64
import io
import wave

import pytest
from aiohttp import web
from playwright.sync_api import expect

from tests.foundry.world import ID
from tests.mock_llm import MockLLM

MARKUP = "/r <img src=x onerror=alert(1)> [[1d6]] @UUID[Actor.a] https://x.test"
SPEECH = """window.spoken = [];
    speechSynthesis.getVoices = () => [];
    speechSynthesis.speak = (utterance) => {
        spoken.push(utterance.text);
        for (const type of ["start", "end"]) setTimeout(() => utterance.dispatchEvent(new Event(type)));
    };"""


def test_markup_stays_text(fight):
    world, gm = fight()
    ann = world.join("ann").caught_up()
    gm.run("await token('Guard (1)').update({ name: it })", MARKUP)
    gm.run("await token('Linda').update({ name: it })", "<i>L</i> [[1d4]]")
    spy, enemy = world.key("<i>L</i> [[1d4]]"), world.key(MARKUP)
    world.table.do("attack", spy=spy, enemy=enemy, description=MARKUP, dice={"attack": [1]})
    world.table.ask("POST", "/lines", {"enemy": enemy, "text": MARKUP})
    expect(ann.cards).to_contain_text(f"<i>L</i> [[1d4]] fumbles against {MARKUP}")
    expect(ann.notices).to_contain_text("<i>L</i>")
    expect(ann.page.locator(".chat-bubble").last).to_contain_text("<img src=x")
    expect(ann.page.locator(".ep-speech p").last).to_have_text(MARKUP)
    gm.run(
        "const body = document.createElement('p'); body.append(it); await connection.seat.keepDebrief(it, body)", MARKUP
    )
    stored = [message["content"] for message in world.server.all("ChatMessage")]
    stored.append(world.server.all("JournalEntry")[-1]["pages"][0]["text"]["content"])
    # As a world without the module would show them.
    ann.run(
        """const { enrich } = await import("/host/basics.mjs");
        document.body.append(...it.flatMap(enrich));""",
        stored,
    )
    for client in (gm, ann):
        expect(client.page.locator(".enriched, img[onerror], i:text-is('L')")).to_have_count(0)


@pytest.mark.parametrize("generation", [13, 14])
def test_a_player_on_plain_http_types_phrases_into_chat(fight, generation):
    world, _ = fight(generation=generation)
    ann = world.join("ann", origin=f"http://foundry.test:{world.server.port}").caught_up()
    assert ann.run("return [isSecureContext, typeof crypto.randomUUID]") == [False, "undefined"]
    talk = ann.dock.get_by_role("button", name="Hold to talk")
    expect(talk).to_have_attribute("aria-disabled", "true")
    assert "https:" in talk.get_attribute("title")
    ann.say("/epic fail")
    expect(ann.notices).to_contain_text("not a valid chat message command")
    ann.target("Guard (2)")
    ann.say("/ep I attack")
    expect(ann.cards).to_contain_text("Guard (2)")
    assert world.commands()[-1]["spy"] == world.key("Linda")
    assert not [message for message in world.server.all("ChatMessage") if "/ep" in message["content"]]


def test_each_person_hears_a_line_once(fight):
    world, gm = fight()
    ann, table = world.join("ann").caught_up(), gm.context.new_page()
    tabs = [gm.page, gm.second_tab().caught_up().page, table]
    with table.expect_response("**/loudspeaker"):
        table.goto(f"{world.bridge.link}&table={world.table.id}")
    for page in (*tabs, ann.page):
        page.evaluate(f"() => {{ {SPEECH} }}")
    said = world.table.ask("POST", "/lines", {"enemy": world.key("Guard (1)"), "text": "Halt."})
    world.until(lambda: ann.page.evaluate("spoken") == table.evaluate("spoken") == ["Halt."])
    assert [page.evaluate("spoken") for page in tabs] == [[], [], ["Halt."]]
    expect(ann.page.locator(".chat-bubble")).to_have_text(said["text"])
    expect(ann.messages).to_have_count(1)


def test_another_line_takes_the_place_of_the_first(fight):
    world, gm = fight()
    world.attack("Linda", "Guard (1)", 1)
    first = world.lines()[-1]
    expect(gm.messages.last).to_contain_text(first["text"])
    second = world.table.ask("POST", f"/lines/{first['id']}/another")
    expect(gm.messages.last).to_contain_text(second["text"])
    expect(gm.messages.filter(has_text=first["text"])).to_have_count(0)


_SLOW_TO_WAKE = """
const awake = Promise.withResolvers();
let state = "suspended";
Object.defineProperty(AudioContext.prototype, "state", { get: () => state });
AudioContext.prototype.resume = () => (setTimeout(() => awake.resolve((state = "running")), 1500), awake.promise);
"""


def test_a_remote_player_hears_the_bridges_own_audio_though_their_speakers_are_slow_to_wake(fight, own_bridge):
    sound = io.BytesIO()
    with wave.open(sound, "wb") as clip:
        clip.setparams((1, 2, 16000, 0, "NONE", ""))
        clip.writeframes(bytes(range(256)) * 50)
    with MockLLM() as mock:
        mock.speech = lambda _: web.Response(body=sound.getvalue(), content_type="audio/wav")
        speech = {"engine": "endpoint", "url": mock.url, "model": "tts"}
        own_bridge.ask("PATCH", "/api/speech", speech)
        world, _ = fight(bridge=own_bridge)
        ann = world.join("ann").caught_up()
        world.until(lambda: not own_bridge.ask("GET", "/api/speech")["opening"])
        ann.run("AudioBufferSourceNode.prototype.start = function () { window.played = this.buffer.duration; }")
        ann.run(_SLOW_TO_WAKE)
        ann.token("Linda").click()  # a browser plays nothing before the first click
        world.table.ask("POST", "/lines", {"enemy": world.key("Guard (1)"), "text": "Halt."})
        world.until(lambda: ann.run("return window.played > 0"))


def test_a_remote_player_pushes_to_talk_with_a_key_of_their_choice(fight, own_bridge):
    clips = []

    def transcribe(route):
        """Chromium's made-up microphone only beeps, so words take the clip's place as it leaves the GM's browser."""
        phrase = route.request.post_data_json
        clips.append((route.request.url, base64.b64decode(phrase.pop("audio"))))
        route.continue_(post_data={**phrase, "text": "I attack"})

    with MockLLM() as mock:
        own_bridge.ask("PATCH", "/api/listening", {"engine": "endpoint", "url": mock.url})
        world, gm = fight(bridge=own_bridge)
        gm.page.route("**/phrases?*", transcribe)
        ann = world.join("ann").caught_up()
        keys = "game.keybindings.actions.get('earpiece.talk').editable"
        assert ann.run(f"return {keys}") == []
        ann.run(f"{keys}.push({{ key: 'KeyV' }})")
        ann.target("Guard (2)")
        ann.page.keyboard.down("v")
        expect(ann.dock).to_contain_text("Listening")
        ann.page.wait_for_timeout(1500)  # long enough for a beep
        ann.page.keyboard.up("v")
        expect(ann.cards).to_contain_text("Guard (2)")
    [(url, clip)] = clips
    assert url.endswith(f"as={ID['ann']}")
    assert b"webm" in clip[:64]
    assert world.commands()[-1]["spy"] == world.key("Linda")
