"""Earpiece from a checkout, on a fresh machine: each of these sets up what it needs in .venv first.

python run.py            play
python run.py voice      play, with local speech and push to talk
python run.py test       every test, in a real browser too
python run.py lint       ruff, mypy, import-linter, ESLint and tsc (needs Node)
python run.py bench      the benchmarks
python run.py ARGS...    any other `earpiece` command
"""

from __future__ import annotations

import io
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PACKAGES = "Lib/site-packages" if os.name == "nt" else "lib/*/site-packages"
UNFINISHED = """
The set-up did not finish, for the reason above. It needs the internet this once, and room on the disk.
Start Earpiece again, and it goes on where it stopped."""
NO_PIP = "This Python cannot install pip. On Debian and Ubuntu, install the package python3-venv, and start again."
NO_VOICE = f"""
The voice extra could not be installed, so Earpiece goes on without it.
Left out: Kokoro's and Piper's voices, push to talk without a transcription server, and the checks of those.
Browser voices, speech servers and typed commands all work.
If the connection is fine, the speech libraries are not made for this Python or this computer yet.
To try an older Python (3.11 at least), delete {VENV} and start run.py with that one.
"""
# The files that mypy cannot check without the speech libraries.
UNTYPED_VOICE = ["--follow-imports=silent", "--exclude=voice/(listening|speaking|workers)/|benchmarks/listening"]
BROWSERS = ["chromium", "chromium-headless-shell"]  # Debian's. The tests take the second, which is lighter.
# A third worker has the cores while another waits for a timer or the disk. Each file runs whole, and in order.
TESTS = ["pytest", "-n", "3", "--dist", "loadfile", "--no-loadscope-reorder"]


def run(*command: str | Path, cwd: Path | None = ROOT) -> None:
    if status := subprocess.call(command, cwd=cwd):
        sys.exit(status)


def works(*arguments: str) -> bool:
    """Whether .venv's Python can do this. The Python that it was made from may have been removed since."""
    return PYTHON.exists() and not subprocess.run([PYTHON, *arguments], capture_output=True).returncode


def requirements(extra: str) -> list[str]:
    import tomllib  # not above, where a Python that is too old would stop before it is told so

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return list(project["dependencies"] if extra == "base" else project["optional-dependencies"][extra])


def install(*extras: str, options: tuple[str, ...] = ()) -> bool:
    """Whether they are all there now. A receipt is written last, so a set-up that is cut off is taken up again."""
    wanted = {PYTHON.with_name(f"installed-{extra}"): "\n".join(requirements(extra)) for extra in ("base", *extras)}

    def installed() -> bool:
        return all(file.exists() and file.read_text() == text for file, text in wanted.items()) and works("-Sc", "")

    if installed():
        return True
    with one_at_a_time():
        if installed():
            return True
        print("Setting Earpiece up. This happens once, and takes a minute or two.")
        if not fetch(prepare_environment(), *options, *"\n".join(wanted.values()).splitlines()):
            return False
        for file, text in wanted.items():
            file.write_text(text)
    return True


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """SQLite's is the standard library's one lock that every system has, and that ends with its process."""
    import sqlite3

    VENV.mkdir(exist_ok=True)
    with closing(sqlite3.connect(VENV / "set-up.lock", timeout=1)) as lock:
        for attempt in count():
            try:
                lock.execute("BEGIN EXCLUSIVE")
                break
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                if not attempt:
                    print("Earpiece is being set up in another window. Waiting for that.")
        yield


def prepare_environment() -> Path:
    """Makes or mends .venv, and gives its folder of packages."""
    import venv

    if not (any(VENV.glob(f"{PACKAGES}/pip-*/INSTALLER")) and works("-c", "import pip")):
        print("  Making a place for it")
        for folder in filter(Path.is_dir, list(VENV.iterdir())):
            shutil.rmtree(folder, ignore_errors=True)
        venv.create(VENV, symlinks=os.name != "nt")
        if not works("-m", "ensurepip"):
            sys.exit(NO_PIP)
    packages = next(VENV.glob(PACKAGES))
    for record in list(packages.glob("*.dist-info")):
        if not (record / "INSTALLER").exists():  # pip was cut off in this package, and would take it for whole
            shutil.rmtree(record)
    for editable in list(packages.glob("_*earpiece.pth")):  # from an earlier run.py
        editable.unlink()
    # Relative, unlike an editable install's: an older Python on Windows misreads any accent in this file.
    (packages / "earpiece.pth").write_text(os.path.relpath(ROOT / "bridge", packages))
    return packages


