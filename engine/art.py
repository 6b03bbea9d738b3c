"""Cards drawn as text."""

from collections.abc import Sequence

CARD_WIDTH = 5
PHONE_WIDTH = 26


def draw(faces: Sequence[tuple[str, str]], width: int = PHONE_WIDTH) -> str:
    """Draw (value, suit) pairs side by side, wrapping by whole cards at `width` columns."""
    per_row = max(1, width // CARD_WIDTH)
    lines = []
    for start in range(0, len(faces), per_row):
        row = faces[start : start + per_row]
        lines += [
            "┌───┐" * len(row),
            "".join([f"│{value:<3}│" for value, _ in row]),
            "".join([f"│ {suit} │" for _, suit in row]),
            "└───┘" * len(row),
        ]
    return "\n".join(lines)
