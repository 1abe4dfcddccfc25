"""Loopback stand-ins for a transcription server and for the hub that models come from."""

import email
import json
import threading
from hashlib import sha1
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

# "Linda attacks the tall guard", synthesised with Piper's en_US-ljspeech-medium.
RECORDING = Path(__file__).with_name("linda-attacks.wav")


class _Server:
    def __enter__(self):
        server = self

        class Handler(BaseHTTPRequestHandler):
            def answer(self):
                status, headers, body = server.answer(self, self.rfile.read(int(self.headers["Content-Length"] or 0)))
                self.send_response(status)
                for name, value in {"Content-Length": len(body), **headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(b"" if self.command == "HEAD" else body)

            do_GET = do_HEAD = do_POST = answer  # noqa: N815

            def log_message(self, *_):
                pass

        self.requests = []
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()


class Transcriber(_Server):
    """Hears `text` in every clip, unless `reply` is a status and a body. `before` runs while the clip waits."""

    def __init__(self):
        self.reset()

    def reset(self):
        self.models = []
        self.text, self.reply, self.before, self.requests = "Linda attacks the tall guard.", None, lambda: None, []

    @property
    def choice(self):
        return {"engine": "endpoint", "url": f"{self.origin}/v1", "model": "mock", "key": "sk-secret"}

    def answer(self, request, body):
        if request.path == "/v1/models":
            return 200, {"Content-Type": "application/json"}, json.dumps({"data": self.models}).encode()
        if request.path != "/v1/audio/transcriptions":
            return 404, {}, b""
        form = email.message_from_bytes(f"Content-Type: {request.headers['Content-Type']}\r\n\r\n".encode() + body)
        fields = {part.get_param("name", header="Content-Disposition"): part for part in form.get_payload()}
        sent = {name: part.get_payload(decode=True) for name, part in fields.items()}
        self.requests.append({**sent, "name": fields["file"].get_filename(), "key": request.headers["Authorization"]})
        self.before()
        status, reply = self.reply or (200, json.dumps({"text": self.text}))
        return status, {"Content-Type": "application/json"}, reply.encode()


class Hub(_Server):
    """Serves `files`, by name, as every model. It hangs up at byte `cut_at` of a file."""

    def __init__(self, files):
        self.files, self.cut_at, self.resumes, self.sent = files, None, True, 0
        self.flowing = threading.Event()  # clear it, and a request for the rest of a file waits
        self.flowing.set()

    def answer(self, request, _):
        self.requests.append(request.path)
        data = self.files.get(request.path.rpartition("/")[2])
        if data is None:
            return 404, {}, b""
        start = int(request.headers.get("Range", "bytes=0-")[6:-1]) if self.resumes else 0
        if start:
            self.flowing.wait()
        headers = {
            "ETag": f'"{sha1(data).hexdigest()}"',
            "X-Repo-Commit": "0" * 40,
            "Content-Length": len(data) - start,
        }
        body = data[start : self.cut_at]
        self.sent += len(body) if request.command == "GET" else 0
        return 206 if start else 200, headers, body
