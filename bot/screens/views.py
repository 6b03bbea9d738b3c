"""The facts of a round. None of them holds the hidden card or a live secret."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from bot.screens.awards import AwardText
from bot.screens.buttons import Practise
from bot.screens.language import Chips, _
from bot.screens.model import Button, Part
from bot.store.snapshot import Stage
from engine import Hand, Move, Player, Rules

Daily = Literal["waiting", "claimed", "off"]


class SeatView(Struct, kw_only=True):
    name: str | None  # None if the seat is void.
    bet: int
    player: Player | None  # None until the cards are dealt.
    allowed: Sequence[Move]
    legal: Sequence[Move]  # Those allowed that the player can afford.
    balance: int
    awards: Sequence[AwardText]


class RoundView(Struct, kw_only=True):
    table: int
    round: int
    step: int
    stage: Stage
    rules: Rules
    bet: int  # The table's.
    style: str
    dealer: Hand
    seats: Sequence[SeatView]
    gifs: Mapping[str, str]

    @property
    def finished(self) -> bool:
        return self.stage is Stage.SETTLED


class LastMove(NamedTuple):
    """What the presser has just done, and to which hand. `move` is None if they only looked."""

    seat: int
    move: Move | None = None
    hand: Hand | None = None


class NextBets(NamedTuple):
    """Each amount is None unless it is affordable and within the limits."""

    betting: bool
    same: int | None = None
    half: int | None = None
    twice: int | None = None
    other: bool = False


class Status(Struct):
    """What a mode says of the player's position. Each mode has its own kind."""

    def lines(self, stake: int | None, finished: bool) -> list[Part]:
        """`stake` is in tenths, and None where there is none."""
        raise NotImplementedError

    def buttons(self, owner: int) -> list[Button]:
        """For between rounds. None of them may stake chips."""
        return []

    def holding(self, balance: int) -> str:
        """This and the next are for the menu of bets."""
        return _("Balance {balance}", balance=Chips(balance))

    def instead_of_betting(self) -> Button:
        return Button(_("Practise"), Practise())

    def may_deal(self) -> bool:
        return True
