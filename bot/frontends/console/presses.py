"""What a screen's buttons ask for. The terminal draws none, and presses them for the player."""

from typing import TypeVar

from bot.screens.model import Press, Screen
from bot.screens.puzzle import NextHand
from bot.screens.training import NextQuestion
from engine import Move

P = TypeVar("P", bound=Press)


def of_kind(kind: type[P], screen: Screen) -> list[P]:
    return [b.press for row in screen.buttons for b in row if isinstance(b.press, kind)]


def moves(screen: Screen) -> dict[Move, Press]:
    """Those that can be made now, in a round or in an exercise."""
    presses = (b.press for row in screen.buttons for b in row if not b.disabled)
    return {move: press for press in presses if (move := getattr(press, "move", None))}


def following(screen: Screen) -> Press | None:
    """What goes on from an exercise that has been answered."""
    found: list[Press] = [*of_kind(NextQuestion, screen), *of_kind(NextHand, screen)]
    return found[0] if found else None
