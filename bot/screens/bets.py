"""A few bets to choose from."""

from msgspec import Struct

from bot.screens import play
from bot.screens.buttons import Back, Bet, Run, in_rows
from bot.screens.language import _
from bot.screens.markup import bold
from bot.screens.model import Button, Screen
from bot.screens.solo import bet_button
from bot.screens.views import Status
from engine import Rules
from engine.people import TENTHS

_FIRST_ROW, _BETS_A_ROW = 2, 3  # See moves.py for what may stand in which row.


class BetMenu(Struct, kw_only=True):
    owner: int
    mode: str
    after: int
    amounts: list[int]  # Empty where the house plays without betting.
    rules: Rules
    balance: int
    status: Status
    back_to: int | None  # The table whose finished round this stands in for.

    def screen(self) -> Screen:
        if self.back_to is None:
            second = Button(_("Rules"), Run("rules"))
        else:
            second = Button(_("Back"), Back(self.back_to, self.after))
        rows = [[self.status.instead_of_betting()], [second]]
        if not self.amounts:
            deal = Button(
                play.DEAL(), Bet(self.owner, self.mode, self.after, 0, _FIRST_ROW), "main"
            )
            return Screen("", [_("No betting: no chips move.")], [*rows, [deal]], replaces=True)
        rules = self.rules
        bets = [self._button(number, amount) for number, amount in enumerate(self.amounts)]
        parts = [
            bold(_("How much will you bet?")),
            self.status.holding(self.balance),
            _("Bets are from {least} to {most}.", least=rules.min_bet, most=rules.max_bet),
        ]
        return Screen("", parts, rows + in_rows(bets, _BETS_A_ROW), replaces=True)

    def _button(self, number: int, amount: int) -> Button:
        press = Bet(self.owner, self.mode, self.after, amount, _FIRST_ROW + number // _BETS_A_ROW)
        if amount == self.balance // TENTHS:
            return Button(_("All in {bet}", bet=amount), press, "danger")
        return bet_button(press)
