"""Playing many rounds of the real game, to check the solver by experiment."""

import random
from dataclasses import dataclass, replace
from math import floor, sqrt

from engine.cards import Card, Deck
from engine.game import Chooser, Game
from engine.people import TENTHS, Player
from engine.rules import Rules


@dataclass(frozen=True)
class Tally:
    """Sums of whole tenths of a bet, so the order in which tallies are added changes nothing."""

    rounds: int = 0
    net: int = 0
    net_squared: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.rounds + other.rounds, self.net + other.net, self.net_squared + other.net_squared
        )

    @property
    def house_edge(self) -> float:
        return -self.net / (TENTHS * self.rounds)

    @property
    def standard_error(self) -> float | None:
        """Of the house edge. One round has no spread to reckon it from."""
        if self.rounds < 2:
            return None
        spread = (self.rounds * self.net_squared - self.net**2) / (self.rounds - 1)
        return sqrt(spread) / (TENTHS * self.rounds)


class _ReusedDeck(Deck):
    """Deals the same Card objects round after round, which suits a round that no one keeps."""

    def __init__(self, decks: int, seed: str) -> None:
        new = Deck(decks)
        self._cards = [new.deal() for _ in range(len(new))]
        self._chance = random.Random(seed).random
        self.refill()

    def refill(self) -> None:
        self._count = len(self._cards)

    def deal(self) -> Card:
        # One step of a Fisher-Yates shuffle. One seat never runs through a whole deck.
        cards, place = self._cards, floor(self._chance() * self._count)
        self._count = last = self._count - 1
        card = cards[place]
        cards[place], cards[last] = cards[last], card
        return card

    def __len__(self) -> int:
        return self._count


def play_rounds(rules: Rules, choose: Chooser, rounds: int, seed: str) -> Tally:
    """Play one seat, which can afford every move, from a full shoe each round."""
    rules = replace(rules, betting=False)
    deck, player = _ReusedDeck(rules.decks, seed), Player(bet=1)
    net = net_squared = 0
    for _ in range(rounds):
        deck.refill()
        Game(player, rules, deck).run(choose)
        net += player.net_tenths
        net_squared += player.net_tenths * player.net_tenths
    return Tally(rounds, net, net_squared)
