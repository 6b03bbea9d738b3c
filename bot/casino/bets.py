"""Which bets a player can make, and which to offer them."""

from bot.casino import daily, parsing
from bot.casino.modes import Purse
from bot.casino.player import PlayerContext
from bot.screens import play
from bot.screens.language import Chips
from bot.screens.notice import Refusal
from bot.screens.views import NextBets
from bot.store.snapshot import Round
from engine import Rules
from engine.people import TENTHS

_FIRST_BET = 10
_ROUND_AMOUNTS = [1, 5, *(step * 10**power for power in range(9) for step in (10, 25, 50))]
_SHARES_OFFERED = (0.01, 0.05, 0.1, 0.25, 0.5)  # Of the largest bet possible.


def usual(rules: Rules, purse: Purse) -> int:
    """What a player bets by naming no amount."""
    return min(max(purse.last_bet or _FIRST_BET, rules.min_bet), rules.max_bet)


def largest(rules: Rules, balance: int) -> int:
    return min(balance // TENTHS, rules.max_bet)


def is_possible(bet: int, rules: Rules, balance: int) -> bool:
    return not rules.betting or rules.min_bet <= bet <= largest(rules, balance)


def after(round: Round, rules: Rules, balance: int) -> NextBets:
    """What a finished round offers, under the rules of the next."""
    if not rules.betting:
        return NextBets(betting=False)
    same, half, twice = (
        bet if round.rules.betting and is_possible(bet, rules, balance) else None
        for bet in (round.bet, round.bet // 2, round.bet * 2)
    )
    any_bet = is_possible(rules.min_bet, rules, balance)
    return NextBets(betting=True, same=same, half=half, twice=twice, other=any_bet)


def menu(rules: Rules, purse: Purse) -> list[int]:
    """A few round amounts, the usual bet in place of the nearest, and the largest bet possible."""
    most, bet = largest(rules, purse.balance), usual(rules, purse)
    amounts = {
        max([rules.min_bet, *(amount for amount in _ROUND_AMOUNTS if amount <= most * share)])
        for share in _SHARES_OFFERED
    }
    if bet < most:
        amounts = amounts - {min(amounts, key=lambda amount: abs(amount - bet))} | {bet}
    return sorted(amounts | {most})


def checked(
    ctx: PlayerContext, bet: str | int | None, rules: Rules, purse: Purse, *, at_table: bool = False
) -> int:
    """The bet in whole chips, from what was typed or pressed, within the limits and the purse."""
    if not rules.betting:
        return 1
    affordable = purse.balance // TENTHS
    if affordable < rules.min_bet:
        raise too_poor(ctx, rules, purse)
    amount = parsing.bet(
        str(usual(rules, purse) if bet is None else bet),
        ctx.language,
        affordable=affordable,
        least=rules.min_bet,
        most=rules.max_bet,
    )
    if amount > affordable:
        message = play.NOT_ENOUGH_FOR_TABLE if at_table else play.NOT_ENOUGH
        refusal = Refusal(message, count=Chips(purse.balance), bet=amount)
        solo = purse is ctx.account and not at_table
        raise refusal.offering(play.OFFER_OTHER_BET) if solo else refusal
    return amount


def too_poor(ctx: PlayerContext, rules: Rules, purse: Purse) -> Refusal:
    offer = daily.offer(ctx, ctx.account)
    refusal = Refusal(
        play.BELOW_MINIMUM, count=Chips(purse.balance), least=rules.min_bet, more=play.MORE[offer]
    )
    return refusal.offering(*play.ways_out(offer))
