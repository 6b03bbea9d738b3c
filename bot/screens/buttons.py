"""The buttons that many screens share. A verb and its fields never change once released."""

import msgspec

from bot.screens.language import Message, _
from bot.screens.model import Button, Press
from engine import Move

# Translators: the next page of a list, and also the next hand of a drill.
NEXT = Message("Next")
LABELS = {
    # Translators: the moves are buttons, three to a row on a phone. See the glossary.
    Move.HIT: Message("Hit"),
    Move.STAND: Message("Stand"),
    Move.DOUBLE: Message("Double"),
    Move.SPLIT: Message("Split"),
    Move.SURRENDER: Message("Surrender"),
    Move.INSURE: Message("Insurance"),
    Move.DECLINE: Message("No insurance"),
}


class OfRound(Press, frozen=True):
    table: int
    round: int


class Play(OfRound, frozen=True):
    """A move, which is its verb. It counts only if the presser has not moved since `step`."""

    step: int
    in_my_hand: int = 0

    @property
    def move(self) -> Move:
        return Move(self.VERB)


PLAYS: dict[Move, type[Play]] = {
    move: msgspec.defstruct(move.title(), [], bases=(Play,), namespace={"VERB": move.value})  # type: ignore[misc]
    for move in Move
}


class Hint(OfRound, frozen=True):
    VERB = "hint"
    step: int


class Review(OfRound, frozen=True):
    VERB = "review"


class Receipt(OfRound, frozen=True):
    VERB = "receipt"


class Again(OfRound, frozen=True):
    VERB = "again"
    row: int = 1  # As a Bet's.


class Back(OfRound, frozen=True):
    """From the bets on offer to the finished round."""

    VERB = "back"


class OtherBet(Press, frozen=True):
    VERB = "other"
    owner: int
    mode: str


class Bet(Press, frozen=True):
    """Deals in the same message, if the round `after` is still the player's latest."""

    VERB = "bet"
    owner: int
    mode: str
    after: int
    bet: int
    row: int  # Where it stands, so that the next screen can keep its own bets out of that row.


class Deal(Press, frozen=True):
    """As Bet, for chips and in a new message. Anyone but `player` is offered bets of their own."""

    VERB = "deal"
    player: int
    after: int
    bet: int  # 0 where the house plays without betting.


class Resume(Press, frozen=True):
    """The presser's unfinished round, or else bets to choose from."""

    VERB = "resume"


class Practise(Press, frozen=True):
    VERB = "practise"


class Run(Press, frozen=True):
    """Runs a command with no options for whoever presses it, in a new message."""

    VERB = "run"
    command: str


def pages(previous: Press | None, following: Press | None) -> list[list[Button]]:
    row = [Button(_("Previous"), previous)] if previous else []
    row += [Button(NEXT(), following)] if following else []
    return [row] if row else []


def in_rows(buttons: list[Button], width: int) -> list[list[Button]]:
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


class MoveList(tuple[Move, ...]):
    def __format__(self, _: str) -> str:
        return ", ".join(LABELS[move]() for move in self)
