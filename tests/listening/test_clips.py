"""Recordings, through a real bridge and its listening process."""

import copy
import http.client
import io
import json
import time
import uuid
import wave
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import psutil
import pytest

from earpiece.voice.listening.clips import CannotListen, Clip
from earpiece.voice.listening.listening import Listening
from tests.harness import Bridge, Refused
from tests.listening.scenes import stage_remotely
from tests.listening.servers import RECORDING, Hub
from tests.real_models import needs_voice_extra

SPEECH = RECORDING.read_bytes()


def speak(table, sound=SPEECH, by="a", **fields):
    audio = sound if isinstance(sound, str) else b64encode(sound).decode()
    return table.ask("POST", "/phrases", {"id": uuid.uuid4().hex, "audio": audio, **fields}, by)


def wav(frames):
    """Eight bits at 8 kHz, so that a long one stays under the limit on size."""
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(frames)
    return file.getvalue()


def settled(bridge):
    """The status, once it is neither loading nor downloading."""
    while (status := bridge.ask("GET", "/api/listening")["status"])["state"] in ("loading", "downloading"):
        time.sleep(0.05)
    return status


def other_client(bridge):
    other = copy.copy(bridge)
    other.connection = http.client.HTTPConnection("127.0.0.1", bridge.port, timeout=60)
    return other


def workers(bridge):
    children = psutil.Process(bridge.process.pid).children(recursive=True)
    return [child for child in children if "earpiece.voice.workers" in child.cmdline()]


def test_a_clip_goes_to_the_server_with_the_names_in_sight_and_is_not_kept(listener, transcriber):
    table = stage_remotely(listener, "fight")
    table.do("add_enemy", name="Sniper", hidden=True)
    reply = speak(table, by=None)
    assert (reply["heard"], reply["command"]) == (transcriber.text, {"type": "attack", "spy": "a", "enemy": "x"})
    [sent] = transcriber.requests
    assert (sent["file"], sent["name"], sent["model"], sent["key"]) == (SPEECH, "clip.wav", b"mock", "Bearer sk-secret")
    assert b"Sir Hopsalot" in sent["prompt"]
    assert b"Sniper" not in sent["prompt"]
    kept = b"".join(
        path.read_bytes() for path in listener.folder.parent.rglob("*") if path.is_file() and path.stat().st_size
    )
    assert SPEECH[30_000:30_060] not in kept
    assert b64encode(SPEECH[30_000:30_060]) not in kept


@pytest.mark.parametrize(("container", "codec"), [("ogg", "libopus"), ("mp4", "aac")], ids=["Firefox", "Safari"])
def test_other_browsers_formats_are_read(listener, transcriber, container, codec):
    av = pytest.importorskip("av")
    file = io.BytesIO()
    with av.open(RECORDING) as source, av.open(file, "w", format=container) as target:
        stream = target.add_stream(codec, rate=48_000)
        for frame in [*source.decode(), None]:
            target.mux(stream.encode(frame))
    assert speak(stage_remotely(listener, "fight"), file.getvalue())["outcome"] == "acted"
    assert transcriber.requests[0]["name"] == f"clip.{container}"


@pytest.mark.parametrize("frames", [b"\x80" * 16_000, Random(1).randbytes(16_000)], ids=["silence", "hiss"])
@needs_voice_extra
def test_a_clip_without_speech_never_reaches_a_transcriber(listener, transcriber, frames):
    reply = speak(stage_remotely(listener, "fight"), wav(frames))
    assert (reply["outcome"], reply["heard"], transcriber.requests) == ("nothing", "", [])


