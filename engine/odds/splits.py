"""The joint value of splitting a pair, summed over the hands that it makes.

Cards are as likely in one order as in another, so each hand can be valued as if it were played
first. All that it needs to know of the others is which of them drew another card of the pair.
A draw that did not pair is any draw less one that did, so the whole is a sum of single hands,
each with some more of the pair's cards out of the shoe.
"""

from collections.abc import Iterator
from math import comb
from typing import NamedTuple

import numpy as np

from engine.odds.dealer import BUST, DealerOdds
from engine.odds.hand_index import KEYS, RANKS, VALUES
from engine.odds.hands import Flags, Floats, Hands, Ints
from engine.rules import Rules


class Strategy(NamedTuple):
    """How split hands play, by row and upcard. They stand wherever they do neither."""

    hits: Flags
    doubles: Flags


def split_values(
    rules: Rules, pair: int, hands: Hands, scores: Ints, strategy: Strategy, dealer: DealerOdds
) -> list[Floats]:
    """By upcard, the value of splitting whenever one can, with room for 2, 3 ... hands."""
    if rules.split_gets_one_card(VALUES[pair]):
        never = np.zeros_like(strategy.hits)
        one_card = Strategy(hits=never, doubles=never)
        return _values(pair, 2, hands, scores, one_card, dealer) * (rules.max_hands - 1)
    return _values(pair, rules.max_hands, hands, scores, strategy, dealer)


def _values(
    pair: int, most: int, hands: Hands, scores: Ints, strategy: Strategy, dealer: DealerOdds
) -> list[Floats]:
    used, opened, stood = _stakes(pair, hands, strategy)
    # Out of the shoe are each hand's cards, and 1, 2 ... more of the pair's. Many are the same.
    out = hands.keys[used] + np.arange(1, 2 * most - 2)[:, None] * KEYS[pair]
    distinct, places = np.unique(out.ravel(), return_inverse=True)
    all_endings, singles = dealer.endings(distinct), []
    for endings in map(all_endings.of, places.reshape(out.shape)):
        # Each stake is counted as bust, and then put right where it stands.
        bust = endings.value(BUST)
        singles.append(_staked(opened, bust) + _staked(stood, endings.value(scores[used]) - bust))
    unpaired, paired = np.array(singles).swapaxes(0, 1)
    return [_all_hands(limit, unpaired, unpaired + paired) for limit in range(2, most + 1)]


def _staked(stakes: Floats, values: Floats) -> Floats:
    total: Floats = np.einsum("hpu,hu->pu", stakes, values)
    return total


def _stakes(pair: int, hands: Hands, strategy: Strategy) -> tuple[Ints, Floats, Floats]:
    """The rows that carry a stake, the stakes put on them, and those that stand on them.

    Stakes are summed over a hand's orders. They are by row, by whether the second card made a pair,
    and by upcard.
    """
    firsts = hands.after[pair]  # The rows of the first two cards.
    opened = np.zeros((len(hands), 2, len(RANKS)))
    opened[firsts, (np.array(RANKS) == pair) * 1] = 1
    doubled = opened[firsts] * strategy.doubles[firsts, None]
    opened[firsts] -= doubled
    stood = hands.orders(opened, strategy.hits[:, None])
    stood *= ~strategy.hits[:, None]
    opened[firsts] += 2 * doubled
    for third in hands.after[firsts].T:
        alive = third < len(hands)
        stood[third[alive]] += 2 * doubled[alive]
    used = np.flatnonzero(np.einsum("hpu->h", opened) + np.einsum("hpu->h", stood))
    return used, opened[used], stood[used]


def _all_hands(limit: int, unpaired: Floats, unrestricted: Floats) -> Floats:
    """Add up single hands, given their values with 0, 1, 2 ... more of the pair's cards out."""
    total = np.zeros(len(RANKS))
    for resplits, misses in _second_cards(limit):
        free = resplits + 2 - misses  # These got their second card after the last split allowed.
        for count, single, others in ((misses, unpaired, misses - 1), (free, unrestricted, misses)):
            for n in range(others + 1 if count else 0):
                total += count * (-1) ** n * comb(others, n) * single[resplits + n]
    return total


def _second_cards(limit: int, resplits: int = 0, misses: int = 0) -> Iterator[tuple[int, int]]:
    """For each way that second cards can fall while resplits are allowed: pairs, and others."""
    if resplits + 2 in (limit, misses):
        yield resplits, misses
    else:
        yield from _second_cards(limit, resplits + 1, misses)
        yield from _second_cards(limit, resplits, misses + 1)
