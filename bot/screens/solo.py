"""A round of one seat."""

from msgspec import Struct

from bot.screens import cards, moves, narration, play
from bot.screens.buttons import Again, Bet, OtherBet, Receipt, Review
from bot.screens.language import Chips, _
from bot.screens.markup import Name, bold
from bot.screens.model import Button, Part, Screen, Tone
from bot.screens.views import LastMove, NextBets, RoundView, SeatView, Status
from engine import Hand, Move, Player
from engine.people import TENTHS

TONES: dict[str, Tone] = {"win": "good", "loss": "bad", "push": "even"}
_BET_ROW = 2


class SoloRound(Struct, kw_only=True):
    view: RoundView
    owner: int
    mode: str
    status: Status
    gives_hints: bool
    last: LastMove | None
    next_bets: NextBets | None  # Once it is finished.
    pressed_row: int
    with_pop_up: bool

    def screen(self) -> Screen:
        view, last = self.view, self.last or LastMove(seat=0)
        seat = view.seats[0]
        player = seat.player
        assert player is not None
        parts = own_cards(view, last)
        stake = player.staked_tenths if view.rules.betting else None
        parts += self.status.lines(stake, view.finished)
        parts += [award.announcement() for award in seat.awards]
        screen = Screen("", parts, replaces=True, style=view.style)
        screen.brief = narration.gist(view, last) if self.with_pop_up else ()
        if self.next_bets:
            screen.tone = TONES[player.result]
            screen.image = view.gifs.get(cards.kind_of_outcome(player))
            screen.buttons = self._between_rounds(self.next_bets)
        else:
            hint = [[moves.hint(view)]] if self.gives_hints else []
            screen.buttons = moves.rows(view, view.seats) + hint
        return screen

    def _between_rounds(self, bets: NextBets) -> list[list[Button]]:
        view = self.view
        review, receipt = looking_back(view)
        others = self.status.buttons(self.owner)
        if not self.status.may_deal():
            return [row for row in ([review, receipt], others) if row]
        if bets.other:
            others = [Button(_("Other bet"), OtherBet(self.owner, self.mode)), *others]
        # A round can end on the deal. Its bets must then keep out from under the one just pressed.
        rows = (
            [[review], others, [receipt]]
            if self.pressed_row == _BET_ROW and bets.betting
            else [[review, receipt], others]
        )
        again = Again(view.table, view.round, len(rows))
        if not bets.betting:
            return [row for row in (*rows, [Button(_("Deal again"), again, "main")]) if row]
        deals = [Button(_("Deal again {bet}", bet=bets.same), again, "main")] if bets.same else []
        for amount in filter(None, (bets.half, bets.twice)):
            deals.append(bet_button(Bet(self.owner, self.mode, view.round, amount, len(rows))))
        return [row for row in (*rows, deals) if row]


def bet_button(press: Bet) -> Button:
    # Translators: a button, as a command: "Bet 50".
    return Button(_("Bet {bet}", bet=press.bet), press)


def looking_back(view: RoundView) -> list[Button]:
    return [
        # Translators: a button that grades the moves of a finished round.
        Button(_("Review"), Review(view.table, view.round)),
        Button(play.RECEIPT(), Receipt(view.table, view.round)),
    ]


def own_cards(view: RoundView, last: LastMove) -> list[Part]:
    """One seat's round as its player sees it, led by the outcome once there is one."""
    seat = view.seats[last.seat]
    player = seat.player
    assert player is not None
    parts: list[Part] = []
    lead = narration.just_happened(view, last) if view.style == "words" else ""
    if view.finished:
        parts.append(f"{lead} {narration.outcome(view, player)}".lstrip())
        parts += narration.reasons(view, player)
    elif lead:
        parts.append(lead)
    parts += dealer_parts(view)
    name = Name(seat.name or "")
    for number, hand in enumerate(player.hands):
        split = len(player.hands) > 1
        who = _("{name}, hand {number}", name=name, number=number + 1) if split else f"{name}"
        parts += _hand_parts(view, who, hand, len(player.hands), cards.remarks(player, number))
    return parts if view.finished else parts + _insurance(view, seat, player)


def dealer_parts(view: RoundView) -> list[Part]:
    return _hand_parts(view, bold(_("Dealer")), view.dealer, 1, [])


def _hand_parts(
    view: RoundView, who: str, hand: Hand, hands: int, remarks: list[str]
) -> list[Part]:
    if view.style == "art":
        return [" · ".join([who, bold(cards.total(hand, view.rules, hands)), *remarks]), hand]
    return [" · ".join([who, cards.hand_line(hand, view.style, view.rules, hands), *remarks])]


def _insurance(view: RoundView, seat: SeatView, player: Player) -> list[Part]:
    if Move.DECLINE not in seat.allowed:
        return (
            [_("No blackjack for the dealer, so the insurance is lost.")] if player.insured else []
        )
    if not view.rules.betting:
        return [_("Insurance? It costs half a bet, and pays 2:1 if the dealer has blackjack.")]
    price = Chips(seat.bet * TENTHS // 2)
    return [
        _("Insurance? It costs {price}, and pays 2:1 if the dealer has blackjack.", price=price)
    ]
