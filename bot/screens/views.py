"""What the screens are told about a round. None of it holds the hidden card or a live secret."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from bot.screens.words import Daily
from engine import Card, Hand, Move, Player, Rules


class SeatView(Struct):
    name: str
    bet: int
    player: Player | None  # None until the cards are dealt.
    moves: Sequence[Move]
    balance: int
    wins: int
    rounds: int
    daily: Daily = "off"
    void: bool = False


class RoundView(Struct):
    table: int
    round: int
    step: int
    rules: Rules
    practice: str
    bet: int  # The table's.
    style: str
    dealer: Hand
    seats: Sequence[SeatView]
    finished: bool
    deadline: float | None
    gifs: Mapping[str, str]


class Decision(NamedTuple):
    """One choice in a round. `values` are in bets, for every move that the rules allowed."""

    cards: Sequence[Card]
    upcard: Card
    move: Move
    values: Mapping[Move, float]
    best: Move  # Of those that the player could afford.
    hinted: bool
    forced: bool

    @property
    def cost(self) -> float:
        return self.values[self.best] - self.values[self.move]

    @property
    def right(self) -> bool:
        return self.cost < 1e-9
