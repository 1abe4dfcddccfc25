"""A real bridge process, and the ways that tests and benchmarks reach it."""

import http.client
import json
import os
import re
import shutil
import subprocess
import sys
import time
import uuid
from pathlib import Path

TOKEN = "test-token"
PATIENCE = 30  # seconds
QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def until(look, patience=PATIENCE, why=lambda: "It never happened."):
    """Wait for `look` to find something, and return that."""
    deadline = time.monotonic() + patience
    while not (found := look()):
        assert time.monotonic() < deadline, why()
        time.sleep(0.03)
    return found


def launch_browser(playwright, *flags):
    """Fails, and never skips, where there is no browser."""
    path = os.environ.get("EARPIECE_BROWSER") or shutil.which("chromium")
    return playwright.chromium.launch(executable_path=path, args=[*QUIET_BROWSER, *flags])


def clean_environment(**settings):
    """Without the developer's own provider, keys or data folder, blind to their model servers and their network."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("OPENAI_", "EARPIECE_"))}
    return {**kept, "EARPIECE_LOCAL_SERVERS": "none", "EARPIECE_SHARE_ADDRESS": "127.0.0.1", **settings}


def earpiece(*arguments, **settings):
    """Run a command of the CLI to its end."""
    command = [sys.executable, "-m", "earpiece", *map(str, arguments)]
    environment = clean_environment(**settings)
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=environment, timeout=120, check=False)


class Refused(AssertionError):
    def __init__(self, status, reply):
        super().__init__(f"{status} {reply}")
        self.status = status
        self.message = reply["error"]["message"]


class Bridge:
    def __init__(self, folder, module="earpiece", program=None, **settings):
        """A benchmark's baseline runs a `module` of its own. `program` starts some other install of Earpiece."""
        self.program = program or [sys.executable, "-m", module]
        self.folder = Path(folder)
        self.log = self.folder.with_name(self.folder.name + ".log")
        self.settings = {"EARPIECE_TOKEN": TOKEN, **settings}
        self.port = 0

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        """After a stop, it comes back on the same port."""
        command = [*self.program, "serve", "--no-browser", "--port", str(self.port)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, "--data", self.folder],
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
                env=clean_environment(**self.settings),
            )
        found = next(filter(None, (re.search(r"http://\S+:(\d+)/#token=(\S+)", x) for x in self.process.stdout)), None)
        assert found, self.log.read_text(encoding="utf-8")
        self.link, self.port, self.token = found[0], int(found[1]), found[2]
        self.url = f"http://127.0.0.1:{self.port}"
        self.connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        return self

    def stop(self, kill=False):
        self.connection.close()
        self.process.kill() if kill else self.process.terminate()
        self.process.communicate(timeout=30)

    def call(self, method, path, body=None, headers=None):
        """The status and the JSON reply. A `bytes` body is sent as it is."""
        sent = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        self.connection.request(method, path, sent, {"Authorization": f"Bearer {self.token}", **(headers or {})})
        reply = self.connection.getresponse()
        return reply.status, json.loads(reply.read() or "null")

    def ask(self, method, path, body=None):
        status, reply = self.call(method, path, body)
        if status >= 400:
            raise Refused(status, reply)
        return reply

    def table(self, game="mega-spies", **options):
        return RemoteTable(self, self.ask("POST", "/api/tables", {"game": game, **options})["id"])


class RemoteTable:
    def __init__(self, bridge, table_id):
        self.bridge = bridge
        self.id = table_id
        self.path = f"/api/tables/{table_id}"

    def ask(self, method, path="", body=None, by=None):
        query = f"{'&' if '?' in path else '?'}as={by}" if by else ""
        return self.bridge.ask(method, self.path + path + query, body)

    def do(self, type, by=None, **fields):
        """Play a command, as the GM or `by` a player. Raises Refused."""
        return self.ask("POST", "/commands", {"id": uuid.uuid4().hex, "type": type, **fields}, by)

    def view(self, by=None):
        return self.ask("GET", by=by)
