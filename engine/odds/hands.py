"""Every hand that has not bust, as arrays by row, and the hand that each card turns it into."""

from collections.abc import Callable
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

from engine.hand import best_total
from engine.odds.hand_index import COUNT_BITS, KEYS, RANKS, VALUES, rows

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]


def counts_in(keys: Ints) -> Ints:
    """How many cards of each rank these keys hold."""
    counts: Ints = (keys[:, None] >> COUNT_BITS * np.array(RANKS)) & ((1 << COUNT_BITS) - 1)
    return counts


class Hands:
    def __init__(self) -> None:
        self.keys: Ints = np.array(list(rows()))
        counts = counts_in(self.keys)
        self.sizes: Ints = counts.sum(axis=1)
        points = np.array(RANKS) + 1  # With an ace as 1.
        hard = counts @ points

        # The rules tell hands apart only by total, softness and size, so they are asked once each.
        facts = hard, counts[:, 0] > 0, self.sizes
        packed = np.ravel_multi_index(facts, (22, 2, 22))
        _, examples, self._kinds = np.unique(packed, return_index=True, return_inverse=True)
        distinct = zip(*(fact[examples].tolist() for fact in facts), strict=True)
        self._facts = [(*best_total(total, ace), size) for total, ace, size in distinct]
        self.totals: Ints = np.array(self._facts)[self._kinds, 0]

        # By row and rank, the row after drawing. A bust is one row past the last.
        self.after: Ints = np.full(counts.shape, len(self))
        alive, by_key = hard[:, None] + points <= 21, self.keys.argsort()
        drawn = (self.keys[:, None] + KEYS)[alive]
        self.after[alive] = by_key[np.searchsorted(self.keys[by_key], drawn)]

        starts = np.searchsorted(self.sizes, range(1, self.sizes[-1] + 2))
        self.by_size = [slice(start, stop) for start, stop in pairwise(starts.tolist())]
        self.two_cards = self.by_size[1]

    def __len__(self) -> int:
        return len(self.keys)

    def where(self, test: Callable[[int, bool, int], bool]) -> Flags:
        """Whether `test(total, soft, number of cards)` holds for each hand."""
        flags: Flags = np.array([test(*facts) for facts in self._facts])[self._kinds]
        return flags

    def where_two_cards(self, test: Callable[[int, int], bool]) -> Flags:
        """Whether each hand is two cards, for whose numeric values `test` holds."""
        flags = np.zeros(len(self), dtype=bool)
        for first, second in product(RANKS, RANKS):
            flags[self.after[first, second]] = test(VALUES[first], VALUES[second])
        return flags

    def sum_after(self, values: Floats, part: slice) -> Floats:
        """For some rows, the sum of `values` over the cards that do not bust them."""
        after = self.after[part]
        alive = after < len(self)
        total: Floats = np.einsum("hc,hcu->hu", alive, values[after * alive])
        return total

    def orders(self, starts: Floats, draws: Flags) -> Floats:
        """In how many orders each hand is reached from `starts`, taking a card where `draws`."""
        reached = np.concatenate([starts, np.zeros_like(starts[:1])])
        for part in self.by_size:
            drawing = reached[part] * draws[part]
            some = np.flatnonzero(drawing.reshape(len(drawing), -1).any(axis=1))
            drawing = drawing[some]
            for after in self.after[part][some].T if len(some) else ():
                reached[after] += drawing
        return reached[:-1]
