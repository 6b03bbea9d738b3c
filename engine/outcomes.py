"""How a hand can end, and which ending it gets."""

from enum import Enum

from engine.rules import Rules


class Outcome(Enum):
    """Why a hand ended as it did. `result` is "win", "loss" or "push"."""

    BLACKJACK = "blackjack", "win"
    TWENTY_ONE = "twenty-one", "win"
    CHARLIE = "charlie", "win"
    DEALER_BUST = "dealer bust", "win"
    HIGHER = "higher total", "win"
    BOTH_BLACKJACK = "both blackjack", "push"
    BOTH_BUST = "both bust", "push"
    EQUAL = "equal totals", "push"
    DEALER_BLACKJACK = "dealer blackjack", "loss"
    DEALER_CHARLIE = "dealer charlie", "loss"
    BUST = "bust", "loss"
    LOWER = "lower total", "loss"
    SURRENDER = "surrender", "loss"

    def __init__(self, reason: str, result: str) -> None:
        self.reason = reason
        self.result = result


def after_peek(natural: bool, dealer_natural: bool) -> Outcome | None:
    """How a hand ends on the deal, or None if it is played."""
    if dealer_natural:
        return Outcome.BOTH_BLACKJACK if natural else Outcome.DEALER_BLACKJACK
    return Outcome.BLACKJACK if natural else None


def showdown(rules: Rules, total: int, dealer_total: int, dealer_cards: int) -> Outcome:
    """How a hand ends against the dealer's finished hand."""
    if total > 21:
        return Outcome.BOTH_BUST if dealer_total > 21 and rules.both_bust_push else Outcome.BUST
    if dealer_total > 21:
        return Outcome.DEALER_BUST
    if rules.is_dealer_charlie(dealer_total, dealer_cards):
        return Outcome.DEALER_CHARLIE
    if total == dealer_total:
        return Outcome.EQUAL
    return Outcome.HIGHER if total > dealer_total else Outcome.LOWER
