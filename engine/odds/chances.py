"""The chances behind a decision, which the coach gives as its reasons."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.cards import Card
from engine.hand import Hand
from engine.odds.hand_index import VALUES
from engine.rules import Rules

_ONE_OF_EACH = {value: Card("S", "A" if value == 11 else str(value)) for value in VALUES}


class Chances(NamedTuple):
    """Each is from 0 to 1, and counts the hand in play and the upcard as seen.

    All but `dealer_blackjack` assume that the dealer's peek, if there is one, finds nothing.
    """

    dealer_busts: float  # If the player takes no more cards.
    card_busts: float  # One more card busts the hand.
    card_wins: float  # One more card wins at once, as a Charlie or as 21.
    stand_wins: float
    stand_pushes: float
    stand_loses: float
    dealer_blackjack: float  # 0 unless insurance is being decided.


class UnseenCards:
    """The shoe less a hand and the upcard. The dealer's hidden card is among them."""

    def __init__(self, rules: Rules, shoe: Sequence[int], hand: Hand, upcard: Card) -> None:
        self._rules, self._hand = rules, hand
        seen = [card.numeric_value for card in (*hand.cards, upcard)]
        self._left = {v: max(n - seen.count(v), 0) for v, n in zip(VALUES, shoe, strict=True)}
        self._count = sum(self._left.values())
        # The value that would give the dealer a natural. Most upcards have none.
        self._natural_value = next(
            (v for v in VALUES if rules.is_natural(upcard.numeric_value, v)), 0
        )

    def dealer_blackjack(self) -> float:
        return self._left.get(self._natural_value, 0) / self._count

    def card_busts_or_wins(self) -> tuple[float, float]:
        """The chance that one more card busts the hand, and the chance that it wins at once."""
        busts = wins = 0.0
        for value, card in _ONE_OF_EACH.items():
            after = Hand([*self._hand.cards, card])
            if after.sum() > 21:
                busts += self._comes_next(value)
            elif self._rules.wins_at_once(after.sum(), len(after)):
                wins += self._comes_next(value)
        return busts, wins

    def _comes_next(self, value: int) -> float:
        """The chance of drawing this value, once the peek has found no natural."""
        could_be_hidden = self._count - self._left.get(self._natural_value, 0)
        is_hidden = 0 if value == self._natural_value else self._left[value] / could_be_hidden
        return (self._left[value] - is_hidden) / (self._count - 1)
