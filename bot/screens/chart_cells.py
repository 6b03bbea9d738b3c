"""The letters and rows of the strategy chart, for every way of showing it."""

from itertools import groupby

from engine import Move
from engine.odds.chart import Advice, Chart

Rows = dict[str, dict[str, Advice]]

LETTERS = {Move.HIT: "H", Move.STAND: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}


def letters(advice: Advice) -> str:
    """A capital for the best move, then a small letter for what to do if it is not allowed."""
    return "".join(LETTERS[move] for move in advice).capitalize()


def advice_used(chart: Chart) -> list[Advice]:
    """Each different cell once, for a legend."""
    rows = (row for section in chart.values() for row in section.values())
    return sorted({advice for row in rows for advice in row.values()})


def merged(chart: Chart) -> Chart:
    """The chart with each run of identical hard rows as one row, such as "5-8" or "17+"."""
    return {name: _merge(rows) if name == "hard" else rows for name, rows in chart.items()}


def _merge(rows: Rows) -> Rows:
    highest = list(rows)[-1]
    short: Rows = {}
    for row, run in groupby(rows, key=rows.__getitem__):
        first, *rest = run
        if not rest:
            short[first] = row
        elif rest[-1] == highest:
            short[f"{first}+"] = row
        else:
            short[f"{first}-{rest[-1]}"] = row
    return short
