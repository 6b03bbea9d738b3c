"""Where a player stands: balance, statistics, history and the boards."""

from collections.abc import Sequence

from bot.screens import buttons, words
from bot.screens.model import Bold, Button, Name, Part, Screen
from bot.store.records import Account, Entry
from engine import Game

BOARDS = {
    "chips": "Most chips",
    "wins": "Most wins",
    "win-rate": "Best win percentage",
    "streak": "Longest winning streak",
    "accuracy": "Most accurate play",
}
ROUNDS_TO_RANK = 20
MILLION = 1_000_000


def balance(account: Account, broke: bool, daily: words.Daily) -> Screen:
    parts: list[Part] = [(Name(account.name), " · ", Bold(f"Balance {_balance(account)}"))]
    if account.staked:
        parts.append(f"{words.chips(account.staked)} more at stake. /deal brings that round back.")
    if broke or daily == "waiting":
        parts.append(words.MORE_CHIPS[daily])
    return Screen("", parts)


def daily(account: Account, amount: int) -> Screen:
    claimed = f" claims {words.chips(amount)} free chips · "
    line = ("🎁 ", Name(account.name), claimed, Bold(f"Balance {_balance(account)}"))
    return Screen("", [line, "There are more after midnight UTC."], tone="good")


def _balance(account: Account) -> str:
    return words.chips(account.balance)


def stats(account: Account, betting: bool) -> Screen:
    run = abs(account.streak)
    streak = f"{run} {'won' if account.streak > 0 else 'lost'}" if run else "none"
    accuracy = words.percentage(account.best_decisions, account.decisions)
    expected = round(account.expected)
    parts: list[Part] = [
        (Name(account.name), " · ", Bold(f"Rounds {account.rounds:,}")),
        f"Wins {account.wins:,} · Losses {account.losses:,} · Pushes {account.pushes:,}",
        f"Win percentage {words.percentage(account.wins, account.rounds)}",
        f"Blackjacks {account.blackjacks:,}",
        f"Streak {streak} · Longest {account.best_streak} won, {account.worst_streak} lost",
        f"Accuracy {accuracy} ({account.best_decisions:,} of {account.decisions:,} unhinted moves)",
    ]
    if betting or account.last_bet:  # Otherwise these could only be 0.
        parts += [
            f"Net {words.signed(account.net)} · Biggest win {words.chips(account.biggest_win)}",
            f"Luck {words.signed(account.net - expected)}"
            f" (this play makes {words.signed(expected)} on average)",
        ]
    for game, (wins, rounds) in account.practice_scores().items():
        parts.append(f"Practice, {game}: {words.percentage(wins, rounds)} ({wins:,} of {rounds:,})")
    return Screen("Statistics", parts)


def history(
    account: Account, rounds: Sequence[tuple[Entry, Game]], page: int, skipped: int, more: bool
) -> Screen:
    parts: list[Part] = []
    receipts = []
    for number, (entry, game) in enumerate(rounds, skipped + 1):
        assert entry.seat is not None and entry.round_id is not None
        player = game.players[entry.seat]
        result = player.result.capitalize()
        if game.rules.betting:
            result += f" {words.signed(entry.amount)} on a bet of {player.bet:,}"
        where = " · practice" if entry.kind == "practice" else ""
        where += " · table" if len(game.players) > 1 else ""
        hands = " | ".join(words.hand_line(hand, account.style) for hand in player.hands)
        parts += [
            (f"{number}) ", Bold(result), f"{where} · {words.moment(entry.at)}"),
            f"› {hands} · dealer {game.dealer.hand.sum()}{words.brief_reason(player)}",
        ]
        data = buttons.data("receipt", account.user_id, entry.round_id)
        receipts.append(Button(f"Receipt {number}", data))
    rows = [receipts] if receipts else []
    rows += buttons.pages(page, more, "history", account.user_id)
    parts = parts or ["No finished rounds yet. /deal starts one."]
    return Screen("Recent rounds", parts, rows, private=True, replaces=True)


def board(
    by: str,
    rows: Sequence[tuple[int, str, int]],
    page: int,
    more: bool,
    viewer: Account,
    own: tuple[int, int] | None,
) -> Screen:
    """`own` is the viewer's rank and score, if they have one."""
    parts: list[Part] = [
        (f"{rank}) ", Name(name), " · ", Bold(_score(by, score))) for rank, name, score in rows
    ]
    parts += [""] if rows else ["No one is here yet.", ""]
    if own:
        parts.append((Name(viewer.name), f": rank {own[0]:,}, with {_score(by, own[1])}."))
    elif viewer.banned:
        parts.append((Name(viewer.name), " is not on the boards."))
    else:
        needs = {
            "win-rate": f"{ROUNDS_TO_RANK} rounds",
            "accuracy": f"{ROUNDS_TO_RANK} rounds and {ROUNDS_TO_RANK} unhinted moves",
        }.get(by, "one round")
        parts.append((Name(viewer.name), f": not ranked yet. It takes {needs}."))
    paging = buttons.pages(page, more, "board", viewer.user_id, list(BOARDS).index(by))
    return Screen(f"Leaderboard · {BOARDS[by]}", parts, paging, replaces=True)


def _score(by: str, score: int) -> str:
    if by in ("win-rate", "accuracy"):
        return words.percentage(score, MILLION)
    return f"{words.chips(score)} chips" if by == "chips" else words.counted(score, "win")
