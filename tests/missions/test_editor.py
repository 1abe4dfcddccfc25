"""A GM prepares a mission in Chromium, by forms alone."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from earpiece.missions import files
from tests.browser.screen import Screen, assert_accessible
from tests.harness import Bridge
from tests.missions.samples import HEIST, mission
from tests.missions.test_browser import play_to_the_end
from tests.mock_llm import MockLLM

COMMENTED = HEIST.replace("  - title: The Gate", "  # A warm-up.\n  - title: The Gate")
TWIST = {"title": "The Moat", "read_aloud": "It is custard."}
# Chromium has no speech of its own here.
VOICES = """() => {
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
  Object.defineProperty(window, "speechSynthesis", { value: Object.assign(new EventTarget(), {
    getVoices: () => [{ name: "Karen", lang: "en-US", localService: true }],
    speak: (utterance) => (console.log(`Spoken: ${utterance.text}`), utterance.onend()),
    cancel() {},
  }) });
}"""


@pytest.fixture(scope="module")
def mock():
    with MockLLM() as running:
        yield running


@pytest.fixture(scope="module")
def bridge(mock, tmp_path_factory):
    data = tmp_path_factory.mktemp("editor") / "data"
    with Bridge(data, **mock.environment) as running:
        yield running


class Editor:
    def __init__(self, page):
        self.page = page
        self.dialog = page.get_by_role("dialog", name="Mission editor")
        self.cards = self.dialog.locator(".ep-scene-card")

    def press(self, label):
        self.dialog.get_by_role("button", name=label).click()

    def field(self, label):
        return self.dialog.get_by_label(label, exact=True).and_(self.page.locator("input, textarea, select")).last

    def saved(self):
        expect(self.dialog.locator(".ep-saved")).to_have_text("Saved")


def opened(page, bridge, title):
    """An editor on a new file, and that file."""
    name = bridge.ask("POST", "/api/missions", {"text": COMMENTED.replace("The Biscuit Job", title)})["name"]
    page.goto(bridge.link)
    page.get_by_role("button", name=f"Edit {title}").click()
    return Editor(page), bridge.folder / "missions" / f"{name}.yaml"


def test_a_mission_is_written_by_forms_found_after_a_restart_and_played_second(page, bridge):
    table = bridge.table(seed=7)
    table.ask("PATCH", "/banter", {"chattiness": "off"})
    table.do("open_mission", mission=mission(HEIST))
    table.do("enter_scene")
    table.do("close_mission")

    page.goto(bridge.link)
    page.get_by_role("button", name="New mission").click()
    expect(page.get_by_label("Title (you can")).to_be_focused()
    page.keyboard.type("The Crumb Job\n")
    editor = Editor(page)
    expect(editor.dialog).to_contain_text("The mission has no briefing yet.")
    editor.field("Briefing").fill("Her handle is #nightowl today.\nnotes: bring a brush")
    editor.press("1. Untitled")
    for number, title in enumerate(["Pantry", "Finale", "Stairs"]):
        if number:
            editor.press("Add a scene")
        editor.field("Title").fill(title)
        editor.field("Read aloud").fill(f"Behold the {title}.")
        editor.field("Your notes").fill("SECRET")
        editor.press("Add an enemy")
        page.keyboard.type(f"{title} Mouse")
    editor.press("Add a person")
    page.keyboard.type("Doreen")
    editor.press("Add a topic")
    page.keyboard.type("the cheese")
    editor.field("They say").fill("Gone, dear.")
    editor.press("Add intel")
    page.keyboard.type("The code is: 1234")
    editor.press("Add a clue")  # and left blank
    editor.cards.nth(2).drag_to(editor.cards.nth(1))
    expect(editor.dialog).to_contain_text("Ready to play")
    editor.saved()
    page.keyboard.press("Escape")

    bridge.stop(kill=True)
    bridge.start()
    page.goto("about:blank")
    screen = Screen(page, table)
    page.emulate_media(reduced_motion="reduce")
    screen.play(screen.panel("Mission").get_by_role("button", name="Play The Crumb Job").click)
    page.keyboard.press("Escape")
    script = table.ask("GET", "/mission")["script"]
    assert script["briefing"] == "Her handle is #nightowl today.\nnotes: bring a brush"
    assert script["scenes"][1] == {
        "title": "Stairs",
        "read_aloud": "Behold the Stairs.",
        "notes": "SECRET",
        "enemies": [{"name": "Stairs Mouse"}],
        "people": [{"name": "Doreen", "tells": [{"about": "the cheese", "says": "Gone, dear."}]}],
        "intel": ["The code is: 1234"],
    }
    play_to_the_end(screen).get_by_role("button", name="Campaign").click()
    for title, scene in (("The Biscuit Job", "Scene 1: The Gate"), ("The Crumb Job", "Scene 3: Finale")):
        fold = screen.dialog.locator("details", has=page.locator("summary", has_text=title))
        fold.evaluate("fold => fold.open || fold.firstChild.click()")
        expect(fold.get_by_role("heading", name=scene)).to_be_visible()


def test_no_keystroke_is_lost_to_a_killed_bridge_a_reload_or_a_closed_editor(page, bridge):
    editor, path = opened(page, bridge, "Keystrokes")
    editor.press("1. The Gate")
    bridge.stop(kill=True)
    editor.field("Read aloud").fill("Typed in the dark.")
    expect(editor.dialog.get_by_role("alert")).to_contain_text("kept in this browser")
    with page.expect_download() as rescued:
        editor.press("Export")
    assert files.find(str(rescued.value.path())).mission["scenes"][0]["read_aloud"] == "Typed in the dark."
    page.goto("about:blank")
    bridge.start()
    page.goto(bridge.link)
    expect(editor.field("Read aloud")).to_have_value("Typed in the dark.")
    editor.saved()
    with page.expect_response(lambda reply: "Shut at once" in (reply.request.post_data or "")):
        editor.field("Title").fill("Shut at once")
        page.keyboard.press("Escape")
    assert "  # A warm-up.\n  - title: Shut at once\n    read_aloud: Typed in the dark.\n" in path.read_text()


def test_two_tabs_and_a_text_editor_never_overwrite_each_other_unasked(page, bridge):
    first, path = opened(page, bridge, "Contested")
    second = Editor(page.context.new_page())
    second.page.goto(bridge.link)
    second.page.get_by_role("button", name="Edit Contested").click()
    second.field("Title").fill("Second tab")
    second.saved()
    first.field("Title").evaluate("box => box.dispatchEvent(new Event('input'), box.value = 'First tab')")
    expect(first.dialog.get_by_role("alert")).to_contain_text("changed somewhere else")
    first.press("Keep both")
    first.saved()
    titles = [cover["title"] for cover in bridge.ask("GET", "/api/missions")["missions"]]
    assert (titles.count("First tab"), titles.count("Second tab")) == (1, 1)

    path.write_text(path.read_text().replace("Second tab", "Notepad # another go"))
    second.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(second.field("Title")).to_have_value("Notepad")
    expect(second.dialog).to_contain_text('Line 1: "# another go" is read as a comment.')

    path.unlink()
    second.field("Title").fill("Rescued")
    expect(second.dialog.get_by_role("alert")).to_contain_text("deleted or renamed")
    second.page.close()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Finish saving").click()
    first.press("Keep mine")
    first.saved()
    assert "Rescued" in [cover["title"] for cover in bridge.ask("GET", "/api/missions")["missions"]]


def test_a_hash_that_may_have_cut_a_name_is_shown_on_the_shelf_and_in_its_line(page, bridge):
    editor, _ = opened(page, bridge, "Kyle")
    editor.press("YAML")
    source = editor.field("The mission, as YAML")
    source.fill(source.input_value().replace("Keith", "Keith # on Work Experience"))
    editor.press("Forms")
    expect(editor.dialog).to_contain_text("Ready to play")
    editor.press('Line 8: "# on Work Experience" is read as a comment.')
    expect(source).to_be_focused()
    assert "Keith" in source.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)")
    page.keyboard.press("Escape")
    expect(page.locator(".ep-cover", has_text="Kyle")).to_contain_text("Worth a look Line 8")


def test_a_scene_is_weighed_changed_and_tried(page, bridge, mock):
    mock.reply = json.dumps(TWIST)
    editor, path = opened(page, bridge, "Rehearsed")
    editor.press("2. SECRET Vault")
    expect(editor.cards.nth(1)).to_contain_text("Safe")
    editor.field("How many").fill("12")
    expect(editor.cards.nth(1)).to_contain_text("Deadly")
    editor.field("How many").fill("3")
    editor.press("Make it easier")
    editor.dialog.get_by_role("listitem").filter(has_text="Baker: How many 3 → 2").get_by_role("button").click()
    expect(editor.field("How many")).to_have_value("2")
    editor.press("More")
    assert_accessible(page)

    editor.press("Suggest")
    page.keyboard.press("Enter")
    suggestion = page.get_by_role("dialog", name="Rewrite this scene")
    suggestion.get_by_label("Title").uncheck()
    assert "custard" not in path.read_text()
    suggestion.get_by_role("button", name="Use what is ticked").click()
    expect(editor.field("Read aloud")).to_have_value("It is custard.")
    page.evaluate(VOICES)
    with page.expect_event("console", lambda said: said.text == "Spoken: It is custard."):
        editor.press("Hear: Read aloud")
    editor.press("Undo")

    with page.expect_response("**/mission-lab/tables") as made:
        editor.press("Try this scene")
    expect(page.get_by_role("dialog", name="Scratch table").locator(".ep-tile")).to_have_count(4)
    with page.expect_response(lambda reply: reply.request.method == "DELETE"):
        page.keyboard.press("Escape")
    assert bridge.call("GET", f"/api/tables/{made.value.json()['id']}")[0] == 404
    editor.press("YAML")
    typed = COMMENTED.replace("The Biscuit Job", "Rehearsed").replace(
        "        hp: 2", "        count: 2\n        hp: 2"
    )
    expect(editor.field("The mission, as YAML")).to_have_value(typed)


def test_the_shelf_copies_exports_deletes_and_takes_back(page, bridge):
    page.goto(bridge.link)
    page.get_by_role("button", name="Edit No Flowers, Please").click()
    editor = Editor(page)
    editor.field("Title").fill("Lilies")
    editor.saved()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Duplicate Lilies").click()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Export Lilies (copy)").click()
    assert saved.value.suggested_filename == "lilies-copy.yaml"
    starter = files.starter("own-funeral").mission
    assert files.read(Path(saved.value.path()).read_bytes()).mission == starter | {"title": "Lilies (copy)"}

    copy = page.get_by_role("heading", name="Lilies (copy)")
    page.get_by_role("button", name="Delete Lilies (copy)").click()
    expect(copy).to_be_hidden()
    page.get_by_role("button", name="Undo").click()
    expect(copy).to_be_visible()
    assert bridge.ask("GET", "/api/missions/own-funeral")["mission"] == starter


def test_a_draft_or_a_surprise_is_read_before_anything_is_played(page, bridge, mock):
    mock.reply = json.dumps(mission(HEIST, title="Drafted"))
    screen, editor = Screen(page, bridge.table()), Editor(page)
    panel = screen.panel("Mission")
    panel.get_by_role("button", name="New mission").click()
    page.get_by_label("An idea").fill("a biscuit heist")
    page.keyboard.press("Enter")
    expect(editor.field("Pitch")).to_have_value("a biscuit heist")
    page.keyboard.press("Escape")
    expect(panel.get_by_role("heading", name="Drafted")).to_be_visible()
    panel.get_by_role("button", name="Surprise me").click()
    expect(editor.cards).to_have_count(3)
    expect(editor.dialog).to_contain_text("Ready to play")
    assert screen.table.view()["mission"] is None
