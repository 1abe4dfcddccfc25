"""What the commands share."""

from pathlib import Path
from typing import Annotated

import typer

from earpiece import __version__

Data = Annotated[Path, typer.Option("--data", envvar="EARPIECE_DATA", help="The folder that holds your tables.")]

app = typer.Typer(
    help="Runs the rules and talks trash as the enemies.\n\nWith no command, it serves: see `earpiece serve --help`.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


@app.callback(invoke_without_command=True)
def earpiece(version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False) -> None:
    if version:
        print(__version__)
        raise typer.Exit
