"""The `earpiece` command. Each module here but `serve` adds its commands to `app`, and imports what is slow late."""

import io
import sys
from importlib import import_module
from pkgutil import iter_modules

from platformdirs import user_data_path

from earpiece.rules.refusals import Refusal
from earpiece.tables.store import StoreError

DEFAULT_DATA = user_data_path("earpiece", appauthor=False)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # a Windows pipe cannot spell every name
    try:
        _run(sys.argv[1:] or ["serve"])
    except (Refusal, StoreError) as trouble:
        sys.exit(str(trouble))
    except OSError as trouble:
        sys.exit(f"{trouble.filename}: {trouble.strerror}." if trouble.filename else str(trouble))


def _run(arguments: list[str]) -> None:
    first = arguments[0]
    if first == "serve" or (first.startswith("-") and first not in ("--help", "--version")):
        from earpiece.cli.serve import serve

        serve(arguments[1:] if first == "serve" else arguments)
    else:
        from earpiece.cli.app import app

        for found in iter_modules(__path__):
            import_module(f"{__name__}.{found.name}")
        app(arguments, prog_name="earpiece")
