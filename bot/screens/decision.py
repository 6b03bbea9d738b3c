"""One choice in a round, with what the solver says of it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine import Card, Move
from engine.odds.chances import Chances

CLOSE_CALL = 0.01  # In bets. A move that gives away no more than this counts as right.


class Decision(NamedTuple):
    """`values` are in bets, for every move that the rules allowed."""

    cards: Sequence[Card]
    upcard: Card
    move: Move
    values: Mapping[Move, float]
    best: Move  # Of those that the player could afford.
    hinted: bool
    forced: bool
    chances: Chances | None

    @property
    def cost(self) -> float:
        return self.values[self.best] - self.values[self.move]

    @property
    def right(self) -> bool:
        return self.cost <= CLOSE_CALL
