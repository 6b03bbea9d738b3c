"""Cards drawn as text."""

from collections.abc import Sequence
from functools import cache

CARD_WIDTH = 5
PHONE_WIDTH = 26


def draw(faces: Sequence[tuple[str, str]], width: int = PHONE_WIDTH) -> str:
    """Draw (value, suit) pairs side by side, wrapping by whole cards at `width` columns."""
    per_row = max(1, width // CARD_WIDTH)
    lines: list[str] = []
    for start in range(0, len(faces), per_row):
        row = faces[start : start + per_row]
        lines += map("".join, zip(*map(_card, row), strict=True))
    return "\n".join(lines)


@cache
def _card(face: tuple[str, str]) -> tuple[str, ...]:
    value, suit = face
    return "┌───┐", f"│{value:<3}│", f"│ {suit} │", "└───┘"
