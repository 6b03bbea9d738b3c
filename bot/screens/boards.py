"""The leaderboards."""

from collections.abc import Callable, Sequence
from typing import Protocol

from msgspec import Struct

from bot.screens import buttons
from bot.screens.formatting import Moment, Net, Percent, percent
from bot.screens.language import Chips, Message, _, plural
from bot.screens.markup import Name
from bot.screens.model import Button, Press, Screen
from bot.store.rankings import Ranked

ABOUT_LEADERBOARD = Message("The best players here, and your rank")
ABOUT_BY = Message("Default: chips")

MOST_CHIPS = Message("Most chips")
MOST_WINS = Message("Most wins")
BEST_WIN_RATE = Message("Best win percentage")
LONGEST_STREAK = Message("Longest winning streak")
MOST_ACCURATE = Message("Most accurate play")
WON_THIS_WEEK = Message("Most won since Monday")
TODAYS_PUZZLE = Message("Today's puzzle")

# Translators: buttons that switch between leaderboards. Keep them short.
CHIPS = Message("Chips")
WINS = Message("Wins")
WIN_RATE = Message("Win rate")
STREAK = Message("Win streak")
ACCURACY = Message("Accuracy")
WEEK = Message("Week")
PUZZLE = Message("Puzzle")

TAKES_A_ROUND = Message("{name} is not ranked yet. Play one round to join this board.")
TAKES_100_ROUNDS = Message("{name} is not ranked yet. This board takes 100 rounds.")
TAKES_100_MOVES = Message("{name} is not ranked yet. This board takes 100 moves.")
TAKES_A_ROUND_THIS_WEEK = Message(
    "{name} is not ranked yet. Play one round this week to join this board."
)
TAKES_THE_PUZZLE = Message("{name} is not ranked yet. Finish today's /puzzle to join this board.")
# Translators: a button that starts the daily puzzle.
OFFER_PUZZLE = (Message("Solve it"), buttons.Run("puzzle"))
OFF_THE_BOARDS = Message("{name} is not on the boards.")

SEASON_ENDS = Message("This season ends on {when}.")


def chips(tenths: int) -> str:
    return plural("{count} chip", "{count} chips", Chips(tenths))


def wins(count: int) -> str:
    return plural("{count} win", "{count} wins", count)


def net(tenths: int) -> str:
    return f"{Net(tenths)}"


def win_rate(fraction: float) -> str:
    return percent(fraction)


def accuracy(fraction: float, decisions: int) -> str:
    return plural(
        "{rate} of {count} move", "{rate} of {count} moves", decisions, rate=Percent(fraction)
    )


def puzzle(right: int) -> str:
    return f"{right}/10"


def ranked_line(rank: int, name: str, score: str) -> str:
    return f"{rank}) {Name(name)} · **{score}**"


class BoardPage(Press, frozen=True):
    VERB = "board"
    viewer: int  # Anyone else who presses it gets a message of their own.
    board: int
    page: int
    turning: int = 0  # Keeps Previous distinct from the board's own button, as Discord demands.


class BoardText(Protocol):
    @property
    def title(self) -> Message: ...
    @property
    def label(self) -> Message: ...
    @property
    def unranked(self) -> Message: ...
    @property
    def way_on(self) -> tuple[Message, Press]: ...
    @property
    def show(self) -> Callable[[int], str]: ...


class Leaderboard(Struct, kw_only=True):
    boards: Sequence[BoardText]
    board: int
    rows: Sequence[Ranked]
    page: int
    more: bool
    viewer: int
    viewer_name: str
    viewer_banned: bool
    own: Ranked | None
    season_ends: int | None

    def screen(self) -> Screen:
        board, name = self.boards[self.board], Name(self.viewer_name)
        parts = [ranked_line(row.rank, row.name, board.show(row.score)) for row in self.rows]
        parts += [""] if self.rows else [_("No one is ranked yet."), ""]
        if self.own:
            facts = {"name": name, "rank": self.own.rank, "score": board.show(self.own.score)}
            parts.append(_("{name}: rank {rank}, with {score}.", **facts))
        else:
            parts.append((OFF_THE_BOARDS if self.viewer_banned else board.unranked)(name=name))
        if self.season_ends:
            parts.append(SEASON_ENDS(when=Moment(self.season_ends)))
        switches = [
            Button(
                other.label(),
                BoardPage(self.viewer, number, 0),
                "main" if other is board else "plain",
            )
            for number, other in enumerate(self.boards)
        ]
        if not (self.own or self.viewer_banned):
            label, press = board.way_on
            switches.append(Button(label(), press))
        paging = buttons.pages(
            BoardPage(self.viewer, self.board, self.page - 1, turning=1) if self.page else None,
            BoardPage(self.viewer, self.board, self.page + 1) if self.more else None,
        )
        return Screen(board.title(), parts, buttons.in_rows(switches, 3) + paging, replaces=True)
