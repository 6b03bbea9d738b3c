"""A position put as a question, and its answer, for the trainer and the puzzle.

A double tap lands on whatever the next screen has in the same row. So a question keeps to two rows,
and its answer fills those with disabled moves and has its own buttons in a third.
"""

from collections.abc import Callable

from msgspec.structs import replace

from bot.screens import cards, reasons
from bot.screens.buttons import LABELS, NEXT, in_rows
from bot.screens.decision import Decision
from bot.screens.language import _
from bot.screens.model import Button, Part, Press
from engine import Card, Hand, Move

_IN_ORDER = (
    Move.DECLINE,
    Move.INSURE,
    Move.HIT,
    Move.STAND,
    Move.DOUBLE,
    Move.SURRENDER,
    Move.SPLIT,
)


def question(decision: Decision, style: str) -> list[Part]:
    dealer = Hand([decision.upcard, Card("S", "2", face_up=False)])
    parts: list[Part] = []
    for who, hand in ((_("Dealer"), dealer), (_("Your hand"), Hand(decision.cards))):
        if style == "art":
            parts += [f"**{who}** · **{cards.total(hand)}**", hand]
        else:
            parts.append(f"**{who}** · {cards.hand_line(hand, style)}")
    asks = _("Would you take insurance?") if decision.insuring else _("What is your move?")
    return [*parts, asks]


def choices(decision: Decision, press: Callable[[Move], Press]) -> list[list[Button]]:
    """In the same places as in a round."""
    moves = [move for move in _IN_ORDER if move in decision.values]
    buttons = [Button(LABELS[move](), press(move)) for move in moves]
    return [buttons[:2], *in_rows(buttons[2:], 3)]


def after_answer(
    decision: Decision, press: Callable[[Move], Press], following: Press
) -> list[list[Button]]:
    rows = [[replace(move, disabled=True) for move in row] for row in choices(decision, press)]
    if len(rows) == 1:
        rows = in_rows(rows[0], 1)
    return [*rows, [Button(NEXT(), following, "main")]]


def answer(decision: Decision, style: str) -> list[Part]:
    move = LABELS[decision.move]
    if decision.right:
        # Translators: a verdict on the move that the player chose, such as Hit.
        verdict = "✅ " + _("Right: **{move}**.", move=move)
    else:
        # Translators: a verdict on the move that the player chose, such as Hit.
        verdict = "❌ " + _("A mistake: **{move}**.", move=move)
    return [
        reasons.situation(decision, style),
        verdict,
        "",
        reasons.best_move(decision),
        reasons.why(decision),
        reasons.margin(decision, reasons.EXAMPLE_BET),
    ]
