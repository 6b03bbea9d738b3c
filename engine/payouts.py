"""What moves cost and what hands pay, in tenths of the bet, for both the game and the solver."""

from engine.outcomes import Outcome
from engine.rules import Move, Rules

TENTHS = 10
INSURANCE_COST = TENTHS // 2
# What a move adds to the stake.
COSTS = {Move.DOUBLE: TENTHS, Move.SPLIT: TENTHS, Move.INSURE: INSURANCE_COST}

_NET_OF_RESULT = {"win": TENTHS, "push": 0, "loss": -TENTHS}
# Looking a member up on its enum is slow enough to show in a simulation.
_BLACKJACK, _SURRENDER = Outcome.BLACKJACK, Outcome.SURRENDER


def hand_net(rules: Rules, outcome: Outcome) -> int:
    """What a hand wins or loses for each bet staked on it."""
    if outcome is _BLACKJACK:
        return rules.natural_tenths
    if outcome is _SURRENDER:
        return -TENTHS // 2
    return _NET_OF_RESULT[outcome.result]


def insurance_net(dealer_natural: bool) -> int:
    return 2 * INSURANCE_COST if dealer_natural else -INSURANCE_COST
