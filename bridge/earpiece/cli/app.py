"""What every command shares."""

from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from earpiece import __version__

DEFAULT_DATA = user_data_path("earpiece", appauthor=False)

Data = Annotated[Path, typer.Option("--data", envvar="EARPIECE_DATA", help="The folder that holds your tables.")]
Port = Annotated[int, typer.Option("--port", min=0, max=65535, help="The bridge's port on this machine.")]

app = typer.Typer(
    help="Runs the rules and talks trash as the enemies. With no command, it serves.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


@app.callback(invoke_without_command=True)
def earpiece(version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False) -> None:
    if version:
        print(__version__)
        raise typer.Exit
