"""Every hand that has not bust, as arrays by row, and the hand that each card turns it into."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from engine.hand import best_total
from engine.odds.index import ACE, COUNT_BITS, KEYS, RANKS, rows

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]


def counts_in(keys: Ints) -> Ints:
    """How many cards of each rank these keys hold."""
    counts: Ints = keys[:, None] // np.array(KEYS) % (1 << COUNT_BITS)
    return counts


class Hands:
    def __init__(self) -> None:
        row_of = rows()
        self.keys: Ints = np.array(list(row_of))
        counts = counts_in(self.keys)
        self.sizes: Ints = counts.sum(axis=1)
        hard, aces = counts @ (np.array(RANKS) + 1), counts[:, ACE] > 0
        counted = list(map(best_total, hard.tolist(), aces.tolist()))
        self.totals: Ints = np.array([total for total, _ in counted])
        self._facts = list(zip(counted, self.sizes.tolist(), strict=True))
        # By row and rank, the row after drawing. A bust is one row past the last.
        bust = len(row_of)
        self.after: Ints = np.array([[row_of.get(h + card, bust) for card in KEYS] for h in row_of])
        starts = np.searchsorted(self.sizes, range(1, self.sizes[-1] + 2))
        self.by_size = [slice(start, stop) for start, stop in pairwise(starts.tolist())]
        self.two_cards = self.by_size[1]

    def __len__(self) -> int:
        return len(self.keys)

    def where(self, test: Callable[[int, bool, int], bool]) -> Flags:
        """Whether `test(total, soft, number of cards)` holds for each hand."""
        return np.array([test(total, soft, size) for (total, soft), size in self._facts])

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
            for after in self.after[part][some].T:
                reached[after] += drawing
        return reached[:-1]
