"""A card, and the decks that cards are dealt from."""

import random
from collections import Counter
from collections.abc import Iterable
from typing import Self

from engine import art
from engine.rules import RuleError

SUITS = "♤♡♧♢"
NUMERIC_VALUES = {"A": 11, **{str(n): n for n in range(2, 11)}, "J": 10, "Q": 10, "K": 10}
SUIT_LETTERS = dict(zip(SUITS, "SHCD", strict=True))
_SUIT_NAMES = dict(zip(SUITS, ("Spades", "Hearts", "Clubs", "Diamonds"), strict=True))
_VALUE_NAMES = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}
_TYPED_SUITS = dict(zip(SUITS + "♠♥♣♦" + "SHCD", SUITS * 3, strict=True))
# Receipts pick cards by their place in this order, so it never changes.
_NEW_DECK = [(suit, value) for suit in SUITS for value in NUMERIC_VALUES]


class Card:
    """`Card("♡", "Q")`. An ace's numeric_value is 11; a hand counts it as 1 when it must."""

    __slots__ = ("face_up", "numeric_value", "suit", "value")

    def __init__(self, suit: str, value: str, face_up: bool = True) -> None:
        try:
            self.suit = _TYPED_SUITS[suit]
            self.numeric_value = NUMERIC_VALUES[value]
        except KeyError:
            raise RuleError(
                f"{value}{suit} is not a card. Write its rank and then its suit: AS, 10H, QD."
            ) from None
        self.value = value
        self.face_up = face_up

    @classmethod
    def parse(cls, code: str) -> Self:
        """Read a rank and then a suit, as in `AS`, `10H` or `qd`."""
        code = code.strip().upper()
        return cls(code[-1:], code[:-1])

    @property
    def face(self) -> tuple[str, str]:
        """The value and suit that an onlooker sees."""
        return (self.value, self.suit) if self.face_up else ("?", " ")

    @property
    def code(self) -> str:
        return self.value + SUIT_LETTERS[self.suit] if self.face_up else "?"

    @property
    def name(self) -> str:
        if not self.face_up:
            return "a hidden card"
        return f"{_VALUE_NAMES.get(self.value, self.value)} of {_SUIT_NAMES[self.suit]}"

    def __eq__(self, other: object) -> bool:
        """Cards of the same suit and value are equal, whichever way up they lie."""
        if not isinstance(other, Card):
            return NotImplemented
        return (self.suit, self.value) == (other.suit, other.value)

    def __hash__(self) -> int:
        return hash((self.suit, self.value))

    def __str__(self) -> str:
        return art.draw([self.face])

    def __repr__(self) -> str:
        return f"<Card {self.code}>"


class Deck:
    """One or more decks of 52 cards, in new-deck order until shuffled."""

    can_refill = True  # Otherwise a Game keeps enough to undo a step that runs out of cards.

    def __init__(self, decks: int = 1) -> None:
        _check_decks(decks)
        self.decks = decks
        self._random: random.Random | None = None
        self.refill()

    def refill(self) -> None:
        """Start again with every card."""
        self._left = _NEW_DECK * self.decks

    def shuffle(self, source: random.Random | None = None) -> None:
        """Put the cards left in random order, by the operating system's randomness by default."""
        # Picking at random as each card is dealt costs only the cards that are used.
        self._random = source or random.SystemRandom()

    def deal(self) -> Card:
        if not self._left:
            raise RuleError("The deck is empty.")
        return Card(*self._left.pop(self._pick(len(self._left))))

    def _pick(self, left: int) -> int:
        return self._random.randrange(left) if self._random else 0

    def __len__(self) -> int:
        return len(self._left)


class StackedDeck(Deck):
    """Deals the given cards in order: `StackedDeck("AS 10H 5C 9D")`."""

    can_refill = False

    def __init__(self, codes: str | Iterable[str], decks: int = 8) -> None:
        _check_decks(decks)
        cards = [Card.parse(code) for code in (codes.split() if isinstance(codes, str) else codes)]
        # After a whole shoe, a round goes on from a fresh one.
        for start in range(0, len(cards), 52 * decks):
            shoe = Counter(card.code for card in cards[start : start + 52 * decks])
            code, copies = shoe.most_common(1)[0]
            if copies > decks:
                raise RuleError(f"{code} is given {copies} times, but the shoe holds {decks}.")
        self.decks, self._random = decks, None
        self._left = [(card.suit, card.value) for card in cards]

    def refill(self) -> None:
        raise RuleError("Too few cards: the round needs another.")


def _check_decks(decks: int) -> None:
    if not isinstance(decks, int) or decks < 1:
        raise RuleError("A shoe holds a whole number of decks, 1 or more.")
