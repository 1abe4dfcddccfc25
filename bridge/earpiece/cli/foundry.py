"""earpiece foundry"""

from pathlib import Path
from typing import Annotated

import typer

from earpiece.cli.app import app
from earpiece.foundry import install as installing
from earpiece.foundry import packages

foundry = typer.Typer(help="Put Earpiece into Foundry VTT.", no_args_is_help=True)
app.add_typer(foundry, name="foundry")


@foundry.command()
def install(
    path: Annotated[Path | None, typer.Argument(help="Foundry's user data folder, if it is not the usual one.")] = None,
) -> None:
    """Install the module and its companion game system into Foundry on this machine."""
    for place in installing.install(installing.find_user_data(path)):
        print(f"Installed {place}")
    print("Restart Foundry, make a world on the Earpiece system, and enable the Earpiece module in it.")


@foundry.command()
def package(
    url: Annotated[str, typer.Option(help="The web address at which you will put the files.")],
    out: Annotated[Path, typer.Option(help="The folder to write them to.")] = Path("dist/foundry"),
) -> None:
    """Build the zips and manifests for hosted Foundry."""
    manifests = packages.build(out, url)
    print(f"Upload the files in {out}, then install from these manifest URLs:", *manifests, sep="\n  ")
