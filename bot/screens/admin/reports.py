"""/house player and /house overview."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from bot.screens import buttons, stats
from bot.screens.fairness import RoundReceipt
from bot.screens.formatting import Day, Net, percent
from bot.screens.history import PastRound
from bot.screens.language import Chips, Message, _, plural
from bot.screens.markup import Name, bold
from bot.screens.model import Audience, Button, Press, Screen
from bot.store.records import DAY_SECONDS, Account, Activity

ABOUT_PLAYER = Message("One player's standing, rounds, receipts and luck")
ABOUT_OVERVIEW = Message("How much is played here, and where the chips come from")
NOT_A_PLAYER = Message("{name} has not played here.")
NOT_KEPT = Message("That round is no longer on record.")

_DAYS_SHOWN = 14
_ROUNDS_TO_JUDGE = 100_000  # Even then, chance moves the edge by about 0.4%.
_SOURCES = {
    # Translators: Where a community's chips came from. Each is followed by an amount.
    "earlier": Message("Held before these counts began"),
    "start": Message("Starting chips"),
    "daily": Message("Daily chips"),
    "round": Message("Won or lost in rounds"),
    "admin": Message("Given or taken by admins"),
    "rain": Message("Given to everyone with /house rain"),
    "import": Message("Imports"),
    "prize": Message("Tournament prizes"),
    "reset": Message("Resets of single players"),
    "erased": Message("Held by accounts that were erased"),
}


class PlayerPage(Press, frozen=True):
    VERB = "player"
    chat: int
    user: int
    page: int


class PlayerReceipt(Press, frozen=True):
    VERB = "audit"
    chat: int
    user: int
    entry: int


class PlayerReport(Struct, kw_only=True):
    chat: int
    account: Account
    rank: int | None
    rounds: Sequence[PastRound]
    page: int
    more: bool
    style: str

    def screen(self) -> Screen:
        account, place = self.account, (self.chat, self.account.user_id)
        name, *figures = stats.lines(account)
        parts = [name, *self._standing(), *figures, "", bold(_("Recent rounds"))]
        parts += [line for past in self.rounds for line in past.lines(self.style)]
        if not self.rounds:
            parts.append(_("No finished rounds yet."))
        receipts = [
            Button(
                _("Receipt {number}", number=past.number), PlayerReceipt(*place, past.entry.number)
            )
            for past in self.rounds
        ]
        rows = buttons.in_rows(receipts, 3) + buttons.pages(
            PlayerPage(*place, self.page - 1) if self.page else None,
            PlayerPage(*place, self.page + 1) if self.more else None,
        )
        return Screen(_("Player"), parts, rows, audience=Audience.SECRET, replaces=True)

    def _standing(self) -> list[str]:
        account = self.account
        facts = [_("**Balance {balance}**", balance=Chips(account.balance))]
        if account.staked:
            facts.append(_("At stake {chips}", chips=Chips(account.staked)))
        if self.rank:
            facts.append(_("Rank {number}", number=self.rank))
        lines = [" · ".join(facts), _("User id: `{id}`", id=str(account.user_id))]
        return [*lines, _("This player is banned.")] if account.banned else lines


class TheirReceipt(Struct, kw_only=True):
    name: str
    receipt: RoundReceipt

    def screen(self) -> Screen:
        parts = [f"{Name(self.name)}", *self.receipt.parts()]
        return Screen(_("Receipt"), parts, audience=Audience.SECRET)


class Overview(Struct, kw_only=True):
    days: Sequence[Activity]  # Newest first, and only those with play.
    days_kept: int
    sources: Mapping[str, int]
    best_edge: float

    def screen(self) -> Screen:
        parts = [*self._activity(), "", *self._chips(), "", *self._edge()]
        return Screen(_("Overview"), parts, audience=Audience.SECRET)

    def _activity(self) -> list[str]:
        lines = [
            " · ".join(
                (
                    f"{Day(day.day * DAY_SECONDS)}",
                    plural("{count} player", "{count} players", day.players),
                    plural("{count} round", "{count} rounds", day.rounds),
                )
            )
            for day in self.days[:_DAYS_SHOWN]
        ]
        return [bold(_("Recent days with play")), *(lines or [_("No finished rounds yet.")])]

    def _chips(self) -> list[str]:
        total = Chips(sum(self.sources.values()))
        return [
            _("**Chips in circulation this season: {total}**", total=total),
            *(
                f"{label()} · {Net(self.sources[kind])}"
                for kind, label in _SOURCES.items()
                if self.sources.get(kind)
            ),
        ]

    def _edge(self) -> list[str]:
        title = plural(
            "The house's edge in the last {count} day",
            "The house's edge in the last {count} days",
            self.days_kept,
        )
        lines = [bold(title)]
        if bets := sum(day.bets for day in self.days):
            actual = percent(-sum(day.net for day in self.days) / bets, 2)
            expected = percent(-sum(day.expected for day in self.days) / bets, 2)
            lines += [
                _("Actual: {edge}, on bets of {bets} in all", edge=actual, bets=Chips(bets)),
                _("Expected from the moves that were made: {edge}", edge=expected),
            ]
        best = percent(self.best_edge, 2)
        lines.append(_("Expected with the best moves, under today's rules: {edge}", edge=best))
        if bets and sum(day.rounds for day in self.days) < _ROUNDS_TO_JUDGE:
            lines.append(_("Over so few rounds, luck alone can put these far apart."))
        return lines
