"""What the solver found, as plain arrays: quick to look up, and free of NumPy."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf

from engine.game import Game
from engine.odds.chances import Chances, UnseenCards
from engine.odds.hand_index import KEYS, RANKS, VALUES, rows
from engine.people import Player
from engine.rules import Move, RuleError

_KEY_OF_VALUE = dict(zip(VALUES, KEYS, strict=True))
_RANK_OF_VALUE = dict(zip(VALUES, RANKS, strict=True))


@dataclass(frozen=True, slots=True)
class Solution:
    """Expected values under one set of rules, as fractions of the initial bet.

    `tables[n][move]` is for a seat with n + 1 hands; all but the split's are shared. A table
    holds ten values for each hand's row, one for each upcard. Those of moves that need two cards
    stop after the rows of two cards. The two tables of chances are laid out in the same way.
    """

    house_edge: float
    tables: list[dict[Move, Sequence[float]]] = field(repr=False)
    shoe: tuple[int, ...] = field(repr=False)  # How many aces, twos ... tens.
    dealer_busts: Sequence[float] = field(repr=False)
    stand_pushes: Sequence[float] = field(repr=False)

    def values(self, game: Game, seat: int = 0) -> dict[Move, float]:
        """The expected net of each allowed move, from the hand in play and the upcard alone."""
        moves = game.allowed_moves(seat)
        if not moves:
            return {}
        player = game.players[seat]
        tables, place = self.tables[len(player.hands) - 1], _place(game, player)
        return {move: tables[move][place] for move in moves}

    def best(self, game: Game, seat: int = 0) -> Move:
        """The best move that the seat can afford. `game.run(solution.best)` plays a round."""
        moves = game.legal_moves(seat)
        if not moves:
            raise RuleError("This seat has no move to make.")
        player = game.players[seat]
        tables, place = self.tables[len(player.hands) - 1], _place(game, player)
        most = -inf
        for move in moves:
            if (value := tables[move][place]) > most:
                best, most = move, value
        return best

    def chances(self, game: Game, seat: int = 0) -> Chances:
        """The chances behind the decision that this seat has to make."""
        if not game.allowed_moves(seat):
            raise RuleError("This seat has no move to make.")
        player = game.players[seat]
        place = _place(game, player)
        unseen = UnseenCards(game.rules, self.shoe, player.hand, game.dealer.upcard)
        card_busts, card_wins = unseen.card_busts_or_wins()
        net, pushes = self.tables[0][Move.STAND][place], self.stand_pushes[place]
        if game.insuring and player.hand.is_natural(game.rules):
            net, pushes = 1, 0  # A natural beats whatever the dealer goes on to draw.
        # Standing nets the wins less the losses.
        return Chances(
            dealer_busts=self.dealer_busts[place],
            card_busts=card_busts,
            card_wins=card_wins,
            stand_wins=max((1 - pushes + net) / 2, 0),
            stand_pushes=pushes,
            stand_loses=max((1 - pushes - net) / 2, 0),
            dealer_blackjack=unseen.dealer_blackjack() if game.insuring else 0,
        )


def _place(game: Game, player: Player) -> int:
    key = 0
    for card in player.hands[player.turn].cards:
        key += _KEY_OF_VALUE[card.numeric_value]
    return rows()[key] * 10 + _RANK_OF_VALUE[game.dealer.hand.cards[0].numeric_value]
