"""The leaderboards, and how a score is packed into the one number that each is sorted by."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.screens import boards as text
from bot.screens.language import Message
from bot.screens.model import Press
from bot.screens.play import OFFER_DEAL
from bot.store.rankings import Ranking

ENOUGH_TO_RANK = 100  # Rounds for win rate, and decisions for accuracy.
_MILLION = 1_000_000
_TIE_BREAK = 1 << 24  # A score that breaks ties holds the tie-break in its lowest 24 bits.


def week_of(day: int) -> int:
    return (day + 3) // 7  # Day 0 was a Thursday.


def win_rate_score(wins: int, rounds: int) -> int | None:
    return wins * _MILLION // rounds if rounds >= ENOUGH_TO_RANK else None


def accuracy_score(right: int, decisions: int) -> int | None:
    if decisions < ENOUGH_TO_RANK:
        return None
    return right * _MILLION // decisions * _TIE_BREAK + min(decisions, _TIE_BREAK - 1)


def puzzle_score(right: int, bets_lost: float) -> int:
    return (right + 1) * _TIE_BREAK - 1 - min(round(bets_lost * 10_000), _TIE_BREAK - 1)


@dataclass(frozen=True, kw_only=True)
class Board:
    ranking: Ranking
    title: Message
    label: Message  # On its button.
    unranked: Message  # What it takes to be on it.
    show: Callable[[int], str]
    way_on: tuple[Message, Press] = OFFER_DEAL  # The button for someone who is not on it.
    period: Callable[[int, int], int] = lambda season, today: season


BOARDS = {
    "chips": Board(
        ranking=Ranking(0, "chips"),
        title=text.MOST_CHIPS,
        label=text.CHIPS,
        unranked=text.TAKES_A_ROUND,
        show=text.chips,
    ),
    "wins": Board(
        ranking=Ranking(1, "wins"),
        title=text.MOST_WINS,
        label=text.WINS,
        unranked=text.TAKES_A_ROUND,
        show=text.wins,
    ),
    "win-rate": Board(
        ranking=Ranking(2, "win_rate"),
        title=text.BEST_WIN_RATE,
        label=text.WIN_RATE,
        unranked=text.TAKES_100_ROUNDS,
        show=lambda score: text.win_rate(score / _MILLION),
    ),
    "streak": Board(
        ranking=Ranking(3, "best_streak"),
        title=text.LONGEST_STREAK,
        label=text.STREAK,
        unranked=text.TAKES_A_ROUND,
        show=text.wins,
    ),
    "accuracy": Board(
        ranking=Ranking(4, "accuracy"),
        title=text.MOST_ACCURATE,
        label=text.ACCURACY,
        unranked=text.TAKES_100_MOVES,
        show=lambda score: text.accuracy(score // _TIE_BREAK / _MILLION, score % _TIE_BREAK),
    ),
    "week": Board(
        ranking=Ranking(5, "week_net", period="week"),
        title=text.WON_THIS_WEEK,
        label=text.WEEK,
        unranked=text.TAKES_A_ROUND_THIS_WEEK,
        show=text.net,
        period=lambda season, today: week_of(today),
    ),
    "puzzle": Board(
        ranking=Ranking(6, "puzzle_score", period="puzzle_day"),
        title=text.TODAYS_PUZZLE,
        label=text.PUZZLE,
        unranked=text.TAKES_THE_PUZZLE,
        way_on=text.OFFER_PUZZLE,
        show=lambda score: text.puzzle(score // _TIE_BREAK),
        period=lambda season, today: today,
    ),
}
RANKINGS = tuple(board.ranking for board in BOARDS.values())
