"""How a player has done against what their play should bring."""

from math import erfc, sqrt

from bot.screens.formatting import Net
from bot.screens.language import _
from bot.store.records import Account

_ROUNDS_TO_JUDGE = 10
_RAREST = 1_000_000


def sentences(account: Account) -> list[str]:
    """They name no one, so they suit the player, another member or an admin."""
    expected = round(account.expected)
    facts = {"expected": Net(expected), "net": Net(account.net)}
    done = _("Play like this makes {expected} on average, and the cards brought {net}.", **facts)
    if account.rounds < _ROUNDS_TO_JUDGE or not account.net_squares:
        return [done, _("That is too few rounds to say whether the luck is unusual.")]
    deviations = (account.net - expected) / sqrt(account.net_squares)
    if abs(deviations) < 1:
        return [done, _("That is ordinary luck.")]
    one_in = round(1 / max(erfc(abs(deviations) / sqrt(2)) / 2, 1 / _RAREST))
    if deviations > 0:
        return [done, _("About one player in {number} has luck as good.", number=one_in)]
    return [done, _("About one player in {number} has luck as bad.", number=one_in)]
