"""The dealer's side: what a hand that has stopped drawing is worth.

Every figure here is joint: a value times the chance of being dealt the player's cards, in one
order, and then the upcard. So the values of the ways to go on from a hand simply add up. Rounds
that end at the peek count as nothing.
"""

from typing import NamedTuple

import numpy as np

from engine.game import showdown
from engine.odds.hands import Floats, Hands, Ints, counts_in
from engine.odds.index import RANKS
from engine.rules import Rules

# A hand's standing is its total, or one of these.
BUST, WON = 22, 23

_NET = {"win": 1, "push": 0, "loss": -1}
_LOG_ZERO = -1e4  # Finite, because it is also multiplied by zero.
_MOST_CARDS = 64
_ROWS_AT_ONCE = 64  # Keeps the largest matrix in the processor's cache.


class Worth(NamedTuple):
    """Joint values for one unit staked, by hand and upcard."""

    dealt: Floats  # The chance alone.
    played: Floats  # The chance that the round also goes on after the peek.
    stand: Floats
    bust: Floats  # Were the same cards a bust hand.
    dealer_busts: Floats  # The chance that the dealer also busts.
    pushes: Floats  # The chance that standing also ties.


class DealerOdds:
    def __init__(self, rules: Rules, shoe: Ints, hands: Hands) -> None:
        self._shoe = shoe
        draws = hands.where(rules.dealer_draws)
        orders = hands.orders(np.eye(len(hands), len(RANKS)), draws[:, None])
        # Busts are not listed: they have whatever chance the other endings leave.
        endings = np.flatnonzero(orders.any(axis=1) & ~draws)
        endings = endings[(counts_in(hands.keys[endings]) <= shoe).all(axis=1)]
        kinds: dict[tuple[int, int], list[int]] = {}
        for row in endings.tolist():
            kinds.setdefault((int(hands.totals[row]), int(hands.sizes[row])), []).append(row)
        alike: dict[tuple[int, ...], list[int]] = {}
        for (total, size), members in kinds.items():
            alike.setdefault(_nets(rules, total, size), []).extend(members)
        self._nets = np.array([*alike, _nets(rules, BUST, 0)], dtype=float).T
        self._orders = [orders[members] for members in alike.values()]

        # An ending's log chance is a sum of terms: one for each rank, and one for its size.
        counts = _with_sizes(counts_in(hands.keys[np.concatenate(list(alike.values()))]))
        terms = [(i, n) for i, column in enumerate(counts.T) for n in set(column.tolist()) - {0}]
        self._term_column, self._term_count = np.array(terms).T
        self._has_term = (counts.T[self._term_column] == self._term_count[:, None]).astype(float)
        self._logs = _log_draws(shoe)

    def worth(self, keys: Ints, standings: Ints) -> Worth:
        """The values of hands with these standings, when the cards in `keys` are out."""
        worth = np.empty((len(Worth._fields), len(keys), len(RANKS)))
        for start in range(0, len(keys), 16 * _ROWS_AT_ONCE):
            part = slice(start, start + 16 * _ROWS_AT_ONCE)
            chances = self._chances(counts_in(keys[part]))
            worth[0, part] = chances.sum(axis=0)
            worth[1, part] = np.einsum("e,ehu->hu", self._nets[WON], chances)
            worth[2, part] = np.einsum("he,ehu->hu", self._nets[standings[part]], chances)
            worth[3, part] = np.einsum("e,ehu->hu", self._nets[BUST], chances)
            worth[4, part] = chances[-1]
            ties = (self._nets[standings[part]] == 0) * self._nets[WON]
            worth[5, part] = np.einsum("he,ehu->hu", ties, chances)
        return Worth(*worth)

    def _chances(self, out: Ints) -> Floats:
        """The joint chance of each kind of ending, with busts last, by hand and upcard."""
        counts = _with_sizes(out)
        logs = self._logs[np.arange(counts.shape[1]), counts]
        column = self._term_column
        terms = self._logs[column, counts[:, column] + self._term_count] - logs[:, column]
        upcards = (self._shoe - out) / (self._shoe.sum() - counts[:, -1:]).clip(1)
        possible = np.flatnonzero((out <= self._shoe).all(axis=1))
        chances = np.zeros((len(self._orders) + 1, *out.shape))
        for start in range(0, len(possible), _ROWS_AT_ONCE):
            part = possible[start : start + _ROWS_AT_ONCE]
            endings = terms[part] @ self._has_term
            np.exp(endings, out=endings)
            for kind, orders in enumerate(self._orders):
                chances[kind, part] = endings[:, : len(orders)] @ orders
                endings = endings[:, len(orders) :]
        chances[-1] = upcards - chances.sum(axis=0)
        chances *= np.exp(logs.sum(axis=1))[:, None] * (out < self._shoe)
        return chances


def _nets(rules: Rules, total: int, size: int) -> tuple[int, ...]:
    """What each standing nets against this hand of the dealer's."""
    if rules.natural_tenths and (total, size) == (21, 2):
        return (0,) * (WON + 1)
    charlie = rules.is_dealer_charlie(total, size)
    results = [showdown(own, total, charlie).result for own in range(BUST)]
    bust = showdown(BUST, total, charlie).result if rules.both_bust_push else "loss"
    return tuple(_NET[result] for result in (*results, bust, "win"))


def _with_sizes(counts: Ints) -> Ints:
    return np.column_stack([counts, counts.sum(axis=1)])


def _log_draws(shoe: Ints) -> Floats:
    """Log falling factorials: the ways to draw n of each rank, then one over those of any n."""
    left = np.append(shoe, shoe.sum())[:, None] - np.arange(_MOST_CARDS)
    steps = np.where(left > 0, np.log(left.clip(1)), _LOG_ZERO)
    steps[-1] = -steps[-1].clip(0)
    return np.column_stack([np.zeros(len(steps)), steps.cumsum(axis=1)])
