"""The dealer's side: what a hand that has stopped drawing is worth.

Every figure here is joint: a value times the chance of being dealt the player's cards, in one
order, and then the upcard. So the values of the ways to go on from a hand simply add up. Rounds
that end at the peek count as nothing.
"""

from functools import cache

import numpy as np

from engine.odds.draws import Draws
from engine.odds.hand_index import RANKS
from engine.odds.hands import Floats, Hands, Ints, counts_in
from engine.outcomes import showdown
from engine.payouts import TENTHS, hand_net
from engine.rules import Rules

# A hand's score is its total, or one of these. WON is a hand that won without the dealer playing.
BUST, WON = 22, 23


class Endings:
    """How the dealer ends, for some hands. Endings that treat every score alike are one kind."""

    def __init__(self, nets: Floats, chances: Floats) -> None:
        self._nets = nets  # By score and kind.
        self._chances = chances  # By kind, hand and upcard. Naturals are first and busts last.

    def of(self, rows: Ints) -> "Endings":
        return Endings(self._nets, self._chances.take(rows, axis=1))

    @property
    def dealer_natural(self) -> Floats:
        chances: Floats = self._chances[0]
        return chances

    @property
    def dealer_busts(self) -> Floats:
        chances: Floats = self._chances[-1].clip(0)
        return chances

    def played(self) -> Floats:
        """The chance that the round goes on after the peek."""
        chances: Floats = self._chances[1:].sum(axis=0)
        return chances

    def value(self, scores: Ints | int) -> Floats:
        """The net for one bet staked, with a score for each hand or one for all."""
        return self._weighted(self._nets[scores])

    def pushes(self, scores: Ints) -> Floats:
        return self._weighted((self._nets[scores] == 0) * 1.0)

    def _weighted(self, weights: Floats) -> Floats:
        total: Floats = np.einsum("...k,k...u->...u", weights[..., 1:], self._chances[1:])
        return total


class DealerOdds:
    def __init__(self, rules: Rules, shoe: Ints, hands: Hands) -> None:
        self._shoe = shoe
        draws = hands.where(rules.dealer_draws)
        orders = hands.orders(np.eye(len(hands), len(RANKS)), draws[:, None])
        # Busts are not listed: they have whatever chance the other endings leave.
        ends = orders.any(axis=1) & ~draws & (counts_in(hands.keys) <= shoe).all(axis=1)
        natural = hands.where_two_cards(rules.is_natural)

        @cache
        def nets(total: int, size: int) -> tuple[float, ...]:
            """What each score nets against this hand of the dealer's."""
            outcomes = [showdown(rules, score, total, size) for score in range(WON)]
            return (*(hand_net(rules, outcome) / TENTHS for outcome in outcomes), 1)

        kinds: dict[tuple[float, ...], list[int]] = {}
        kinds[(0,) * (WON + 1)] = np.flatnonzero(ends & natural).tolist()
        totals, sizes = hands.totals.tolist(), hands.sizes.tolist()
        for row in np.flatnonzero(ends & ~natural).tolist():
            kinds.setdefault(nets(totals[row], sizes[row]), []).append(row)
        self._nets = np.array([*kinds, nets(BUST, 0)]).T
        self._kinds = [(hands.keys[rows], orders[rows]) for rows in kinds.values()]

    def endings(self, keys: Ints) -> Endings:
        """How the dealer ends when the cards in each of `keys` are out of the shoe."""
        draws = Draws(self._shoe, keys)
        chances = np.empty((len(self._kinds) + 1, len(keys), len(RANKS)))
        for kind, (endings, orders) in enumerate(self._kinds):
            chances[kind] = draws.chance_of_any(endings, orders)
        chances[-1] = draws.dealt - chances[:-1].sum(axis=0)
        return Endings(self._nets, chances)
