"""earpiece doctor"""

from pathlib import Path
from typing import Annotated

import typer

from earpiece.cli import DEFAULT_DATA
from earpiece.cli.app import Data, app


@app.command()
def doctor(
    data: Data = DEFAULT_DATA,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="The bridge's port; by default its last.")] = None,
    code: Annotated[str | None, typer.Option(help="A pairing code to try, as pasted into Foundry.")] = None,
    foundry: Annotated[Path | None, typer.Option(help="Foundry's user data folder, if not the usual one.")] = None,
) -> None:
    """Find out what is wrong, and how to cure it."""
    import asyncio

    from earpiece.web.doctor import examine

    findings = asyncio.run(examine(data, port, code, foundry))
    for finding in findings:
        print(f"{'ok   ' if finding.ok else 'FAULT'} {finding.name}: {finding.message}")
    raise typer.Exit(0 if all(finding.ok for finding in findings) else 1)
