"""earpiece serve

It reads its options with argparse, since Typer would bring pydantic, which is a sixth of the bridge's start and size.
"""

import argparse
import os
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

from earpiece import DEFAULT_PORT
from earpiece.cli import DEFAULT_DATA


def serve(arguments: list[str]) -> None:
    options = _options().parse_args(arguments)
    _set_up_logging()
    _run(options.data, options.port, browser=options.browser)


def _options() -> argparse.ArgumentParser:
    def port(text: str) -> int:
        if not (text.isdecimal() and int(text) <= 65535):
            raise argparse.ArgumentTypeError(f"{text} is not a number from 0 to 65535.")
        return int(text)

    data = os.environ.get("EARPIECE_DATA") or DEFAULT_DATA
    options = argparse.ArgumentParser("earpiece serve", description="Start the bridge and open the table.")
    options.add_argument("--port", type=port, default=DEFAULT_PORT, help="Its port on this machine: %(default)s.")
    options.add_argument("--data", type=Path, default=data, help="The folder that holds your tables: %(default)s.")
    options.add_argument("--browser", action=argparse.BooleanOptionalAction, default=True, help="Open the table.")
    return options


def _set_up_logging() -> None:
    # structlog loads Rich if it can, for colours that this log does not use. That is a tenth of the start.
    sys.modules.setdefault("rich", None)  # type: ignore[arg-type]
    import structlog

    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper("%H:%M:%S", utc=False),
            structlog.dev.ConsoleRenderer(colors=False, exception_formatter=structlog.dev.plain_traceback),
        ],
        wrapper_class=structlog.make_filtering_bound_logger("info"),
        logger_factory=structlog.PrintLoggerFactory(sys.stderr),
    )


def _run(data: Path, port: int, *, browser: bool) -> None:
    import asyncio

    from earpiece.tables.folder import InUse
    from earpiece.web import server
    from earpiece.web.running import find_running

    def announce(link: str) -> None:
        print(f"Earpiece is ready. Play here, or paste this into Foundry as the pairing code:\n\n  {link}\n")
        print(f"Your tables are in {data}. Press Ctrl+C to stop.", flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
            threading.Thread(target=_read_starters, daemon=True).start()

    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(server.serve(data, port, announce))
    except InUse:
        if not (browser and (link := asyncio.run(find_running(data)))):
            raise
        print(f"Earpiece is already running in another window. Opening its table:\n\n  {link}", flush=True)
        webbrowser.open(link)
    except server.CannotServe as trouble:
        sys.exit(str(trouble))


def _read_starters() -> None:
    """While the browser opens, since its first page waits for them."""
    from earpiece.missions import files

    files.starters()
