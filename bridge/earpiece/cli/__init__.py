"""The `earpiece` command. Each module here adds its commands to `app`, and imports what is slow only when run."""

import io
import sys
from importlib import import_module
from pkgutil import iter_modules

from earpiece.cli.app import app
from earpiece.rules.refusals import Refusal
from earpiece.tables.store import StoreError


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # a Windows pipe cannot spell every name
    for found in iter_modules(__path__):
        import_module(f"{__name__}.{found.name}")
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("--help", "--version")):
        arguments.insert(0, "serve")
    try:
        app(arguments, prog_name="earpiece")
    except (Refusal, StoreError) as trouble:
        sys.exit(str(trouble))
    except OSError as trouble:
        sys.exit(f"{trouble.filename}: {trouble.strerror}." if trouble.filename else str(trouble))
