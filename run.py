"""Earpiece from a checkout, on a fresh machine: each of these sets up what it needs in .venv first.

python run.py            play
python run.py voice      play, with local speech and push to talk
python run.py test       every test, in a real browser too
python run.py lint       ruff, mypy, import-linter, ESLint and tsc (needs Node)
python run.py bench      the benchmarks
python run.py ARGS...    any other `earpiece` command
"""

from __future__ import annotations

import hashlib
import os
import platform
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
NO_VOICE = f"""
The voice extra could not be installed on Python {platform.python_version()}, so Earpiece goes on without it.
Left out: Kokoro's and Piper's voices, push to talk without a transcription server, and the tests of those.
Browser voices, speech servers and typed commands all work.
If the connection is fine, the speech libraries are not made for this Python or this computer yet.
To try an older Python (3.11 at least), delete {VENV} and start run.py with that one.
"""


def run(*command: str | Path, cwd: Path | None = ROOT) -> None:
    if status := subprocess.call(command, cwd=cwd):
        sys.exit(status)


def install(*extras: str, options: tuple[str, ...] = ()) -> None:
    """Raises CalledProcessError if pip fails."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    receipts = [VENV / f"installed-{extra}" for extra in ("base", *extras)]
    if all(receipt.exists() and receipt.read_text() == wanted for receipt in receipts):
        return
    print("Setting Earpiece up. This happens once, and takes a minute or two.", flush=True)
    if not PYTHON.exists():
        venv.create(VENV, clear=True, symlinks=os.name != "nt")
    if not shutil.which("pip3", path=PYTHON.parent):
        subprocess.run([PYTHON, "-m", "ensurepip"], check=True, stdout=subprocess.DEVNULL)
    target = f".[{','.join(extras)}]" if extras else "."
    pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", *options]
    subprocess.run([PYTHON, *pip, "--editable", target], cwd=ROOT, check=True)
    for receipt in receipts:
        receipt.write_text(wanted)


def install_with_voice(*extras: str) -> None:
    """The speech libraries reach a new Python months late, and everything else works without them."""
    try:
        install(*extras, "voice", options=("--only-binary", "av,ctranslate2,onnxruntime,piper-tts"))
    except subprocess.CalledProcessError:
        install(*extras)
        print(NO_VOICE, flush=True)


def install_browser() -> None:
    if os.environ.get("EARPIECE_BROWSER") or shutil.which("chromium"):
        return
    if Path("/etc/debian_version").exists() and "ID=debian" in Path("/etc/os-release").read_text() and not os.getuid():
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-y", "-qq", "chromium")
    else:
        run(PYTHON, "-m", "playwright", "install", "--with-deps", "chromium")


def lint() -> None:
    for check in ("ruff check", "ruff format --check", "mypy"):
        run(PYTHON, "-m", *check.split())
    run(PYTHON.with_name("lint-imports"), "--no-cache")
    npm = shutil.which("npm") or sys.exit("Checking the JavaScript needs Node 20 or newer, with npm.")
    run(npm, "ci")
    run(npm, "run", "lint")


def main(arguments: list[str]) -> None:
    task, rest = next(iter(arguments), ""), arguments[1:]
    if task in ("test", "bench"):
        install_with_voice("dev")
        install_browser()
        run(PYTHON, "-m", *(["pytest", "-n", "2"] if task == "test" else ["benchmarks"]), *rest)
    elif task == "lint":
        install("dev", "voice")
        lint()
    elif task == "voice":
        install_with_voice()
        run(PYTHON, "-m", "earpiece", "serve", *rest, cwd=None)
    else:
        install()
        run(PYTHON, "-m", "earpiece", *arguments, cwd=None)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Earpiece needs Python 3.11 or newer, from python.org.")
    try:
        main(sys.argv[1:])
    except subprocess.CalledProcessError as failure:
        sys.exit(failure.returncode)
    except KeyboardInterrupt:
        sys.exit(130)
