"""How a player has done against what their play should bring."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import erfc, sqrt
from typing import NamedTuple

from msgspec import Struct

from bot.screens import language
from bot.screens.formatting import Net
from bot.screens.language import Message, _, plural
from bot.screens.markup import Name
from bot.screens.model import Audience, Press, Screen
from bot.store.records import Account
from engine.people import TENTHS

NOTHING_TO_DRAW = Message("There are no recent rounds for chips to draw.")

_ROUNDS_TO_JUDGE = 10
_RAREST = 1_000_000


def sentences(account: Account) -> list[str]:
    """They name no one, so they suit the player, another member or an admin."""
    done = _against_expected(account.net, account.expected)
    if account.rounds < _ROUNDS_TO_JUDGE or not account.net_squares:
        return [done, _("That is too few rounds to say whether the luck is unusual.")]
    deviations = (account.net - account.expected) / sqrt(account.net_squares)
    if abs(deviations) < 1:
        return [done, _("That is ordinary luck.")]
    chance = max(erfc(abs(deviations) / sqrt(2)) / 2, 1 / _RAREST)
    one_in = round(float(f"{1 / chance:.1g}"))  # It is an estimate, good for one figure.
    if deviations > 0:
        return [done, _("About one player in {number} is this lucky.", number=one_in)]
    return [done, _("About one player in {number} is this unlucky.", number=one_in)]


def _against_expected(net: int, expected: float) -> str:
    facts = {"expected": Net(round(expected)), "net": Net(net)}
    # Translators: both figures are signed, such as +37.5 and -4.
    return _(
        "The result is {net} chips. With average luck, the same bets and moves give {expected}.",
        **facts,
    )


class ShowGraph(Press, frozen=True):
    VERB = "luck"
    player: int


class RoundLuck(NamedTuple):
    """In tenths of a chip."""

    net: int
    expected: float
    swing: float  # The standard deviation of such a round.


class Graph(Struct, kw_only=True):
    name: str
    rounds: Sequence[RoundLuck]  # Oldest first.

    def screen(self) -> Screen:
        nets, expected, swings = zip(*self.rounds, strict=True)
        reader = language.current()

        def draw() -> bytes:
            from bot.screens.pictures import luck

            spread = [
                sqrt(variance)
                for variance in accumulate(((s / TENTHS) ** 2 for s in swings), initial=0)
            ]
            with language.speaking(reader):
                return luck.draw(_running(nets), _running(expected), _axis_label, spread)

        parts = [
            plural(
                "{name}: chips won and lost over {count} round.",
                "{name}: chips won and lost over the last {count} rounds.",
                len(nets),
                name=Name(self.name),
            ),
            _against_expected(sum(nets), sum(expected)),
            _(
                "The solid yellow line is what happened, and the dashed blue line is the average "
                "for such play. At any point, about 19 players in 20 are inside the shaded band."
            ),
        ]
        return Screen(_("Luck graph"), parts, audience=Audience.CALLER, draw=draw)


def _running(tenths: Iterable[float]) -> list[float]:
    return [total / TENTHS for total in accumulate(tenths, initial=0)]


def _axis_label(chips: float) -> str:
    return f"{Net(round(chips * TENTHS))}"
