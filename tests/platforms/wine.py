"""A Windows machine of sorts: conda-forge's Windows Python, under Wine."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.harness import Bridge, clean_environment

# pip picks dependencies for the system that it runs on, whatever --platform says.
_ONLY_ON_WINDOWS = ["colorama", "tzdata"]
_FORWARDER = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng=advapi32.SystemFunction036\n"


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    """Its pip sees only the wheels that have been fetched for it."""

    def __init__(self, folder):
        self.folder, self.python = folder, Path(os.environ["EARPIECE_TEST_WINDOWS"])
        self.settings = {
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winebrowser.exe,winemenubuilder.exe,winedbg.exe=",
            "WINEPATH": ";".join(map(windows_path, (self.python, self.python / "Library" / "bin"))),
            "LC_ALL": "C.UTF-8",
            "PIP_COMPILE": "false",
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": windows_path(folder / "wheels"),
            **dict.fromkeys(("DISPLAY", "PYTHONPATH", "PYTHONUTF8", "PYTHONIOENCODING", "PIP_CONSTRAINT"), ""),
        }

    def __enter__(self):
        (self.folder / "prefix").mkdir()
        self._switch_on()
        # Wine 8 lacks a library that every Rust wheel needs. This one forwards its one function.
        (self.folder / "forwarder.def").write_text(_FORWARDER)
        library = self.folder / "prefix/drive_c/windows/system32/bcryptprimitives.dll"
        self._quietly("x86_64-w64-mingw32-as", os.devnull, "-o", "empty.o")
        self._quietly("x86_64-w64-mingw32-ld", "--shared", "-e", "0", "empty.o", "forwarder.def", "-o", library)
        return self

    def __exit__(self, *_):
        self._switch_off()

    def fetch(self, *requirements):
        download = ["-m", "pip", "download", "--quiet", "--dest", self.folder / "wheels", "--only-binary", ":all:"]
        target = ["--platform", "win_amd64", "--python-version", "3.11"]
        subprocess.run([sys.executable, *download, *target, *requirements, *_ONLY_ON_WINDOWS], check=True)

    def run(self, *command, cwd=None, **settings):
        environment = clean_environment(**self.settings | settings)
        options = {"capture_output": True, "input": "\n", "encoding": "utf-8", "errors": "backslashreplace"}
        return subprocess.run(["wine", *command], cwd=cwd, env=environment, check=False, **options)

    @contextmanager
    def bridge(self, data, *command):
        """Only switching off ends all that a launcher has started."""
        piped = 'exec wine "$@" </dev/null 2> >(cat >&2)'  # Wine cannot hand Python a file as a stream
        with Bridge(data, program=["bash", "-c", piped, "-", *command], **self.settings) as running:
            try:
                yield running
            finally:
                self._switch_off()
                self._switch_on()

    def _switch_on(self):
        """Wine's services would otherwise start with each command, and hold its pipes open."""
        self._quietly("wineserver", "--persistent")
        self._quietly("wine", "winecfg", "-v", "win10")

    def _switch_off(self):
        """Each prefix has a server of its own."""
        self._quietly("wineserver", "--kill")
        self._quietly("wineserver", "--wait")

    def _quietly(self, *command):
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(command, cwd=self.folder, env=clean_environment(**self.settings), check=True, **streams)
