"""A round as it is stored: its rules, secret, seats and moves. The cards follow from those."""

from enum import IntEnum
from functools import lru_cache

import msgspec

from engine import FairDeck, Game, Move, Player, Rules
from engine.rules import RuleValue

# Why a move is graded differently, as bits of Step.marks.
HINTED, FORCED, SHORT_OF_CHIPS = 1, 2, 4

_ENOUGH_FOR_ANY_MOVE = 10**12
_rules_from_values = lru_cache(maxsize=1024)(Rules)


class Stage(IntEnum):
    SEATING = 0
    PLAYING = 1
    SETTLED = 2
    ABANDONED = 3  # Everyone left before the deal, or a reset voided it.


class Seat(msgspec.Struct, array_like=True, gc=False):
    user: int  # 0 once a reset has voided the seat, and in the ledger's copy.
    name: str
    bet: int
    phrase: str
    hinted: bool = False  # The player has seen the hint for the decision before them.


class Step(msgspec.Struct, array_like=True, gc=False):
    seat: int
    move: Move
    marks: int


class Round(msgspec.Struct, array_like=True, tag=1):
    """The tag is the snapshot's format."""

    id: int
    previous: int  # The round before it at the same table, whose buttons may still be pressed.
    stage: Stage
    rule_values: tuple[RuleValue, ...]
    practice: str  # The preset's name, if this is not the house's game.
    bet: int
    secret: bytes
    seats: list[Seat]
    steps: list[Step]

    @property
    def rules(self) -> Rules:
        return _rules_from_values(*self.rule_values)

    def seat_of(self, user: int) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.user == user:
                return number
        return None

    def players(self) -> list[Player]:
        return [Player(seat.name, _ENOUGH_FOR_ANY_MOVE, seat.bet) for seat in self.seats]

    def deal(self, players: list[Player]) -> Game:
        rules = self.rules
        deck = FairDeck(self.secret, [seat.phrase for seat in self.seats], rules.decks)
        return Game(players, rules, deck)

    def replay(self) -> Game:
        game = self.deal(self.players())
        for step in self.steps:
            game.apply(step.move, step.seat)
        return game

    def anonymous(self) -> "Round":
        """The same round with nothing that says who sat in it."""
        seats = [Seat(0, "", seat.bet, seat.phrase) for seat in self.seats]
        return msgspec.structs.replace(self, seats=seats, previous=0)


read_round = msgspec.json.Decoder(Round).decode
