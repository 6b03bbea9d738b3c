"""The daily puzzle: its hands, its score, and the score as others see it."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from bot.screens import quiz, reasons
from bot.screens.awards import AwardText
from bot.screens.boards import BoardPage
from bot.screens.buttons import LABELS, Run
from bot.screens.decision import Decision
from bot.screens.formatting import Day, two_places
from bot.screens.language import Message, _
from bot.screens.markup import Name
from bot.screens.model import Audience, Button, Part, Press, Rows, Screen, Tone
from bot.store.records import DAY_SECONDS
from engine import Move

ABOUT_PUZZLE = Message("Today's ten hands, the same for everyone here")
ONE_TRY = Message("You have had your try at today's puzzle. The next comes at midnight UTC.")
NOT_OPEN = Message("That puzzle is no longer open here. /puzzle opens today's.")
ALREADY_SHARED = Message("You have shared this score already.")
SHARED = Message("Your score is on its way to the group.")


class OfTry(Press, frozen=True):
    owner: int
    day: int
    token: int


class Answer(OfTry, frozen=True):
    VERB = "puzzle"
    number: int
    move: Move


class NextHand(OfTry, frozen=True):
    VERB = "puzzlenext"


class Share(OfTry, frozen=True):
    VERB = "share"


class Sheet(Struct, kw_only=True):
    """A player's answers so far."""

    owner: int
    day: int
    token: int
    made: Sequence[Decision]
    length: int

    @property
    def finished(self) -> bool:
        return len(self.made) == self.length

    @property
    def right(self) -> int:
        return sum(made.right for made in self.made)

    @property
    def bets_lost(self) -> float:
        return sum(made.cost for made in self.made if not made.right)

    def title(self) -> str:
        return _("Puzzle for {day}", day=Day(self.day * DAY_SECONDS))

    def score(self) -> str:
        return _("**Score {right}/{all}**", right=self.right, all=self.length)

    def squares(self) -> str:
        """Light against dark, so that they differ by more than their colour."""
        return "".join("🟩" if made.right else "⬛" for made in self.made)

    def share_button(self) -> Button:
        # Translators: a button that posts the player's puzzle score for others to see.
        return Button(_("Share"), Share(self.owner, self.day, self.token))

    def private_screen(self, parts: Sequence[Part], buttons: Rows, tone: Tone = "plain") -> Screen:
        return Screen(self.title(), parts, buttons, tone, Audience.CALLER, replaces=True)


class Question(Struct, kw_only=True):
    sheet: Sheet
    decision: Decision
    rules_changed: bool
    style: str

    def screen(self) -> Screen:
        sheet, number = self.sheet, len(self.sheet.made)
        parts: list[Part] = [_("Hand {number} of {all}", number=number + 1, all=sheet.length)]
        if not number:
            parts.append(_("You have one try, and the hands get harder."))
        if self.rules_changed:
            parts.append(_("This puzzle keeps the house rules from before they were changed."))
        press = partial(Answer, sheet.owner, sheet.day, sheet.token, number)
        parts += quiz.question(self.decision, self.style)
        return sheet.private_screen(parts, quiz.choices(self.decision, press))


class Answered(Struct, kw_only=True):
    sheet: Sheet
    award: AwardText | None
    style: str

    def screen(self) -> Screen:
        sheet, last = self.sheet, self.sheet.made[-1]
        parts = [*quiz.answer(last, self.style), "", sheet.squares()]
        of_try = sheet.owner, sheet.day, sheet.token
        press = partial(Answer, *of_try, len(sheet.made) - 1)
        buttons = quiz.after_answer(last, press, NextHand(*of_try))
        if sheet.finished:
            parts.append(sheet.score())
            buttons[-1].append(sheet.share_button())
        if self.award:
            parts.append(self.award.announcement())
        return sheet.private_screen(parts, buttons, "good" if last.right else "bad")


class Result(Struct, kw_only=True):
    sheet: Sheet
    board: int  # The number of the puzzle's leaderboard.
    style: str

    def screen(self) -> Screen:
        sheet = self.sheet
        parts = [sheet.score(), sheet.squares(), ""]
        for made in (made for made in sheet.made if not made.right):
            hand = reasons.situation(made, "words" if self.style == "words" else "line")
            moves = {"best": LABELS[made.best], "move": LABELS[made.move]}
            # Translators: {best} is the best move, and {move} is the one that the player chose.
            parts.append("❌ " + _("{hand}: **{best}**, not {move}", hand=hand, **moves))
        if sheet.bets_lost:
            facts = {
                "amount": two_places(sheet.bets_lost * reasons.EXAMPLE_BET),
                "bet": reasons.EXAMPLE_BET,
            }
            parts.append(
                _(
                    "In all, your mistakes cost {amount} chips on average, on a bet of {bet}.",
                    **facts,
                )
            )
        parts.append(_("Each puzzle begins at midnight UTC."))
        # Translators: a button that opens the leaderboard of today's puzzle.
        board = Button(_("Today's scores"), BoardPage(viewer=0, board=self.board, page=0))
        train = Button(_("Train"), Run("train"))
        return sheet.private_screen(parts, [[board, train], [sheet.share_button()]])


class SharedScore(Struct, kw_only=True):
    name: str
    sheet: Sheet

    def screen(self) -> Screen:
        parts = [f"{Name(self.name)} · {self.sheet.score()}", self.sheet.squares()]
        # Translators: the daily quiz of ten blackjack hands, like a chess puzzle. Not a jigsaw.
        return Screen(self.sheet.title(), parts, [[Button(_("Puzzle"), Run("puzzle"))]])
