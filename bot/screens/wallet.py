"""A player's chips: /balance and /daily."""

from msgspec import Struct

from bot.screens import boards, play
from bot.screens.formatting import Moment
from bot.screens.language import Chips, Message, _, plural
from bot.screens.markup import Name, bold
from bot.screens.model import Screen

ABOUT_BALANCE = Message("See your chips")
ABOUT_DAILY = Message("Claim today's free chips")
DAILY_IS_OFF = Message("The admins have turned off daily chips here.")
ALREADY_CLAIMED = Message(
    "You have already claimed today's chips. There are more in {hours} h {minutes} min, "
    "at midnight UTC."
)


class Balance(Struct, kw_only=True):
    name: str
    balance: int
    staked: int
    season_ends: int | None
    next_steps: play.NextSteps

    def screen(self) -> Screen:
        steps = self.next_steps
        balance = _("Balance {balance}", balance=Chips(self.balance))
        parts = [f"{Name(self.name)} · {bold(balance)}"]
        if self.staked:
            parts.append(_("Another {stake} is at stake in your round.", stake=Chips(self.staked)))
        if steps.daily == "waiting" or (steps.broke and not steps.playing):
            parts.append(play.MORE[steps.daily]())
        if self.season_ends:
            parts.append(boards.SEASON_ENDS(when=Moment(self.season_ends)))
        return Screen("", parts, [steps.row()])


class Claimed(Struct, kw_only=True):
    name: str
    amount: int
    balance: int
    streak: int
    forgiven: bool
    tomorrow: int
    next_steps: play.NextSteps

    def screen(self) -> Screen:
        claims = plural(
            "{name} claims {count} free chip · **Balance {balance}**",
            "{name} claims {count} free chips · **Balance {balance}**",
            Chips(self.amount),
            name=Name(self.name),
            balance=Chips(self.balance),
        )
        facts = {"days": self.streak, "amount": Chips(self.tomorrow)}
        # Translators: a streak of days in a row.
        parts = [f"🎁 {claims}", _("Streak {days} · Claim tomorrow for {amount}.", **facts)]
        if self.forgiven:
            parts.append(_("You missed yesterday, and one day in seven is forgiven."))
        return Screen("", parts, [self.next_steps.row()], tone="good", brief=[claims])
