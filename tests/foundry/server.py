"""The server of a stand-in for Foundry: it serves files, keeps settings and relays sockets.

It is written from Foundry's public types and documentation, so it proves only our reading of them.
"""

import asyncio
import json
import threading
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path

from aiohttp import WSMsgType, web

from tests.foundry.database import Database, Denied

ROOT = Path(__file__).parents[2]
HOST = Path(__file__).parent / "host"
MANIFEST = json.loads((ROOT / "foundry-module" / "module.json").read_text(encoding="utf-8"))
MOST_BYTES = 1_000_000  # socket.io disconnects a client that sends more
ICON = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="#555"/></svg>'
USERS = {
    "gm": {"_id": "gm00000000000000", "name": "Gamemaster", "role": 4},
    "cogm": {"_id": "cogm000000000000", "name": "Assistant", "role": 3},
    "ann": {"_id": "ann0000000000000", "name": "Ann", "role": 1},
    "bob": {"_id": "bob0000000000000", "name": "Bob", "role": 1},
}


class FoundryServer:
    def __init__(self, generation=14, ssl=None):
        self.generation = generation
        self.ssl = ssl
        self.database = Database()
        self.settings = {}
        self.sent = {user["_id"]: [] for user in USERS.values()}  # every frame that each user was sent
        self.system = "earpiece-system"
        self.broken = None  # the path of a script that throws as it loads
        self.obeys_recipients = True
        self.version = MANIFEST["version"]
        self._sockets = {}
        self._held = {}  # by user id, the frames that a stalled user has yet to be sent
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)

    def __enter__(self):
        self._thread.start()
        self._run(self._start())
        return self

    def __exit__(self, *_):
        self._run(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    @property
    def documents(self):
        return self.database.documents

    def all(self, kind):
        return self.database.all(kind)

    def backup(self):
        return self._run(self._copy())

    def restore(self, backup):
        """As from Foundry's set-up screen: nobody is in the world, and no hook fires."""
        self.database.documents, self.settings = deepcopy(backup)

    def cut_off(self, name):
        """Drop a user's sockets, as a flaky network would. Their pages reconnect."""
        for socket, user in list(self._sockets.items()):
            if user is USERS[name]:
                self._run(socket.close())

    @contextmanager
    def stalled(self, name):
        """A user who stays connected but hears everything late, like a tab that is loading a large scene."""
        self._held[USERS[name]["_id"]] = []
        try:
            yield
        finally:
            self._run(self._release(USERS[name]["_id"]))

    def report_gone(self, name):
        """Tell the others that a user has left though a tab of theirs lives, as an old socket's time-out might."""
        others = [socket for socket, user in self._sockets.items() if user is not USERS[name]]
        self._run(self._send(others, "userActivity", USERS[name]["_id"], False))

    async def _copy(self):
        return deepcopy((self.documents, self.settings))

    async def _release(self, user_id):
        for socket, message in self._held.pop(user_id):
            await self._send([socket], *message)

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(30)

    async def _start(self):
        app = web.Application(middlewares=[self._break])
        app.router.add_get("/game", self._page)
        app.router.add_get("/socket", self._socket)
        app.router.add_get("/icons/{name:.+}", self._icon)
        app.router.add_static("/host", HOST)
        app.router.add_static("/modules/earpiece", ROOT / "foundry-module")
        app.router.add_static("/systems/earpiece-system", ROOT / "foundry-system")
        self._runner = web.AppRunner(app, shutdown_timeout=0.1, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, ssl_context=self.ssl).start()
        self.port = self._runner.addresses[0][1]

    @web.middleware
    async def _break(self, request, handler):
        if request.path == self.broken:
            return web.Response(text="class Ours extends foundry.gone {}", content_type="text/javascript")
        return await handler(request)

    async def _page(self, _):
        return web.FileResponse(HOST / "index.html")

    async def _icon(self, _):
        return web.Response(text=ICON, content_type="image/svg+xml")

    async def _socket(self, request):
        user = USERS[request.query["user"]]
        socket = web.WebSocketResponse(max_msg_size=MOST_BYTES, compress=False, timeout=0.1)
        await socket.prepare(request)
        arriving = user not in self._sockets.values()
        self._sockets[socket] = user
        world = {
            "generation": self.generation,
            "version": self.version,
            "system": self.system,
            "self": user["_id"],
            "users": [{**one, "active": one in self._sockets.values()} for one in USERS.values()],
            "documents": list(self.documents.values()),
            "settings": self.settings,
        }
        try:
            await self._send([socket], "world", world)
            if arriving:
                await self._send(self._others(socket), "userActivity", user["_id"], True)
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._hear(socket, user, *json.loads(frame.data))
        finally:
            del self._sockets[socket]
            if user not in self._sockets.values():
                await self._send(list(self._sockets), "userActivity", user["_id"], False)
        return socket

    async def _hear(self, socket, user, event, payload, options=None):
        if event.startswith("module."):
            recipients = (options or {}).get("recipients") if self.obeys_recipients else None
            to = [one for one in self._others(socket) if recipients is None or self._sockets[one]["_id"] in recipients]
            if MANIFEST.get("socket") and event == f"module.{MANIFEST['id']}":
                await self._send(to, event, payload, user["_id"])
            return
        try:
            {"write": self.database.write, "setting": self._set}[event](user, payload)
        except Denied as denial:
            await self._send([socket], "done", options["ticket"], str(denial))
        else:
            await self._send(list(self._sockets), event, payload, user["_id"])
            await self._send([socket], "done", options["ticket"], None)

    def _set(self, user, setting):
        if user["role"] < 3:
            raise Denied(f"{user['name']} lacks permission to update Setting")
        self.settings[setting["key"]] = setting["value"]
        self.database.writes.append(("update", "Setting", 1))

    def _others(self, socket):
        return [other for other in self._sockets if other is not socket]

    async def _send(self, sockets, *message):
        text = json.dumps(message, ensure_ascii=True)
        for socket in sockets:
            if socket in self._sockets and not socket.closed:
                if (held := self._held.get(self._sockets[socket]["_id"])) is not None:
                    held.append((socket, message))
                    continue
                self.sent[self._sockets[socket]["_id"]].append(text)
                try:
                    await socket.send_str(text)
                except ConnectionError:
                    continue
