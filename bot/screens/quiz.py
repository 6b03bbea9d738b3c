"""A position put as a question, and its answer, for the trainer and the puzzle."""

from collections.abc import Callable

from bot.screens import cards, reasons
from bot.screens.buttons import LABELS, in_rows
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


def answer(decision: Decision, style: str) -> list[Part]:
    move = LABELS[decision.move]
    if decision.right:
        # Translators: {move} is a button's label, such as Hit.
        verdict = "✅ " + _("{move} is right.", move=move)
    else:
        # Translators: {move} is a button's label, such as Hit.
        verdict = "❌ " + _("{move} is a mistake here.", move=move)
    rival = None if decision.move is decision.best else decision.move
    return [
        reasons.situation(decision, style),
        verdict,
        "",
        reasons.best_move(decision),
        reasons.why(decision),
        reasons.margin(decision, reasons.EXAMPLE_BET, rival),
    ]