@pytest.mark.parametrize(
    ("sound", "status", "message"),
    [
        pytest.param(b"", 400, "is empty", id="empty"),
        pytest.param("not base64 é", 400, "not valid base64", id="text"),
        pytest.param(b"#EXTM3U\nclip.ts\n", 400, "not a recording", id="playlist"),
        pytest.param(b"\x1a\x45\xdf\xa3" + Random(1).randbytes(4000), 400, "damaged", id="junk"),
        pytest.param(wav(b""), 400, "no sound", id="header"),
        pytest.param(wav(b"\x80" * 8000 * 31), 413, "at most 30 seconds", id="long"),
        pytest.param(wav(b"\x80" * 600_000), 413, "at most 512 KiB", id="large"),
    ],
)
@needs_voice_extra
def test_a_bad_clip_is_refused_and_the_next_one_works(listener, sound, status, message):
    table = stage_remotely(listener, "fight")
    with pytest.raises(Refused, match=message) as refused:
        speak(table, sound)
    assert refused.value.status == status
    assert speak(table)["outcome"] == "acted"


def test_play_goes_on_during_a_transcription_and_a_resend_joins_it(listener, transcriber):
    table = stage_remotely(listener, "fight")
    body = {"id": "clip", "as": "a", "audio": b64encode(SPEECH).decode()}
    with ThreadPoolExecutor() as pool:
        resent = []

        def meanwhile():
            other_client(listener).ask("POST", f"{table.path}/commands", {"id": "click", "type": "pass", "spy": "d"})
            resent.append(pool.submit(other_client(listener).ask, "POST", f"{table.path}/phrases", body))

        transcriber.before = meanwhile
        reply = table.ask("POST", "/phrases", body)
        assert resent[0].result()["seq"] == reply["seq"]
    assert [entry["id"] for entry in table.ask("GET", "/log")["entries"][-2:]] == ["click", "clip"]
    assert len(transcriber.requests) == 1


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((401, json.dumps({"error": {"message": "Bad key sk-secret"}})), "did not accept the key"),
        ((200, "<html>Welcome</html>"), "does not answer like"),
        ((200, json.dumps({"text": None})), "does not answer like"),
        ((404, json.dumps({"detail": "Model 'mock' is not installed locally."})), 'no model called "mock"'),
        ((500, json.dumps({"error": {"message": "Out of memory"}})), "Out of memory"),
    ],
)
def test_a_servers_fault_is_named_to_the_gm_alone_and_passes(listener, transcriber, reply, cause):
    table = stage_remotely(listener, "fight")
    transcriber.reply = reply
    with pytest.raises(Refused, match=cause) as refused:
        speak(table, by=None)
    assert refused.value.status == 409
    with pytest.raises(Refused, match="The GM can see why"):
        speak(table)
    [check] = [check for check in listener.ask("GET", "/api/checkup")["checks"] if check["name"] == "Listening"]
    assert (check["ok"], cause in check["message"]) == (False, True)
    assert "sk-secret" not in json.dumps([listener.ask("GET", "/api/listening"), check]) + listener.log.read_text()
    transcriber.reply = None
    assert speak(table)["outcome"] == "acted"


def test_a_pasted_address_works_and_a_model_with_a_shutdown_date_is_passed_over(listener, transcriber):
    transcriber.models = [{"id": "whisper-1", "shutdown_date": "2999-02-26"}, {"id": "gpt-transcribe"}, {"id": "tts-1"}]
    listener.ask("PATCH", "/api/listening", {"url": f"{transcriber.origin}/v1/audio/transcriptions", "model": ""})
    assert speak(stage_remotely(listener, "fight"))["outcome"] == "acted"
    [sent] = transcriber.requests
    assert (sent["model"], sent["languages[]"], "language" in sent) == (b"gpt-transcribe", b"en", False)
    listener.ask("PATCH", "/api/listening", {"model": "whisper-1"})
    assert "shuts down on 2999-02-26. Empty the Model box" in listener.ask("POST", "/api/listening/test")["message"]
    assert transcriber.requests[-1]["language"] == b"en"


