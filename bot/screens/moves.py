"""The rows of buttons under a round in play.

A double tap lands on whatever the next screen has in the same row, so each row has one use:

    row 0     Hit and Stand, or the answers about insurance; afterwards Review and Receipt
    row 1     the moves that only some hands allow; afterwards Other bet
    row 2, 3  Hint; afterwards the buttons that deal again
"""

from collections.abc import Sequence

from bot.screens.buttons import LABELS, PLAYS, Hint
from bot.screens.language import _
from bot.screens.model import Button
from bot.screens.views import RoundView, SeatView
from engine import Move


def rows(
    view: RoundView, seats: Sequence[SeatView], in_my_hand: bool = False
) -> list[list[Button]]:
    """Offers each move that any of these seats can make."""
    allowed = {move for seat in seats for move in seat.allowed}
    legal = {move for seat in seats for move in seat.legal}

    def button(move: Move) -> Button:
        press = PLAYS[move](view.table, view.round, view.step, int(in_my_hand))
        main = move is Move.HIT or move is Move.STAND
        return Button(LABELS[move](), press, "main" if main else "plain", move not in legal)

    if Move.DECLINE in allowed:
        return [[button(Move.DECLINE), button(Move.INSURE)]]
    rules = view.rules
    extras = [Move.DOUBLE] * (rules.double_on != "none") + [Move.SURRENDER] * rules.surrender
    # A pair adds Split at the end. From then on the row stays as wide, so that nothing slides.
    if any(s.player and (len(s.player.hands) > 1 or Move.SPLIT in s.allowed) for s in seats):
        extras.append(Move.SPLIT)
    first = [button(Move.HIT), button(Move.STAND)]
    return [first, [*map(button, extras)]] if allowed.intersection(extras) else [first]


def hint(view: RoundView) -> Button:
    return Button(_("Hint"), Hint(view.table, view.round, view.step))
