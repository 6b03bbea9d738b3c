"""What a finished round does to a player's statistics."""

from bot.screens.standing import MILLION, ROUNDS_TO_RANK
from bot.screens.views import Decision
from bot.store.records import Account, to_json
from bot.store.snapshot import FORCED, HINTED, SHORT_OF_CHIPS, Round
from engine import Game, Move, Outcome, Player
from engine.odds import Solution
from engine.people import TENTHS

_NATURALS = (Outcome.BLACKJACK, Outcome.BOTH_BLACKJACK)
_NEED_CHIPS = (Move.DOUBLE, Move.SPLIT, Move.INSURE)


def count_round(account: Account, player: Player, net: int) -> None:
    """`net` is the chips won, which is 0 without betting."""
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
    account.net += net
    account.biggest_win = max(account.biggest_win, net)
    account.ranked = 1
    if account.rounds >= ROUNDS_TO_RANK:
        account.win_rate = account.wins * MILLION // account.rounds


def count_practice(account: Account, player: Player, game: str) -> None:
    scores = account.practice_scores()
    wins, rounds = scores.get(game, (0, 0))
    account.practice = to_json(scores | {game: (wins + (player.net_tenths > 0), rounds + 1)})


def grade(account: Account, round: Round, seat: int, solution: Solution) -> None:
    expected = -solution.house_edge
    for decision in decisions(round, seat, solution):
        # The house edge assumes the best move of all, affordable or not, and no insurance.
        ideal = 0.0 if Move.INSURE in decision.values else max(decision.values.values())
        expected += decision.values[decision.move] - ideal
        if not (decision.hinted or decision.forced):
            account.decisions += 1
            account.best_decisions += decision.right
    if round.rules.betting:
        account.expected += expected * round.seats[seat].bet * TENTHS
    if min(account.rounds, account.decisions) >= ROUNDS_TO_RANK:
        account.accuracy = account.best_decisions * MILLION // account.decisions


def decisions(round: Round, seat: int, solution: Solution) -> list[Decision]:
    found, game = [], round.deal(round.players())
    for number, step in enumerate(round.steps, 1):
        if step.seat == seat:
            found.append(weigh(game, seat, solution, step.move, step.marks))
        if number < len(round.steps):
            game.apply(step.move, step.seat)
    return found


def weigh(game: Game, seat: int, solution: Solution, move: Move, marks: int) -> Decision:
    values = solution.values(game, seat)
    open_to = [m for m in values if m not in _NEED_CHIPS] if marks & SHORT_OF_CHIPS else values
    return Decision(
        game.players[seat].hand.cards.copy(),
        game.dealer.upcard,
        move,
        values,
        max(open_to, key=values.__getitem__),
        bool(marks & HINTED),
        bool(marks & FORCED) or len(open_to) == 1,
    )
