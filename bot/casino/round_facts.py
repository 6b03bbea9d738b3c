"""What the screens are told about a round. None of it holds the hidden card or a live secret."""

from bot.casino import awards, bets
from bot.casino.context import CommunityContext
from bot.casino.table_round import TableRound
from bot.screens import play
from bot.screens.buttons import Receipt
from bot.screens.model import Facts
from bot.screens.notice import Notice
from bot.screens.solo import SoloRound
from bot.screens.table import MyHand, SharedTable
from bot.screens.views import LastMove, RoundView, SeatView
from bot.store.records import Account
from bot.store.snapshot import FORCED, Stage
from engine import Card, Hand, Move

_FACE_DOWN = Card("♤", "A", face_up=False)  # Stands in for the hidden card, whatever that is.
_PLAINEST_FIRST = ("words", "line", "art", "faces")


async def describe(at: TableRound, last: LastMove | None = None, pressed_row: int = -1) -> Facts:
    """`last` is the move just made, and `pressed_row` the row of the bet button just pressed."""
    if at.table.shared:
        return shared_table(at, last)
    if at.round.stage is Stage.ABANDONED:
        return _no_longer_in_play(at).replacing().offering(play.OFFER_DEAL)
    (seated,) = at.seated
    assert seated is not None
    finished = at.round.stage is Stage.SETTLED
    return SoloRound(
        view=_view(at),
        owner=seated.account.user_id,
        mode=at.mode.name,
        status=await at.mode.status(at.ctx, *seated),
        gives_hints=at.mode.gives_hints,
        last=last,
        next_bets=bets.after(at.round, await at.mode.rules(at.ctx), seated.purse.balance)
        if finished
        else None,
        pressed_row=pressed_row,
        with_pop_up=at.ctx.community.platform != "discord",  # It has none to show.
    )


def _no_longer_in_play(at: TableRound) -> Notice:
    if not at.round.replay().finished:
        return Notice(play.VOIDED)
    return Notice(play.SEASON_OVER).offering((play.RECEIPT, Receipt(at.table.id, at.round.id)))


def shared_table(at: TableRound, last: LastMove | None = None) -> SharedTable:
    community = at.ctx.community
    return SharedTable(
        view=_view(at),
        record=at.table,
        chat=community.chat,
        language=community.settings.language or at.round.language,
        last_results=at.round.last_results,
        last=last,
        timed_out=any(
            step.move is Move.STAND and step.marks & FORCED and at.round.seats[step.seat].user
            for step in at.round.steps
        ),
    )


def my_hand(at: TableRound, seat: int, last: LastMove | None, *, as_pop_up: bool) -> MyHand:
    seated = at.seated[seat]
    style = _style_of(at.ctx, seated.account) if seated else "line"
    return MyHand(view=_view(at, style), seat=seat, last=last, as_pop_up=as_pop_up)


def _style_of(ctx: CommunityContext, account: Account) -> str:
    return account.style or ctx.community.settings.style


def _view(at: TableRound, style: str = "") -> RoundView:
    round = at.round
    if round.stage is Stage.SETTLED:
        dealer = at.game.dealer.hand
    else:
        dealer = Hand([at.game.dealer.upcard, _FACE_DOWN] if round.stage is Stage.PLAYING else [])
    # One message serves every seat, so it takes the plainest style that anyone there needs.
    styles = [_style_of(at.ctx, seated.account) for seated in at.seated if seated]
    return RoundView(
        table=at.table.id,
        round=round.id,
        step=len(round.steps),
        stage=round.stage,
        rules=round.rules,
        bet=round.bet,
        style=style or min(styles, key=_PLAINEST_FIRST.index, default="art"),
        dealer=dealer,
        seats=[_seat_view(at, seat) for seat in range(len(at.seated))],
        gifs=at.ctx.community.gif_links() if round.stage is Stage.SETTLED else {},
    )


def _seat_view(at: TableRound, number: int) -> SeatView:
    seat, seated = at.round.seats[number], at.seated[number]
    dealt = at.round.stage is not Stage.SEATING
    return SeatView(
        name=seated.account.name if seated else None,
        bet=seat.bet,
        player=at.game.players[number] if dealt else None,
        allowed=at.game.allowed_moves(number) if dealt else [],
        legal=at.game.legal_moves(number) if dealt else [],
        balance=seated.purse.balance if seated else 0,
        awards=awards.named(seat.awards),
    )
