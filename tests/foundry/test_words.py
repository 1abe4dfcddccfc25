"""What is typed, said and heard."""

import pytest
from playwright.sync_api import expect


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
    stored.append(world.server.all("JournalEntry")[0]["pages"][0]["text"]["content"])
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
