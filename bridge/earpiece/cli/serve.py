"""earpiece serve"""

import asyncio
import logging
import sys
import threading
import webbrowser
from contextlib import suppress
from typing import Annotated

import typer

from earpiece import DEFAULT_PORT
from earpiece.cli.app import DEFAULT_DATA, Data, Port, app
from earpiece.tables.folder import InUse


@app.command()
def serve(
    port: Port = DEFAULT_PORT,
    data: Data = DEFAULT_DATA,
    browser: Annotated[bool, typer.Option(help="Open the table in your browser.")] = True,
) -> None:
    """Start the bridge and open the table."""
    import structlog

    from earpiece.web import server

    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper("%H:%M:%S", utc=False),
            structlog.dev.ConsoleRenderer(colors=False, exception_formatter=structlog.dev.plain_traceback),
        ],
        wrapper_class=structlog.make_filtering_bound_logger(logging.INFO),
        logger_factory=structlog.PrintLoggerFactory(sys.stderr),
    )

    def announce(link: str) -> None:
        print(f"Earpiece is ready. Play here, or paste this into Foundry as the pairing code:\n\n  {link}\n")
        print(f"Your tables are in {data}. Press Ctrl+C to stop.", flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(server.serve(data, port, announce))
    except InUse:
        from earpiece.web.running import find_running

        if not (browser and (link := asyncio.run(find_running(data)))):
            raise
        print(f"Earpiece is already running in another window. Opening its table:\n\n  {link}", flush=True)
        webbrowser.open(link)
    except server.CannotServe as trouble:
        sys.exit(str(trouble))