def test_only_the_gm_chooses_and_a_key_stays_with_its_address(listener, transcriber):
    assert listener.call("PATCH", "/api/listening?as=a", {"engine": "off"})[0] == 403
    assert listener.call("PATCH", "/api/listening", {"url": ""})[0] == 400
    assert listener.ask("PATCH", "/api/listening", {"url": transcriber.origin})["has_key"]
    assert "needs /v1" in listener.ask("POST", "/api/listening/test")["message"]
    renamed = transcriber.origin.replace("127.0.0.1", "localhost")
    assert not listener.ask("PATCH", "/api/listening", {"url": renamed})["has_key"]
    listener.ask("PATCH", "/api/listening", {"engine": "off"})
    with pytest.raises(Refused, match="turned listening off"):
        speak(stage_remotely(listener, "fight"))
    assert not workers(listener)


@needs_voice_extra
def test_the_listening_process_yields_to_clicks_is_replaced_and_ends_with_the_bridge(tmp_path, transcriber):
    with Bridge(tmp_path / "data") as bridge:
        bridge.ask("PATCH", "/api/listening", transcriber.choice)
        table, transcriber.text = stage_remotely(bridge, "fight"), "Hello."
        speak(table)
        first = workers(bridge)[-1]
        assert first.nice() != psutil.Process(bridge.process.pid).nice()
        first.kill()
        while "stopped" not in settled(bridge)["message"]:
            time.sleep(0.05)
        assert speak(table)["heard"] == "Hello."
        second = workers(bridge)[-1]
        bridge.process.kill()
        while second.is_running() and second.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.05)


@needs_voice_extra
def test_nothing_is_loaded_or_downloaded_until_the_gm_asks(tmp_path):
    files = {"model.bin": b"not a model", "tokenizer.json": b"{}", "README.md": b""}
    with Hub(files) as hub, Bridge(tmp_path / "data", HF_ENDPOINT=hub.origin, HF_HOME=str(tmp_path / "hf")) as bridge:
        table = stage_remotely(bridge, "fight")
        bridge.ask("GET", "/api/checkup")
        assert (settled(bridge)["state"], workers(bridge)) == ("asleep", [])
        with pytest.raises(Refused, match="yet to download"):
            speak(table)
        assert hub.requests == []
        table.ask("POST", "/listening/wake")
        assert "faster-whisper-base cannot be loaded, and may be damaged. Delete it" in settled(bridge)["message"]
        assert {path.name for path in bridge.folder.glob("whisper/*/*.*")} >= {"model.bin", "tokenizer.json"}
        assert not any("README" in path for path in hub.requests)


@needs_voice_extra
def test_a_folder_that_is_no_model_is_named_to_the_gm(tmp_path):
    with Bridge(tmp_path / "data", EARPIECE_WHISPER=str(tmp_path)) as bridge:
        with pytest.raises(Refused, match=r"has no model\.bin"):
            speak(stage_remotely(bridge, "fight"), by=None)
        assert not bridge.ask("POST", "/api/listening/test")["ok"]


async def test_without_the_voice_extra_only_a_server_can_listen(lobby, tmp_path, transcriber, monkeypatch):
    monkeypatch.setattr("earpiece.voice.workers.find_spec", lambda _: None)
    bare = Listening(lobby.store, tmp_path, lambda: None)
    with pytest.raises(CannotListen, match="voice extra"):
        await bare.hear(Clip(SPEECH, "wav"), "", by_gm=True)
    await bare.choose(transcriber.choice)
    assert await bare.hear(Clip(SPEECH, "wav"), "", by_gm=True) == [(transcriber.text, 0)]
    await bare.close()


@pytest.mark.models
def test_whisper_is_downloaded_by_name_once_and_hears_the_command(tmp_path, whisper):
    files = {path.name: path.read_bytes() for path in Path(whisper).iterdir() if path.is_file()}
    with Hub(files) as hub, Bridge(tmp_path / "data", HF_ENDPOINT=hub.origin, HF_HOME=str(tmp_path / "hf")) as bridge:
        table = stage_remotely(bridge, "fight")
        table.ask("POST", "/listening/wake")
        assert settled(bridge)["state"] == "ready"
        bridge.stop()
        hub.requests.clear()
        bridge.start()
        assert speak(table)["command"] == {"type": "attack", "spy": "a", "enemy": "x"}
        assert hub.requests == []
