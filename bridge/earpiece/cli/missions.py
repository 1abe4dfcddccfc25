"""earpiece simulate, earpiece check-mission"""

import json
import os
import re
from typing import Annotated

import typer

from earpiece.cli.app import app
from earpiece.rules.refusals import Malformed
from earpiece.rules.state import Json

Mission = Annotated[str, typer.Argument(help="A mission file, or the name of a starter.", show_default=False)]
Settings = list[str] | None
MOST_WORKERS = 32


@app.command()
def simulate(
    mission: Mission,
    runs: Annotated[int, typer.Option(min=2, max=100_000, help="How many times to play it.")] = 1000,
    rule: Annotated[Settings, typer.Option(metavar="NAME=VALUE", help="A house rule. Repeat for more.")] = None,
    habit: Annotated[Settings, typer.Option(metavar="NAME=CHANCE", help="How the bots play, from 0 to 1.")] = None,
    spies: Annotated[int | None, typer.Option(min=1, help="Send only the first so many ready-made spies.")] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same figures.")] = 0,
    workers: Annotated[int | None, typer.Option(min=1, max=MOST_WORKERS, help="By default, one a core.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Have bots play a mission, and report how each scene goes."""
    from rich.console import Console
    from rich.progress import Progress

    from earpiece.missions import files, lab, report
    from earpiece.missions.mistakes import schema_reference
    from earpiece.rules.bots import EVERY_BOT
    from earpiece.rules.games import GAMES

    script = files.find(mission).mission
    game = GAMES[script["game"]]
    bot, team = game.playbook.bot, script.get("spies", [])
    if spies and spies > len(team):
        raise Malformed(f"--spies can be at most {len(team)}: that is how many the mission has.")
    rules = script.get("house_rules", {}) | _house_rules(rule, f"{schema_reference(game)}#/properties/house_rules")
    habits = _habits(habit, dict(bot.habits))
    script = {**script, "house_rules": rules, "spies": team[:spies]}

    played: list[lab.Run] = []
    terminal = Console(stderr=True)
    with Progress(console=terminal, transient=True, disable=not terminal.is_terminal) as progress:
        bar = progress.add_task("Playing", total=runs)
        for batch in lab.simulate(script, runs, seed, habits, workers or min(os.cpu_count() or 1, MOST_WORKERS)):
            played += batch
            progress.advance(bar, len(batch))

    scenes, whole = lab.by_scene(script, played), lab.overall(script, played)
    manner = [sentence.format(**habits) for sentence in (*bot.manner, *EVERY_BOT)]
    if as_json:
        found = {"mission": whole.as_json(), "scenes": [scene.as_json() for scene in scenes]}
        print(json.dumps({**found, "house_rules": rules, "bots": manner}, indent=2))
        return
    notes = [
        "Means with their 95% intervals, over the runs that reached each scene.",
        f"Spies: {', '.join(spy['name'] for spy in script['spies'])}.",
        f"House rules: {', '.join(f'{name}={json.dumps(value)}' for name, value in rules.items()) or 'none'}.",
        "\nHow the bots play:",
        *(f"- {sentence}" for sentence in manner),
    ]
    report.show(Console(), scenes, whole, notes)


@app.command()
def check_mission(mission: Mission) -> None:
    """Check a mission file, and print it as Earpiece understands it."""
    from earpiece.missions import files

    found = files.find(mission)
    print(files.written(found.mission), end="")
    for notice in found.notices:
        typer.echo(notice, err=True)


def _house_rules(given: Settings, reference: str) -> Json:
    from earpiece import schemas
    from earpiece.missions.reading import meaning

    known = schemas.schema(reference)["properties"]
    rules = {name: meaning(value, known.get(name, {})) for name, value in _pairs(given, "--rule").items()}
    schemas.check(rules, reference, "--rule")
    return rules


def _habits(given: Settings, habits: dict[str, float]) -> dict[str, float]:
    for name, value in _pairs(given, "--habit").items():
        if name not in habits:
            raise Malformed(f"The bots have no habit called {name}. They have {', '.join(habits)}.")
        if not re.fullmatch(r"0|0?\.\d+|1(\.0*)?", value):
            raise Malformed(f"The habit {name} is a chance from 0 to 1, such as 0.5.")
        habits[name] = float(value)
    return habits


def _pairs(given: Settings, option: str) -> dict[str, str]:
    if not all("=" in setting for setting in given or ()):
        raise Malformed(f"{option} takes NAME=VALUE.")
    return {name.strip(): value.strip() for name, _, value in (setting.partition("=") for setting in given or ())}
