"""A real llama-server and real voices, found through the environment (docs/architecture.md)."""

import os
import socket
import subprocess
import time
import urllib.request
from contextlib import contextmanager

import pytest

from earpiece.voice.workers import has_voice_extra

needs_voice_extra = pytest.mark.skipif(not has_voice_extra(), reason="The voice extra is not installed.")


def needed(name):
    assert os.environ.get(name), f"Set {name}: see docs/architecture.md."
    return os.environ[name]


@contextmanager
def llama_server(threads=None):
    """Yields the environment that points a bridge at it."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = [needed("EARPIECE_TEST_LLAMA_SERVER"), "-m", needed("EARPIECE_TEST_GGUF"), "-c", "2048", "-np", "1"]
    command += ["--host", "127.0.0.1", "--port", str(port), "-t", str(threads or min(os.cpu_count(), 8))]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            while not _is_ready(port):
                assert server.poll() is None, "llama-server did not start."
                time.sleep(0.3)
            yield {"OPENAI_BASE_URL": f"http://127.0.0.1:{port}/v1", "EARPIECE_MODEL": "local"}
        finally:
            server.kill()


def _is_ready(port):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(f"http://127.0.0.1:{port}/health", timeout=5):
            return True
    except OSError:
        return False
