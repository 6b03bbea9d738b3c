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

    @property
    def ranked(self) -> list[Move]:
        """Best first, whether the player could afford it or not."""
        return sorted(self.values, key=self.values.__getitem__, reverse=True)

    @property
    def lead(self) -> float:
        """How far the best move of all is ahead of the next."""
        best, second, *_ = self.ranked
        return self.values[best] - self.values[second]

    @property
    def insuring(self) -> bool:
        return Move.INSURE in self.values

    def within_reach(self) -> "Decision":
        """Without the better moves that the player could not afford."""
        most = self.values[self.best]
        return self._replace(values={m: value for m, value in self.values.items() if value <= most})
