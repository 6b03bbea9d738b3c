"""How to play."""

from msgspec import Struct

from bot.screens import boards, play
from bot.screens.buttons import Run
from bot.screens.language import Message, _
from bot.screens.model import Audience, Button, Screen
from bot.screens.rules import GOAL, moves_in_words
from engine import Rules

ABOUT_HELP = Message("How to play")


class Help(Struct, kw_only=True):
    rules: Rules
    next_steps: play.NextSteps

    def screen(self) -> Screen:
        if self.rules.betting:
            deal = _(
                "**/deal** starts a round. Name a bet if you like, or half, or all. Then press:"
            )
        else:
            deal = _("**/deal** starts a round. Then press:")
        parts = [
            GOAL(),
            "",
            deal,
            *moves_in_words(self.rules),
            "",
            _(
                "**Play**: /table seats up to seven friends, and /tournament "
                "shows the current tournament."
            ),
            _(
                "**Learn**: /chart shows the best moves, /train teaches them, and /puzzle tests "
                "you daily."
            ),
            _("**Follow**: /balance, /daily, /stats, /history, /awards, /leaderboard, /seasons."),
            _("**Check**: /rules has the house rules, and /fair proves each deal."),
            _(
                "**Choose**: /language, and /style for how cards look. The style `words` suits a "
                "screen reader, and works with embeds turned off."
            ),
            _("**Stop**: /break locks you out for a time, and /forget erases your data."),
            "",
            _("Chips are only for fun. They cannot be bought, sold or transferred."),
        ]
        learning = [Button(_("Train"), Run("train")), Button(boards.PUZZLE(), Run("puzzle"))]
        rows = [self.next_steps.row(), learning]
        return Screen(_("How to play Twenty-One"), parts, rows, audience=Audience.CALLER)
