"""What a finished round does to its player's statistics, and to the community's."""

import math

from bot.casino import boards, grading
from bot.casino.context import CommunityContext
from bot.store.records import DAY_SECONDS, Account, Activity, counters, to_json
from bot.store.snapshot import Round
from engine import Outcome, Player
from engine.odds import Solution
from engine.people import TENTHS

_NATURALS = (Outcome.BLACKJACK, Outcome.BOTH_BLACKJACK)
_ACTIVITY = counters(Activity)


def count_activity(ctx: CommunityContext, account: Account, bet: int = 0, net: int = 0) -> None:
    first_today, account.last_played = account.last_played != ctx.today, ctx.today
    amounts = (int(first_today), 1, bet * TENTHS, net, 0.0)
    ctx.db.transaction.add(_ACTIVITY, (account.community, ctx.today), amounts)


def count_result(account: Account, player: Player) -> None:
    if player.net_tenths > 0:
        account.wins += 1
        account.streak = max(account.streak, 0) + 1
        account.best_streak = max(account.best_streak, account.streak)
    elif player.net_tenths < 0:
        account.losses += 1
        account.streak = min(account.streak, 0) - 1
        account.worst_streak = max(account.worst_streak, -account.streak)
    else:
        account.pushes += 1
    account.blackjacks += player.hands[0].outcome in _NATURALS
    account.ranked = True
    account.win_rate = boards.win_rate_score(account.wins, account.rounds)


def count_chips(ctx: CommunityContext, account: Account, net: int) -> None:
    account.net += net
    account.net_squares += float(net) ** 2
    account.biggest_win = max(account.biggest_win, net)
    # A hand that stands at a season's end counts in that season's last week.
    last_moment = min(ctx.now, (ctx.community.season_ends or math.inf) - 1)
    if account.week != (week := boards.week_of(int(last_moment // DAY_SECONDS))):
        account.week, account.week_net = week, 0
    account.week_net = (account.week_net or 0) + net


def count_practice(account: Account, player: Player, game: str) -> None:
    scores = account.practice_scores()
    wins, rounds = scores.get(game, (0, 0))
    account.practice = to_json(scores | {game: (wins + (player.net_tenths > 0), rounds + 1)})


def grade(
    ctx: CommunityContext, account: Account, round: Round, seat: int, solution: Solution
) -> int:
    """Returns the longest run of best moves that the round reached.

    A hinted move counts as wrong. If it were left out, a hint would hide any mistake.
    """
    made, run = grading.decisions(round, seat, solution), account.best_moves_in_a_row
    for decision in made:
        if not decision.forced:
            right = decision.right and not decision.hinted
            account.decisions += 1
            account.best_decisions += right
            account.best_moves_in_a_row = account.best_moves_in_a_row + 1 if right else 0
            run = max(run, account.best_moves_in_a_row)
    account.accuracy = boards.accuracy_score(account.best_decisions, account.decisions)
    if round.rules.betting:
        expected = grading.expected_net(made, solution) * round.seats[seat].bet * TENTHS
        account.expected += expected
        ctx.db.transaction.add(_ACTIVITY, (account.community, ctx.today), (0, 0, 0, 0, expected))
    return run
