"""/house tournament."""

from msgspec import Struct

from bot.screens.buttons import Run
from bot.screens.language import Message, _
from bot.screens.model import Button, Screen
from bot.screens.tournament import terms
from bot.store.records.competition import Tournament

ABOUT_TOURNAMENT = Message("Open a tournament, or end or cancel the one that is on")
# Translators: "end" and "cancel" are typed as they are here, so keep them in English.
ABOUT_TIME = Message("How long, from 10 minutes to 14 days. Or end, or cancel")
ABOUT_HANDS = Message("Hands for each player, from 5 to 100. Default: 20")
ABOUT_PRIZE = Message("Chips from the house, shared by the first three. Default: none")
ABOUT_END = Message("end it now, with its podium and prize")
ABOUT_CANCEL = Message("call it off, with no podium and no prize")

BAD_TIME = Message("A tournament lasts from 10 minutes to 14 days.")
NOT_A_TIME = Message("Give a time such as 30 minutes or 2 days, or `end`, or `cancel`.")
BAD_HANDS = Message("A tournament has from 5 to 100 hands for each player.")
ALREADY_ON = Message(
    "A tournament is already on, until {when}. To stop it, use `/house tournament end` or "
    "`/house tournament cancel`."
)
NONE_ON = Message("No tournament is on.")
ENDED = Message("The tournament has ended. If anyone played, its podium follows in a moment.")
CANCELLED = Message("The tournament is cancelled. There is no podium and no prize.")


class Opened(Struct, kw_only=True):
    tournament: Tournament

    def screen(self) -> Screen:
        parts = [*terms(self.tournament), "", _("Play whenever you like, with /tournament.")]
        # Translators: a button that leads into a tournament.
        play = Button(_("Play"), Run("tournament"), "main")
        return Screen(_("A tournament is open"), parts, [[play]])
