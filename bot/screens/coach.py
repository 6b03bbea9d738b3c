"""The coach's advice, before a move and after the round."""

from collections.abc import Sequence

from bot.screens import words
from bot.screens.buttons import LABELS
from bot.screens.model import Bold, Part, Screen
from bot.screens.views import Decision
from engine import Hand, Move

_DECISIONS_LISTED = 24


def hint(decision: Decision, legal: Sequence[Move], bet: int, betting: bool, style: str) -> Screen:
    parts: list[Part] = [("Best move: ", Bold(LABELS[decision.best]))]
    if Move.DECLINE in legal:
        parts.append("What the side bet alone makes, on average:")
    else:
        parts.append(f"{_situation(decision, style)}, on average:")
    brief: list[Part] = [parts[0], f"On average, in {'chips' if betting else 'points'}:"]
    for move in sorted(legal, key=decision.values.__getitem__, reverse=True):
        value = decision.values[move] * bet
        worth = f"{'wins' if value > 0 else 'loses'} {_amount(value, betting)}"
        parts.append(f"{LABELS[move]} {worth if value else 'breaks even'}")
        brief.append(f"{LABELS[move]} {value:+,.2f}")
    return Screen("Hint", parts, private=True, brief=brief)


def review(decisions: Sequence[Decision], bet: int, betting: bool, style: str) -> Screen:
    parts: list[Part] = []
    for decision in decisions[:_DECISIONS_LISTED]:
        made = LABELS[decision.move]
        made += " (automatic)" if decision.forced else " (hinted)" if decision.hinted else ""
        if decision.right:
            verdict = "was best."
        else:
            cost = _amount(decision.cost * bet, betting)
            verdict = f"cost {cost}: {LABELS[decision.best]} was best."
        parts.append((f"{_situation(decision, style)}: ", Bold(made), f" {verdict}"))
    if len(decisions) > _DECISIONS_LISTED:
        parts.append(f"And {len(decisions) - _DECISIONS_LISTED} more.")
    if not decisions:
        parts.append("This round was over before you had anything to decide.")
    elif all(decision.forced for decision in decisions):
        parts.append("You chose no move in this round, so it does not count in your accuracy.")
    elif all(decision.right for decision in decisions):
        parts.append("Perfect play. The rest was luck.")
    else:
        lost = _amount(sum(decision.cost for decision in decisions) * bet, betting)
        parts.append(f"In all, that gives away {lost} on average.")
    return Screen("Review", parts, private=True)


def _situation(decision: Decision, style: str) -> str:
    hand = Hand(decision.cards)
    upcard = words.cards([decision.upcard], style)
    return f"{words.cards(hand.cards, style)} ({words.total(hand)}) against {upcard}"


def _amount(value: float, betting: bool) -> str:
    unit = "chips" if betting else "points"
    return f"{abs(value):,.2f} {unit}" if abs(value) >= 0.005 else f"under 0.01 {unit}"
