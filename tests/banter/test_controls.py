"""The GM is in charge."""

import pytest

from tests.banter.scene import Scene, eventually
from tests.harness import Bridge, Refused


def held(scene):
    return eventually(lambda: scene.ask("GET", "/banter")["held"])


def test_off_says_nothing_and_quiet_keeps_to_highlights(talker, mock):
    scene = Scene(talker, chattiness="off")
    scene.round()
    assert not mock.requests
    scene.ask("PATCH", "/banter", {"chattiness": "quiet"})
    scene.round()
    scene.line(scene.do("gfy", spy="linda", enemy="guard"))
    assert [line["cue"] for line in scene.lines()] == ["gfy"]


def test_a_held_line_is_said_only_once_approved_and_may_be_edited(bridge):
    scene = Scene(bridge, approve=True)
    result = scene.fumble()
    (first,) = held(scene)
    second = scene.ask("POST", f"/lines/{first['id']}/another")
    assert (held(scene), scene.lines()) == ([second], [])
    assert second["text"] != first["text"]
    scene.ask("POST", f"/lines/{second['id']}/approve", {"text": "My  own words."})
    assert [(line["text"], line["source"]) for line in scene.lines(result)] == [("My own words.", "gm")]
    with pytest.raises(Refused, match="already been said"):
        scene.ask("POST", f"/lines/{second['id']}/approve", {})


def test_a_held_line_is_kept_from_players_and_goes_when_skipped_or_undone(bridge):
    scene = Scene(bridge, approve=True)
    assert scene.retort(by="ann") is None
    scene.ask("POST", f"/lines/{held(scene)[0]['id']}/skip")
    scene.fumble()
    assert [line["cue"] for line in held(scene)] == ["fumble"]
    scene.do("undo")
    assert (scene.ask("GET", "/banter")["held"], scene.lines()) == ([], [])


def test_another_one_takes_the_place_of_a_line(bridge):
    scene = Scene(bridge)
    first = scene.line(scene.fumble())
    second = scene.ask("POST", f"/lines/{first['id']}/another")
    assert scene.lines() == [second]
    assert (second["replaces"], second["seq"]) == (first["id"], first["seq"])


def test_the_gm_types_for_an_enemy_and_has_the_narrator_read(bridge):
    scene = Scene(bridge)
    typed = scene.ask("POST", "/lines", {"enemy": "guard", "text": "<b>/roll</b> [[1d6]]"})
    assert (typed["speaker"], typed["text"], typed["source"]) == ("Guard", "<b>/roll</b> [[1d6]]", "gm")
    briefing = " ".join(f"This is sentence {number} of the briefing." for number in range(100))
    read = scene.ask("POST", "/read-aloud", {"text": briefing})["lines"]
    assert " ".join(line["text"] for line in read) == briefing
    assert all(len(line["text"]) <= 300 and line["enemy"] is None for line in read)


def test_a_player_talks_back_and_is_answered(talker, mock):
    scene = Scene(talker)
    line = scene.retort("Is that your real hair?", by="ann")
    assert (line["speaker"], line["source"]) == ("Guard", "llm")
    assert line["answers"] == {"speaker": "Linda", "text": "Is that your real hair?"}
    assert 'Linda says: "Is that your real hair?"' in mock.prompts[-1]


@pytest.mark.parametrize(
    ("method", "path", "body", "by", "status"),
    [
        ("POST", "/retort", {"enemy": "guard", "text": "Hi.", "spy": "linda"}, "bob", 403),
        ("POST", "/retort", {"enemy": "nobody", "text": "Hi."}, "ann", 409),
        ("POST", "/retort", {"enemy": "guard", "text": "You fucking spoon."}, "ann", 409),
        ("POST", "/retort", {"enemy": "guard", "text": " "}, "ann", 400),
        ("POST", "/retort", {"enemy": "guard", "text": "a" * 301}, "ann", 400),
        ("POST", "/lines", {"text": "Hi."}, "ann", 403),
        ("POST", "/lines/none/skip", None, None, 404),
        ("POST", "/read-aloud", {"text": "a" * 4001}, None, 400),
        ("GET", "/banter", None, "ann", 403),
        ("PATCH", "/banter", {"tone": "savage"}, "ann", 403),
        ("PATCH", "/banter", {"tone": "nasty"}, None, 400),
    ],
)
def test_refusals(bridge, method, path, body, by, status):
    scene = Scene(bridge)
    with pytest.raises(Refused) as caught:
        scene.ask(method, path, body, by)
    assert (caught.value.status, scene.lines()) == (status, [])


def test_a_player_cannot_run_up_the_gms_bill(bridge):
    scene = Scene(bridge)
    statuses = [
        bridge.call("POST", f"{scene.table.path}/retort?as=ann", {"enemy": "guard", "text": "Hi."})[0] for _ in range(5)
    ]
    assert statuses[0] == 200
    assert 429 in statuses


def test_keys_stay_in_the_bridge(talker, mock):
    scene = Scene(talker)
    replies = [
        talker.ask("PATCH", "/api/llm", {"key": "sk-secret"}),
        talker.ask("PATCH", "/api/speech", {"url": mock.url, "key": "sk-secret"}),
        talker.ask("POST", "/api/llm/test"),
        talker.ask("GET", "/api/checkup"),
        scene.retort(),
        scene.ask("GET", "/banter"),
    ]
    assert mock.keys[-1] == "Bearer sk-secret"
    assert "sk-secret" not in f"{replies} {talker.log.read_text()}"
    assert [talker.call("GET", f"{path}?as=ann")[0] for path in ("/api/llm", "/api/speech")] == [403, 403]


def test_at_the_cap_stock_lines_take_over(talker):
    scene = Scene(talker)
    talker.ask("PATCH", "/api/llm/tokens", {"cap": 10, "reset": True})
    try:
        assert [scene.retort()["source"] for _ in range(2)] == ["llm", "stock"]
        assert talker.ask("GET", "/api/llm")["fault"]["kind"] == "cap"
    finally:
        talker.ask("PATCH", "/api/llm/tokens", {"cap": None})
    assert scene.retort()["source"] == "llm"


def test_a_skipped_line_is_retired_and_a_held_one_outlasts_a_restart(tmp_path):
    with Bridge(tmp_path / "data") as bridge:
        scene = Scene(bridge)
        scene.ask("POST", f"/lines/{scene.retort()['id']}/skip")
        scene.ask("PATCH", "/banter", {"approve": True})
        scene.fumble()
        before = held(scene)
        bridge.stop()
        bridge.start()
        assert held(scene) == before
        other = scene.ask("POST", f"/lines/{before[0]['id']}/another")
        scene.ask("POST", f"/lines/{other['id']}/approve", {})
        assert [(line["cue"], "retired" in line) for line in scene.lines()] == [("retort", True), ("fumble", False)]
