"""Draws the strategy chart. Its letters say everything, and colour only repeats them."""

from rich.console import Console
from rich.text import Text

from bot.screens.chart_cells import advice_used, letters
from engine import Move
from engine.odds.chart import UPCARDS, Advice, Chart

_STYLES = {
    Move.HIT: "black on bright_white",
    Move.STAND: "black on bright_yellow",
    Move.DOUBLE: "black on bright_green",
    Move.SPLIT: "black on bright_cyan",
    Move.SURRENDER: "black on bright_red",
}


def draw(chart: Chart) -> None:
    lines = [Text("Your first two cards, against the dealer's upcard")]
    for name, rows in chart.items():
        heading = f"{name.title():<6}" + "".join(f" {upcard:<3}" for upcard in UPCARDS)
        lines += [Text(), Text(heading, "bold")]
        for label, row in rows.items():
            lines.append(Text.assemble(f"{label:<6}", *map(_cell, row.values())))
    lines.append(Text())
    for advice in advice_used(chart):
        lines.append(Text.assemble(_cell(advice), " ", ", or else ".join(advice)))
    Console().print(*lines, "", sep="\n", soft_wrap=True)


def _cell(advice: Advice) -> Text:
    return Text(f" {letters(advice):<3}", _STYLES[advice[0]])
