"""A row number for every hand that has not bust, whatever its suits and order."""

from functools import cache

from engine.cards import NUMERIC_VALUES, SUITS
from engine.rules import ACE, Rules

# A rank is a card's value less one: 0 for an ace, 9 for any ten.
RANKS = range(10)
VALUES = (ACE, *range(2, 11))  # Each rank's `Card.numeric_value`.

# A hand's key is the sum of its cards' keys, which packs a count for each rank into one number.
COUNT_BITS = 5
KEYS = [1 << COUNT_BITS * rank for rank in RANKS]


def cards_in_shoe(rules: Rules, value: int) -> int:
    """How many cards of this numeric value the shoe holds."""
    return list(NUMERIC_VALUES.values()).count(value) * len(SUITS) * rules.decks


@cache
def rows() -> dict[int, int]:
    """The row of each hand's key. Smaller hands come first, and one card's row is its rank."""
    hands = [(KEYS[rank], rank + 1, rank) for rank in RANKS]
    for key, hard, highest in hands:  # The list grows as it is read.
        hands += [(key + KEYS[r], hard + r + 1, r) for r in RANKS[highest : 21 - hard]]
    return {key: row for row, (key, _, _) in enumerate(hands)}
