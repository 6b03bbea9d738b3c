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
    user: int  # 0 once a reset has voided the seat, after /forget, and in the ledger's copy.
    name: str
    bet: int
    phrase: str
    hinted: bool = False  # The player has seen the hint for the decision before them.
    awards: int = 0  # Those that this round has earned them.


class Result(msgspec.Struct, array_like=True, gc=False):
    """How a seat did in a shared table's last round."""

    user: int
    name: str
    net: int


class Step(msgspec.Struct, array_like=True, gc=False):
    seat: int
    move: Move
    marks: int


class Round(msgspec.Struct, array_like=True, tag=1):
    """The tag is the snapshot's format."""

    id: int
    previous: int  # The round before it at the same table, whose buttons may still be pressed.
    stage: Stage
    rule_values: tuple[RuleValue, ...]  # Empty for the casino preset.
    mode: str  # Empty for chips.
    bet: int
    secret: bytes
    seats: list[Seat]
    steps: list[Step]
    language: str = ""  # Of whoever opened a shared table.
    last_results: list[Result] = []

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
        seats = [Seat(user=0, name="", bet=seat.bet, phrase=seat.phrase) for seat in self.seats]
        return msgspec.structs.replace(self, seats=seats, previous=0, language="", last_results=[])

    def forget(self, user: int) -> bool:
        """Take a player's id and name out, and say whether they were here."""
        named: list[Seat | Result] = [*self.seats, *self.last_results]
        theirs = [place for place in named if place.user == user]
        for place in theirs:
            place.user, place.name = 0, ""
        return bool(theirs)


read_round = msgspec.json.Decoder(Round).decode
