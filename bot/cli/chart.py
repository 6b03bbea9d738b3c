"""Draws the strategy chart. Its letters say everything, and colour only repeats them."""

from rich.console import Console
from rich.text import Text

from engine import Move
from engine.odds.chart import UPCARDS, Advice, Chart

_LOOKS = {
    Move.HIT: ("H", "black on bright_white"),
    Move.STAND: ("S", "black on bright_yellow"),
    Move.DOUBLE: ("D", "black on bright_green"),
    Move.SPLIT: ("P", "black on bright_cyan"),
    Move.SURRENDER: ("R", "black on bright_red"),
}


def draw(chart: Chart) -> None:
    lines = [Text("Your first two cards, against the dealer's upcard")]
    used: set[Advice] = set()
    for name, rows in chart.items():
        heading = f"{name.title():<6}" + "".join(f" {upcard:<3}" for upcard in UPCARDS)
        lines += [Text(), Text(heading, "bold")]
        for label, row in rows.items():
            lines.append(Text.assemble(f"{label:<6}", *map(_cell, row.values())))
            used.update(row.values())
    lines.append(Text())
    for advice in sorted(used):
        lines.append(Text.assemble(_cell(advice), " ", ", or else ".join(advice)))
    Console().print(*lines, "", sep="\n", soft_wrap=True)


def _cell(advice: Advice) -> Text:
    letters = "".join(_LOOKS[move][0] for move in advice).capitalize()
    return Text(f" {letters:<3}", _LOOKS[advice[0]][1])