def fetch(packages: Path, *arguments: str) -> bool:
    """Runs pip, with one line of progress in place of its pages."""
    command = [str(PYTHON), "-X", "utf8", "-m", "pip", "install", "--disable-pip-version-check", *arguments]
    log, before, shown = VENV / "pip.log", set(packages.glob("*.dist-info")), ""
    with log.open("wb") as output, subprocess.Popen(command, stdout=output) as pip:
        while pip.poll() is None:
            time.sleep(0.25)
            now = progress(log.read_text("utf-8", "replace"), len(set(packages.glob("*.dist-info")) - before))
            if now != shown:
                print(f"  {(shown := now):<60}", end="\r", flush=True)
    print()
    return not pip.returncode


def progress(log: str, installed: int) -> str:
    if listed := re.search(r"^Installing collected packages: (.+)\n", log, re.MULTILINE):
        return f"Installing part {installed} of {len(listed[1].split(','))}"
    fetched = re.findall(r"^Collecting ([\w.-]+)", log, re.MULTILINE)
    return f"Downloading part {len(fetched)}: {fetched[-1]}" if fetched else "Looking for its parts"


def set_up(*extras: str) -> None:
    if not install(*extras):
        sys.exit(UNFINISHED)


def set_up_with_voice(*extras: str) -> bool:
    """The speech libraries reach a new Python months late, and everything else works without them."""
    if install(*extras, "voice", options=("--only-binary", "av,ctranslate2,onnxruntime,piper-tts")):
        return True
    set_up(*extras)
    print(NO_VOICE)
    return False


def install_browser() -> None:
    if os.environ.get("EARPIECE_BROWSER") or all(map(shutil.which, BROWSERS)):
        return
    if Path("/etc/debian_version").exists() and "ID=debian" in Path("/etc/os-release").read_text() and not os.getuid():
        for step in (["update"], ["install", "-y", *BROWSERS]):
            subprocess.call(["apt-get", "-qq", "-o", "Acquire::Retries=3", *step])
    if not shutil.which("chromium"):
        run(PYTHON, "-m", "playwright", "install", "--with-deps", "chromium")


def lint(*, with_voice: bool) -> None:
    run(PYTHON, "-m", "ruff", "check")
    run(PYTHON, "-m", "ruff", "format", "--check")
    run(PYTHON, "-m", "mypy", *([] if with_voice else UNTYPED_VOICE))
    # Its own script would name the folder that it was installed in, which may have moved.
    run(PYTHON, "-c", "from importlinter.cli import lint_imports_command as lint; lint()", "--no-cache")
    npm = shutil.which("npm") or sys.exit("Checking the JavaScript needs Node 20 or newer, with npm.")
    run(npm, "ci")
    run(npm, "run", "lint")


def play(*arguments: str) -> None:
    """Ctrl+C is the bridge's to answer, so that it closes its files."""
    command = [str(PYTHON), "-m", "earpiece", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)
    run(*command, cwd=None)


def main(arguments: list[str]) -> None:
    task, rest = next(iter(arguments), ""), arguments[1:]
    if task in ("test", "bench"):
        set_up_with_voice("dev")
        install_browser()
        run(PYTHON, "-m", *(TESTS if task == "test" else ["benchmarks"]), *rest)
    elif task == "lint":
        lint(with_voice=set_up_with_voice("dev"))
    elif task == "voice":
        set_up_with_voice()
        play("serve", *rest)
    else:
        set_up()
        play(*arguments)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Earpiece needs Python 3.11 or newer. Get it from https://www.python.org/downloads/")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)
    try:
        main(sys.argv[1:])
    except PermissionError as trouble:
        sys.exit(f"Earpiece may not change {trouble.filename}. Move its folder to one of your own, such as Documents.")
    except KeyboardInterrupt:
        sys.exit(130)
