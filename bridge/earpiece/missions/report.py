"""The lab's findings, for a terminal."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from earpiece.missions.findings import Estimate, Findings

BAR = 25


def show(console: Console, scenes: Sequence[Findings], whole: Findings, notes: Sequence[str]) -> None:
    console.print(Text(f"{whole.title}: {whole.runs:,} runs", "bold"))
    console.print(_chart(scenes, whole, "#=." if console.options.ascii_only else "█▒·"))
    console.print(_figures(scenes, whole, "+-" if console.options.ascii_only else "±"))
    for note in notes:
        console.print(Text(note))


def _chart(scenes: Sequence[Findings], whole: Findings, inks: str) -> Table:
    chart = Table("Scene", "Win rate", "", "95% interval", box=box.SIMPLE_HEAD, pad_edge=False)
    chart.columns[1].min_width = BAR
    rows = {**{f"{n} {scene.title}": scene for n, scene in enumerate(scenes, 1)}, "Whole mission": whole}
    for title, found in rows.items():
        won = found.won
        chart.add_row(Text(title), _bar(won, inks), f"{won.value:6.1%}", f"{100 * won.low:.1f}-{won.high:.1%}")
    return chart


def _bar(won: Estimate, inks: str) -> Text:
    """Solid up to the bottom of the interval, and shaded to its top."""
    low, high = round(won.low * BAR), round(won.high * BAR)
    colour = "green" if won.value >= 0.9 else "yellow" if won.value >= 0.65 else "red"
    return Text.assemble((inks[0] * low + inks[1] * (high - low), colour), (inks[2] * (BAR - high), "dim"))


def _figures(scenes: Sequence[Findings], whole: Findings, give_or_take: str) -> Table:
    table = Table("Scene", "Runs", "Deaths", *scenes[0].figures, box=box.SIMPLE_HEAD, pad_edge=False)
    table.collapse_padding, table.padding = True, (0, 0)
    for column in table.columns[1:]:
        column.justify = "right"
    for label, found in [*enumerate(scenes, 1), ("All", whole)]:
        means = [found.deaths, *found.figures.values()]
        cells = (f"{mean.value:.2f}{give_or_take}{mean.high - mean.value:.2f}" for mean in means)
        table.add_row(str(label), f"{found.runs:,}", *(f" {cell}" for cell in cells))
    return table
