"""Real models from end to end. `.ci/real-engines` fetches them. Run with -s to read what is said and heard."""

import time
import uuid
from contextlib import closing

import psutil
import pytest
from rapidfuzz import fuzz, utils

from tests.banter.scene import Scene, eventually
from tests.browser.screen import Screen
from tests.harness import Bridge
from tests.listening.scenes import stage_remotely
from tests.real_models import llama_server, needed

pytestmark = pytest.mark.models

# Records whatever reaches the loudspeakers, effects and all.
TAP = """
const connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (target) {
  if (target instanceof AudioDestinationNode)
    window.tap = connect.call(this, new MediaStreamAudioDestinationNode(this.context));
  return connect.call(this, target);
};
window.record = () => (window.recorder = new MediaRecorder(tap.stream)).start();
window.recording = async () => {
  const { data } = await new Promise((resolve) => { recorder.ondataavailable = resolve; recorder.stop(); });
  return new Uint8Array(await data.arrayBuffer()).toBase64();
};
window.spoken = 0;
new MutationObserver((changes) => (spoken += changes.filter((change) => change.oldValue).length))
  .observe(document, { subtree: true, attributeFilter: ["data-speaking"], attributeOldValue: true });
"""
LINE = "Hold still, my friend, this will only take a moment."
ALIKE = 80  # of 100: Whisper may miss a word or two
ROUNDS = 40


@pytest.fixture(scope="module")
def bridge(tmp_path_factory):
    models = {name: needed(name) for name in ("EARPIECE_VOICES", "EARPIECE_WHISPER")}
    with Bridge(tmp_path_factory.mktemp("real") / "data", **models) as running:
        yield running


class Room:
    """A fight on the browser table, with Whisper listening to the loudspeakers."""

    def __init__(self, bridge, page, engine="kokoro"):
        self.page, self.table = page, stage_remotely(bridge, "fight")
        self.table.ask("PATCH", "/banter", {"chattiness": "off"})
        for _ in range(3):  # the first time, this downloads
            bridge.ask("PATCH", "/api/speech", {"engine": engine})
            eventually(lambda: not bridge.ask("GET", "/api/speech")["opening"], 240)
            if not (fault := bridge.ask("GET", "/api/speech")["fault"]):
                break
        assert not fault
        self.table.ask("POST", "/listening/wake")
        eventually(lambda: bridge.ask("GET", "/api/listening")["status"]["state"] == "ready", 120)
        page.add_init_script(TAP)
        with page.expect_response("**/loudspeaker*"):
            Screen(page, self.table).headline.click()

    def overhear(self, **line):
        """What the bridge makes of the sound of a line. A browser gives up on a late clip, which is then ready."""
        reply = self._overhear(line)
        return reply if reply["heard"] else self._overhear(line)

    def _overhear(self, line):
        before = self.page.evaluate("record(), spoken")
        self.table.ask("POST", "/lines", line)
        eventually(lambda: self.page.evaluate("spoken") > before, 60)
        self.page.wait_for_timeout(300)
        return self.table.ask("POST", "/phrases", {"id": uuid.uuid4().hex, "audio": self.page.evaluate("recording()")})


def likeness(said, reply):
    print(f"\nsaid:  {said}\nheard: {reply['heard']}")
    return fuzz.ratio(said, reply["heard"], processor=utils.default_process)


def lines_by_a_model(folder):
    """One long fight. What is written ahead keeps, so the model is heard in the end, however slow the machine is."""
    with llama_server(threads=1) as environment, Bridge(folder, **environment) as writer:
        eventually(lambda: writer.ask("POST", "/api/llm/test")["ok"], 60)
        scene = Scene(writer, chattiness="chatty")
        for _ in range(ROUNDS):
            time.sleep(4)
            lines = [scene.line(result) for result in scene.round()]
            print("\n", [line["source"] for line in lines])
            yield from (line["text"] for line in lines if line["source"] == "llm")


def test_a_model_writes_a_line_chromium_speaks_it_and_whisper_reads_it_back(bridge, page, tmp_path):
    room = Room(bridge, page)
    with closing(lines_by_a_model(tmp_path / "data")) as lines:  # so small a model sometimes babbles
        assert any(likeness(line, room.overhear(text=line, enemy="x")) >= ALIKE for line in lines)


@pytest.mark.parametrize("engine", ["kokoro", "piper"])
def test_a_command_spoken_by_the_narrator_acts_even_after_the_workers_die(bridge, page, engine):
    room = Room(bridge, page, engine)
    for worker in psutil.Process(bridge.process.pid).children():
        worker.kill()
    eventually(lambda: not psutil.Process(bridge.process.pid).children())
    assert bridge.ask("POST", "/api/speech/test")["ok"]
    tries = (room.overhear(text="Linda attacks the tall guard.") for _ in range(3))  # no two clips are quite the same
    acted = next((reply["command"] for reply in tries if reply["outcome"] == "acted"), None)
    assert acted == {"type": "attack", "spy": "a", "enemy": "x"}


def test_robots_and_giants_can_be_understood(bridge, page):
    room = Room(bridge, page)
    for name in ("Robot", "Giant"):
        room.table.do("add_enemy", enemy=name.lower(), name=name)
        assert likeness(LINE, room.overhear(text=LINE, enemy=name.lower())) >= ALIKE
