"""A button's data: a verb and a few numbers. It is checked against the database, never trusted."""

import re

from bot.screens.model import Button
from bot.screens.views import RoundView
from engine import Move

_DATA = re.compile(r"[a-z]{1,12}(:-?[0-9]{1,19}){1,4}")
LABELS = {
    Move.HIT: "Hit",
    Move.STAND: "Stand",
    Move.DOUBLE: "Double",
    Move.SPLIT: "Split",
    Move.SURRENDER: "Surrender",
    Move.INSURE: "Insurance",
    Move.DECLINE: "No insurance",
}


def data(verb: str, *numbers: int) -> str:
    return ":".join([verb, *map(str, numbers)])


def read(text: str) -> tuple[str, list[int]] | None:
    if not _DATA.fullmatch(text):
        return None
    verb, *digits = text.split(":")
    numbers = list(map(int, digits))
    return (verb, numbers) if max(map(abs, numbers)) < 2**63 else None


def for_round(view: RoundView) -> list[list[Button]]:
    """The second row never ends a round, so a double press cannot land on Deal again."""
    place = f":{view.table}:{view.round}"
    if view.finished:
        return [
            [Button("Review", f"review{place}"), Button("Receipt", f"receipt{place}")],
            [Button("Deal again", f"again{place}", "main")],
        ]
    place += f":{view.step}"
    legal = {move for seat in view.seats for move in seat.moves}
    moves = [
        Button(label, move + place, "main" if move in ("hit", "stand") else "plain")
        for move, label in LABELS.items()
        if move in legal
    ]
    return [moves, [Button("Hint", f"hint{place}")]]


def pages(page: int, more: bool, verb: str, *numbers: int) -> list[list[Button]]:
    row = [Button("Previous", data(verb, *numbers, page - 1))] if page else []
    row += [Button("Next", data(verb, *numbers, page + 1))] if more else []
    return [row] if row else []
