"""The awards' names, and the list of them."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from bot.screens.language import Message, _
from bot.screens.markup import Name, bold
from bot.screens.model import Screen

ABOUT_AWARDS = Message("The awards that you have won, and the nearest to come")


class AwardText(NamedTuple):
    name: Message
    how: Message

    def announcement(self) -> str:
        return "🏅 " + _("New award: **{award}**. {how}", award=self.name, how=self.how)


# Translators: an award's name, and then what earns it.
TEN_BEST_MOVES = AwardText(Message("By the book"), Message("Ten best moves in a row."))
FIFTY_BEST_MOVES = AwardText(Message("Flawless"), Message("Fifty best moves in a row."))
SUITED_BLACKJACK = AwardText(Message("Well suited"), Message("A blackjack in one suit."))
BEAT_TWENTY = AwardText(Message("By a nose"), Message("A 21 that beats the dealer's 20."))
DOUBLED_TO_21 = AwardText(Message("Perfect double"), Message("A double that makes 21."))
BOTH_SPLIT_HANDS = AwardText(Message("Two for two"), Message("A split that wins every hand."))
FIVE_CARD_WIN = AwardText(Message("A handful"), Message("A win with five cards or more."))
SIX_SEVEN_EIGHT = AwardText(Message("Staircase"), Message("A 21 made of 6, 7 and 8."))
THREE_SEVENS = AwardText(Message("Lucky sevens"), Message("A 21 made of three sevens."))
SIX_CARD_21 = AwardText(Message("The long way"), Message("A 21 made of six cards or more."))
FOUR_SPLIT_HANDS = AwardText(
    Message("Grand slam"), Message("Four split hands, and all of them won.")
)
TRAINER_RUN = AwardText(Message("Top of the class"), Message("Twenty right in a row in /train."))
PERFECT_PUZZLE = AwardText(Message("Ten out of ten"), Message("A perfect score in /puzzle."))
PODIUM = AwardText(
    Message("On the podium"), Message("A top-three place in a tournament or a season.")
)
CHAMPION = AwardText(Message("Champion"), Message("First place in a tournament or a season."))


class Coming(NamedTuple):
    award: AwardText
    progress: tuple[int, int] | None  # So far, and needed.


class Awards(Struct, kw_only=True):
    name: str
    won: Sequence[AwardText]
    nearest: Sequence[Coming]
    in_all: int

    def screen(self) -> Screen:
        facts = {"name": Name(self.name), "won": len(self.won), "all": self.in_all}
        parts = [_("{name} · **Awards {won} of {all}**", **facts)]
        parts += [f"🏅 **{award.name}** · {award.how}" for award in self.won]
        parts += ["", bold(_("Still to win"))] if self.nearest else []
        for award, progress in self.nearest:
            line = f"› {award.name} · {award.how}"
            if progress:
                line += " " + _("So far: {done} of {needed}.", done=progress[0], needed=progress[1])
            parts.append(line)
        return Screen("", parts)
