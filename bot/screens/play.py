"""The sentences of /deal and of the buttons of a round, and the invitations to play."""

from msgspec import Struct

from bot.screens.buttons import Deal, Practise, Resume, Run
from bot.screens.language import Message, Plural, _
from bot.screens.model import Button, Facts, Press, Screen
from bot.screens.views import Daily

ABOUT_DEAL = Message("Play a round of blackjack, or bring back your unfinished one")
ABOUT_BET = Message("An amount, a percentage, half or all. Default: your last bet")
ABOUT_GAME = Message("Another game to practise, without chips")
ABOUT_PRACTICE = Message("the house's own rules, without chips")

# Translators: a button that starts a round.
DEAL = Message("Deal")
PRACTISE = Message("Practise")
OFFER_DEAL = (DEAL, Resume())
OFFER_OTHER_BET = (Message("Other bet"), Resume())
# Translators: a button that shows the proof that a deal was fair.
RECEIPT = Message("Receipt")
OFFER_RESUME = (Message("Back to my round"), Resume())
_OFFER_DAILY = (Message("Claim daily"), Run("daily"))
_OFFER_PRACTICE = (PRACTISE, Practise())

MORE: dict[Daily, Message] = {
    "waiting": Message("Your free daily chips are waiting: /daily."),
    "claimed": Message("There are more daily chips after midnight UTC. Until then, practise."),
    "off": Message("There are no daily chips here, but an admin can give you more."),
}
# Translators: {more} is a whole sentence about the daily chips.
BELOW_MINIMUM = Plural(
    "You have {count} chip, and the minimum bet is {least}. {more}",
    "You have {count} chips, and the minimum bet is {least}. {more}",
)
NOT_ENOUGH = Plural(
    "You have only {count} chip, not enough to bet {bet}.",
    "You have only {count} chips, not enough to bet {bet}.",
)
NOT_ENOUGH_FOR_TABLE = Plural(
    "You have only {count} chip, not enough to bet {bet}. Give /table a smaller amount.",
    "You have only {count} chips, not enough to bet {bet}. Give /table a smaller amount.",
)
UNFINISHED = Message("You have an unfinished round here. /deal brings it back.")
SEATED_ELSEWHERE = Message("You have a seat at a table, and its cards are about to be dealt.")
VOIDED = Message("This round has been called off.")
SEASON_OVER = Message("That round was settled, and its season has ended.")
CLOSED = Message("That table has closed.")
TABLE_HAS_MOVED_ON = Message("That round is over. The table shows what happens next.")
ANOTHERS_ROUND = Message("That is another player's round. /deal starts your own.")
NOT_ON_RECORD = Message("That button belongs to no round of yours here. /deal starts one.")
NO_SEAT = Message("You have no seat in this round. You can join the next one.")
WAITING = Message("You have no move to make now. The table is waiting for other seats.")
CANNOT_AFFORD = Message("{move} takes {price} more, and you have {balance}.")
NOT_ALLOWED = Message("This hand does not allow {move}. You can choose: {moves}.")


def ways_out(daily: Daily) -> list[tuple[Message, Press]]:
    """For a player who cannot make the minimum bet."""
    return [_OFFER_DAILY, _OFFER_PRACTICE] if daily == "waiting" else [_OFFER_PRACTICE]


class NextSteps(Struct, kw_only=True):
    deal: Deal | None  # None unless the player's usual bet can be dealt.
    playing: bool
    broke: bool
    daily: Daily

    def row(self) -> list[Button]:
        row = []
        if self.deal:
            label = _("Deal {bet}", bet=self.deal.bet) if self.deal.bet else DEAL()
            row.append(Button(label, self.deal, "main"))
        elif self.playing or not self.broke:
            offer, press = OFFER_RESUME if self.playing else OFFER_DEAL
            row.append(Button(offer(), press, "main"))
        return row + [Button(label(), press) for label, press in ways_out(self.daily)]


class NewMessage(Struct):
    """Leaves the pressed message as it is."""

    facts: Facts

    def screen(self) -> Screen:
        screen = self.facts.screen()
        screen.replaces = False
        return screen


class Resumed(NewMessage):
    def screen(self) -> Screen:
        screen = super().screen()
        if not screen.live:  # A table's message is everyone's.
            screen.parts = [_("You have an unfinished round. Here it is."), *screen.parts]
        return screen
