"""The people at the table."""

from decimal import Decimal

from engine.cards import Card, Deck
from engine.hand import Hand
from engine.payouts import INSURANCE_COST, TENTHS
from engine.rules import RuleError

__all__ = ["TENTHS", "Dealer", "Player", "as_chips"]


def as_chips(tenths: int) -> Decimal:
    return Decimal(tenths) / TENTHS


def _as_tenths(chips: int | Decimal) -> int:
    tenths = int(chips * TENTHS)
    if tenths != chips * TENTHS:
        raise RuleError(f"Chips are counted in tenths, so a player cannot hold {chips}.")
    return tenths


class Player:
    """One seat. Amounts are kept in whole tenths of a chip, so every payout is exact.

    `bet` is the whole number of chips to stake on each round; 0 means the least allowed.
    """

    __slots__ = (
        "bet",
        "hands",
        "insurance_offered",
        "insured",
        "name",
        "net_tenths",
        "tenths",
        "turn",
    )

    def __init__(self, name: str = "Player", chips: int | Decimal = 1000, bet: int = 0) -> None:
        self.name = name
        self.tenths = _as_tenths(chips)
        self.bet = bet
        self.clear()

    def clear(self) -> None:
        """Make ready for a new round."""
        self.hands = [Hand()]
        self.turn = 0  # The hand in play; past the last once all are played.
        self.insurance_offered = False  # True only until the player answers.
        self.insured = False
        self.net_tenths = 0

    @property
    def chips(self) -> Decimal:
        """The chips that are not at stake."""
        return as_chips(self.tenths)

    @chips.setter
    def chips(self, chips: int | Decimal) -> None:
        self.tenths = _as_tenths(chips)

    @property
    def net(self) -> Decimal:
        """What the finished round won or lost, insurance included."""
        return as_chips(self.net_tenths)

    @property
    def result(self) -> str:
        return "win" if self.net_tenths > 0 else "loss" if self.net_tenths < 0 else "push"

    @property
    def hand(self) -> Hand:
        """The hand in play, or the last one once all are played."""
        return self.hands[min(self.turn, len(self.hands) - 1)]

    @property
    def staked_tenths(self) -> int:
        bets = len(self.hands)
        for hand in self.hands:
            bets += hand.doubled
        return self.bet * (bets * TENTHS + self.insured * INSURANCE_COST)

    def __str__(self) -> str:
        return "\n".join(map(str, self.hands))


class Dealer:
    __slots__ = ("deck", "hand")

    def __init__(self, deck: Deck | None = None) -> None:
        if deck is None:
            deck = Deck()
            deck.shuffle()
        self.deck = deck
        self.hand = Hand()

    def deal(self, face_up: bool = True) -> Card:
        """The next card, from a fresh shoe if this one has run out."""
        try:
            card = self.deck.deal()
        except RuleError:
            self.deck.refill()
            card = self.deck.deal()
        card.face_up = face_up
        return card

    @property
    def upcard(self) -> Card:
        return self.hand.cards[0]

    def __str__(self) -> str:
        return str(self.hand)
