"""The chance that the dealer ends on given hands, with each of many players' hands out of the shoe.

The chance of drawing some cards in one order is a product of falling factorials: one for each
rank, and one for the number of cards. A few ranks at a time, the players' hands have few different
counts, so those parts of the product are worked out once and then only multiplied together.
"""

import numpy as np

from engine.odds.hands import Floats, Ints, counts_in

# Columns of `_with_sizes`, grouped so that each group has a few hundred different counts.
_GROUPS = ([0, 10], [1, 2, 3], [4, 5, 6, 7, 8, 9])
_MOST_CARDS = 32
_ROWS_AT_ONCE = 96  # Keeps the largest matrices in the processor's cache.


class Draws:
    """What can be drawn from a shoe after each of the hands in `keys`."""

    def __init__(self, shoe: Ints, keys: Ints) -> None:
        out = _with_sizes(counts_in(keys))
        self._ways = _ways_to_draw(shoe)
        self._groups = []
        for columns in _GROUPS:
            packed = out[:, columns] @ _MOST_CARDS ** np.arange(len(columns))
            _, examples, places = np.unique(packed, return_index=True, return_inverse=True)
            self._groups.append((columns, out[examples], places))
        # The chance of each hand, in one order, and then of each upcard.
        hand = self._ways[np.arange(out.shape[1]), 0, out].prod(axis=1, keepdims=True)
        self._hand_chances: Floats = hand
        self.dealt: Floats = hand * (shoe - out[:, :-1]) / (shoe.sum() - out[:, -1:]).clip(1)

    def chance_of_any(self, endings: Ints, orders: Floats) -> Floats:
        """By hand and upcard, the joint chance of these endings, given their orders by upcard."""
        drawn = _with_sizes(counts_in(endings))
        (first, first_places), *others = [
            (self._part_of_product(columns, out, drawn), places)
            for columns, out, places in self._groups
        ]
        chances = np.empty_like(self.dealt)
        for start in range(0, len(chances), _ROWS_AT_ONCE):
            part = slice(start, start + _ROWS_AT_ONCE)
            product = first.take(first_places[part], axis=0)
            for factors, places in others:
                product *= factors.take(places[part], axis=0)
            np.matmul(product, orders, out=chances[part])
        chances *= self._hand_chances
        return chances

    def _part_of_product(self, columns: list[int], out: Ints, drawn: Ints) -> Floats:
        product = np.ones((len(out), len(drawn)))
        for column in columns:
            product *= (
                self._ways[column].take(drawn[:, column], axis=1).take(out[:, column], axis=0)
            )
        return product


def _with_sizes(counts: Ints) -> Ints:
    return np.column_stack([counts, counts.sum(axis=1)])


def _ways_to_draw(shoe: Ints) -> Floats:
    """Falling factorials, by rank, cards already out and cards drawn.

    After the ranks comes the whole shoe, inverted, since the chance is divided by that one.
    """
    cards = np.arange(_MOST_CARDS)
    left = np.append(shoe, shoe.sum())[:, None, None] - cards[:, None] - cards[:-1]
    steps = left.clip(0).astype(float)
    steps[-1] = 1 / steps[-1].clip(1)
    return np.insert(steps.cumprod(axis=2), 0, 1, axis=2)
