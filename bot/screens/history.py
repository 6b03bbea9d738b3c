"""A player's finished rounds."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from bot.screens import buttons, cards, play
from bot.screens.formatting import Moment
from bot.screens.language import Message, _
from bot.screens.markup import bold
from bot.screens.model import Audience, Button, Press, Screen
from bot.store.records import Entry
from engine import Game

ABOUT_HISTORY = Message("Your recent rounds, with reviews and receipts")
NOT_ON_RECORD = Message("That is not one of your finished rounds on record. /history lists those.")

# Translators: remarks on a round in a list.
_KINDS = {"practice": Message("practice"), "tournament": Message("tournament")}


class HistoryPage(Press, frozen=True):
    VERB = "history"
    owner: int
    page: int


class PastRound(NamedTuple):
    number: int  # 1 is the latest.
    entry: Entry
    game: Game

    def lines(self, style: str) -> list[str]:
        assert self.entry.seat is not None
        game, player = self.game, self.game.players[self.entry.seat]
        facts = [bold(cards.result_with_net(player, game.rules.betting))]
        facts += [_("bet {bet}", bet=player.bet)] if game.rules.betting else []
        facts += [_KINDS[self.entry.kind]()] if self.entry.kind in _KINDS else []
        if self.entry.kind == "round" and not game.rules.betting:
            # Translators: a remark on a round in a list: the house's rules had betting off.
            facts.append(_("no betting"))
        facts += [_("at a table")] if len(game.players) > 1 else []
        hands = [cards.hand_line(h, style, game.rules, len(player.hands)) for h in player.hands]
        dealer = _("dealer {total}", total=cards.total(game.dealer.hand, game.rules))
        return [
            f"{self.number}) {' · '.join(facts)} · {Moment(self.entry.at)}",
            f"› {' | '.join(hands)} · {dealer}",
        ]


class History(Struct, kw_only=True):
    owner: int
    rounds: Sequence[PastRound]
    page: int
    more: bool
    style: str

    def screen(self) -> Screen:
        parts, rows = [], []
        for past in self.rounds:
            assert past.entry.round_id is not None
            parts += past.lines(self.style)
            place, number = (self.owner, past.entry.round_id), past.number
            review = Button(_("Review {number}", number=number), buttons.Review(*place))
            receipt = Button(_("Receipt {number}", number=number), buttons.Receipt(*place))
            rows.append([review, receipt])
        rows += buttons.pages(
            HistoryPage(self.owner, self.page - 1) if self.page else None,
            HistoryPage(self.owner, self.page + 1) if self.more else None,
        )
        if not parts:
            parts = [_("No finished rounds yet.")]
            rows.append([Button(play.DEAL(), buttons.Resume(), "main")])
        return Screen(_("Recent rounds"), parts, rows, audience=Audience.CALLER, replaces=True)
