"""What the solver found, as plain arrays: quick to look up, and free of NumPy."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.game import Game
from engine.odds.index import KEYS, RANKS, VALUES, rows
from engine.rules import Move

_KEY_OF_VALUE = dict(zip(VALUES, KEYS, strict=True))
_RANK_OF_VALUE = dict(zip(VALUES, RANKS, strict=True))
_SPLIT = Move.SPLIT


@dataclass(frozen=True, slots=True)
class Solution:
    """Expected values under one set of rules, as fractions of the initial bet.

    A table holds ten values for each hand's row, one for each upcard. The tables of moves that
    need two cards stop after those rows. `splits[n]` is for a seat that has n + 1 hands.
    """

    house_edge: float
    tables: dict[Move, Sequence[float]] = field(repr=False)
    splits: list[Sequence[float]] = field(repr=False)

    def values(self, game: Game, seat: int = 0) -> dict[Move, float]:
        """The expected net of each allowed move, from the hand in play and the upcard alone."""
        return self._values(game, seat, game.allowed_moves(seat))

    def best(self, game: Game, seat: int = 0) -> Move:
        """The best move that the seat can afford. `game.run(solution.best)` plays a round."""
        values = self._values(game, seat, game.legal_moves(seat))
        return max(values, key=values.__getitem__)

    def _values(self, game: Game, seat: int, moves: list[Move]) -> dict[Move, float]:
        if not moves:
            return {}
        player = game.players[seat]
        key = 0
        for card in player.hands[player.turn].cards:
            key += _KEY_OF_VALUE[card.numeric_value]
        place = rows()[key] * 10 + _RANK_OF_VALUE[game.dealer.hand.cards[0].numeric_value]
        values = {}
        for move in moves:
            table = self.splits[len(player.hands) - 1] if move is _SPLIT else self.tables[move]
            values[move] = table[place]
        return values
