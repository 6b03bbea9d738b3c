"""A hand of cards."""

from collections.abc import Iterable

from engine import art
from engine.cards import Card
from engine.outcomes import Outcome
from engine.rules import Rules


def best_total(hard: int, has_ace: bool) -> tuple[int, bool]:
    """The total and whether it is soft, given the total with every ace counted as 1."""
    return (hard + 10, True) if has_ace and hard <= 11 else (hard, False)


class Hand:
    __slots__ = ("cards", "doubled", "outcome")

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        self.cards = list(cards)
        self.doubled = False
        self.outcome: Outcome | None = None

    def add(self, card: Card) -> None:
        self.cards.append(card)

    def count(self) -> tuple[int, bool]:
        """The best total of the face-up cards, and whether an ace counts 11 in it."""
        hard, has_ace = 0, False
        for card in self.cards:
            if card.face_up:
                value = card.numeric_value
                if value == 11:
                    value, has_ace = 1, True
                hard += value
        return best_total(hard, has_ace) if has_ace else (hard, False)

    def sum(self) -> int:
        return self.count()[0]

    @property
    def soft(self) -> bool:
        return self.count()[1]

    def is_natural(self, rules: Rules) -> bool:
        """Whether a hand that was not split is a blackjack. This peeks at a face-down card."""
        cards = self.cards
        return len(cards) == 2 and rules.is_natural(cards[0].numeric_value, cards[1].numeric_value)

    def draw(self, width: int = art.PHONE_WIDTH) -> str:
        return art.draw([card.face for card in self.cards], width)

    def __len__(self) -> int:
        return len(self.cards)

    def __str__(self) -> str:
        return self.draw()

    def __repr__(self) -> str:
        return f"<Hand {' '.join(card.code for card in self.cards)}>"
