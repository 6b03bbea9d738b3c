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

from engine.odds.dealer import DealerOdds
from engine.odds.hands import Flags, Floats, Hands, Ints
from engine.odds.index import ACE, KEYS, RANKS


class Strategy(NamedTuple):
    """How split hands play, by row and upcard. They stand wherever they do neither."""

    hits: Flags
    doubles: Flags


def split_values(
    pair: int, most: int, hands: Hands, standings: Ints, strategy: Strategy, dealer: DealerOdds
) -> list[Floats]:
    """By upcard, the value of splitting whenever one can, up to 2, 3 ... `most` hands."""
    if pair == ACE:  # One card each, and no choice.
        never = np.zeros_like(strategy.hits)
        return _values(pair, 2, hands, standings, Strategy(never, never), dealer) * (most - 1)
    return _values(pair, most, hands, standings, strategy, dealer)


def _values(
    pair: int, most: int, hands: Hands, standings: Ints, strategy: Strategy, dealer: DealerOdds
) -> list[Floats]:
    opened, stood = _stakes(pair, hands, strategy)
    used = np.flatnonzero((opened + stood).any(axis=(1, 2)))
    opened, stood = opened[used], stood[used]
    singles = []
    for others in range(1, 2 * most - 2):
        worth = dealer.worth(hands.keys[used] + others * KEYS[pair], standings[used])
        # Each stake is counted as bust, and then put right where it stands.
        gain = worth.stand - worth.bust
        singles.append((opened * worth.bust[:, None] + stood * gain[:, None]).sum(axis=0))
    unpaired, paired = np.array(singles).swapaxes(0, 1)
    return [_all_hands(limit, unpaired, unpaired + paired) for limit in range(2, most + 1)]


def _stakes(pair: int, hands: Hands, strategy: Strategy) -> tuple[Floats, Floats]:
    """The stakes on each first two cards, and on each hand that stands, over all its orders.

    Both are by row, by whether the second card made a pair, and by upcard.
    """
    hits, doubles = strategy.hits[:, None], strategy.doubles[:, None]
    starts = np.zeros((len(hands), 2, len(RANKS)))
    for rank in RANKS:
        starts[hands.after[pair, rank], int(rank == pair)] = 1
    doubled = 2 * starts * doubles
    stood = hands.orders(starts * ~doubles, hits) * ~hits
    stood += hands.orders(doubled, doubles) - doubled
    return starts + doubled / 2, stood


def _all_hands(limit: int, unpaired: Floats, unrestricted: Floats) -> Floats:
    """Add up single hands, given their values with 0, 1, 2 ... more of the pair's cards out."""
    total = np.zeros(len(RANKS))
    for resplits, misses in _courses(limit):
        free = resplits + 2 - misses  # These got their second card after the last split allowed.
        for count, single, others in ((misses, unpaired, misses - 1), (free, unrestricted, misses)):
            for n in range(others + 1 if count else 0):
                total += count * (-1) ** n * comb(others, n) * single[resplits + n]
    return total


def _courses(limit: int, resplits: int = 0, misses: int = 0) -> Iterator[tuple[int, int]]:
    """For each way that second cards can fall while resplits are allowed: pairs, and others."""
    if resplits + 2 in (limit, misses):
        yield resplits, misses
    else:
        yield from _courses(limit, resplits + 1, misses)
        yield from _courses(limit, resplits, misses + 1)
