"""Opening a shared table, taking and leaving its seats, and going on to the next round."""

import secrets

from bot.casino import bets, dealing
from bot.casino.modes import CHIPS, Purse
from bot.casino.player import PlayerContext
from bot.casino.registry import Option, button, command
from bot.casino.round_facts import my_hand, shared_table
from bot.casino.table_round import TableRound
from bot.commands import play
from bot.screens import table as text
from bot.screens.buttons import Again, OfRound
from bot.screens.model import Facts
from bot.screens.notice import Notice, Refusal
from bot.screens.play import TABLE_HAS_MOVED_ON, NewMessage
from bot.screens.views import LastMove
from bot.store import ledger, tables
from bot.store.records import Table
from bot.store.snapshot import Result, Stage, read_round
from engine import Rules
from engine.fair import SECRET_BYTES, commitment
from engine.game import MAX_SEATS


@command(
    "table", text.ABOUT_TABLE, Option("bet", text.ABOUT_BET), stakes=True, when_repeated=play.latest
)
async def table(ctx: PlayerContext, bet: str | None = None) -> Facts:
    if ctx.link:
        raise Refusal(text.IN_THE_GROUP)
    ctx.require_right_place(in_public=True)
    if at := await _filling_here(ctx):
        if at.round.seat_of(ctx.caller.user) is not None:
            raise Refusal(text.ALREADY_SEATED)
        stake = await _take_seat(ctx, at, bet or at.round.bet)
        ctx.redraw(shared_table(at))
        return Notice(text.SEATED_WITH_BET if at.round.rules.betting else text.SEATED, bet=stake)
    record = ctx.new_table(-1 - secrets.randbits(47))
    record.channel = ctx.caller.channel
    return shared_table(await _open_round(ctx, record, bet or None))


@button(when_repeated=play.latest)
async def new_table(ctx: PlayerContext, press: text.NewTable) -> Facts:
    return NewMessage(await table(ctx, str(press.bet)))


@button(when_repeated=play.latest)
async def join(ctx: PlayerContext, press: text.Join) -> Facts:
    at = await _pressed_table(ctx, press)
    if at.round.seat_of(ctx.caller.user) is None and at.round.id == press.round:
        if at.round.stage is Stage.SEATING:
            await _take_seat(ctx, at, at.round.bet)
        elif at.round.stage is not Stage.ABANDONED:
            raise _no_room(at)
    return _as_seen_by_presser(ctx, at)


@button(when_repeated=play.latest)
async def leave(ctx: PlayerContext, press: text.Leave) -> Facts:
    at = await _pressed_table(ctx, press)
    if at.round.id == press.round and at.round.stage <= Stage.PLAYING:
        seat = _own_seat(ctx, at)
        if at.round.stage is Stage.PLAYING:
            raise Refusal(text.STAKE_STAYS)
        at.unseat(seat)
    return shared_table(at)


@button(repeatable=True)
async def start(ctx: PlayerContext, press: text.Start) -> Facts:
    at = await _pressed_table(ctx, press)
    if at.round.id == press.round and at.round.stage is Stage.SEATING:
        if at.round.seat_of(ctx.caller.user) != 0:
            raise Refusal(text.ONLY_SEAT_ONE)
        at.deal()
    return _as_seen_by_presser(ctx, at)


@button(repeatable=True)
async def show_hash(ctx: PlayerContext, press: text.ShowHash) -> Facts:
    at = await _pressed_table(ctx, press)
    return Notice(text.HASH, hash=commitment(at.round.secret))


@button(repeatable=True)
async def show_my_hand(ctx: PlayerContext, press: text.ShowMyHand) -> Facts:
    at = await _pressed_table(ctx, press)
    if at.round.stage not in (Stage.PLAYING, Stage.SETTLED):
        raise Refusal(TABLE_HAS_MOVED_ON)
    return my_hand(at, _own_seat(ctx, at), None, as_pop_up=ctx.caller.overheard)


@button(repeatable=True)
async def deal_again(ctx: PlayerContext, press: Again) -> Facts:
    at = await dealing.pressed_round(ctx, press.table, press.round)
    if not at.table.shared:
        return await play.deal_again(ctx, at, press)
    now, seated = at.round, at.round.seat_of(ctx.caller.user) is not None
    if now.id == press.round and now.stage >= Stage.SETTLED:
        results, bet = _results(at), await _same_bet(ctx, at, press, ctx.community.rules)
        at = await _open_round(ctx, at.table, bet, results)
        rules = at.round.rules
        if now.rules.betting and rules.min_bet <= now.bet <= rules.max_bet:
            at.set_table_bet(now.bet)  # The one that the last screen named, whoever pressed first.
        return _as_seen_by_presser(ctx, at)
    # Friends press together: the first opens the next round, and the rest take seats in it.
    if now.previous == press.round and not seated and now.stage <= Stage.PLAYING:
        if now.stage is Stage.PLAYING:
            raise _no_room(at)
        await _take_seat(ctx, at, await _same_bet(ctx, at, press, now.rules))
    return _as_seen_by_presser(ctx, at)


async def _same_bet(ctx: PlayerContext, at: TableRound, press: Again, rules: Rules) -> int:
    """Whoever sat in that round repeats their own bet, and anyone else makes the table's."""
    last, bet = at.round, at.round.bet
    if own := await ledger.round_entry(ctx.db, ctx.account, press.round):
        last, seat = ledger.played(own)
        bet = last.seats[seat].bet
    if rules.betting and not last.rules.betting:
        raise Refusal(text.NOW_FOR_CHIPS)
    return bet


def _results(at: TableRound) -> list[Result]:
    players = at.game.players if at.round.stage is Stage.SETTLED else []
    return [
        Result(user=seat.user, name=seat.name, net=player.net_tenths)
        for seat, player in zip(at.round.seats, players, strict=False)
    ]


async def _pressed_table(ctx: PlayerContext, press: OfRound) -> TableRound:
    at = await dealing.pressed_round(ctx, press.table, press.round)
    if not at.table.shared:
        raise dealing.not_on_record()
    return at


def _own_seat(ctx: PlayerContext, at: TableRound) -> int:
    if (seat := at.round.seat_of(ctx.caller.user)) is None:
        raise Refusal(text.NO_SEAT)
    return seat


def _as_seen_by_presser(ctx: PlayerContext, at: TableRound) -> Facts:
    seat = at.round.seat_of(ctx.caller.user)
    return shared_table(at, None if seat is None else LastMove(seat=seat))


def _no_room(at: TableRound) -> Refusal:
    why, bet = text.FULL if len(at.round.seats) == MAX_SEATS else text.DEALT, at.round.bet
    if at.round.rules.betting:
        return Refusal(why, bet=bet).offering((text.NEW_TABLE_WITH_BET, text.NewTable(bet)))
    return Refusal(why).offering((text.NEW_TABLE, text.NewTable(0)))


async def _filling_here(ctx: PlayerContext) -> TableRound | None:
    for table in ctx.adopt(await tables.running_at(ctx.db, ctx.community.id, ctx.caller.channel)):
        seating = read_round(table.snapshot).stage is Stage.SEATING
        if seating and table.season == ctx.community.season:
            return await TableRound.resume(ctx, table)
    return None


async def _open_round(
    ctx: PlayerContext, table: Table, bet: str | int | None, results: list[Result] | None = None
) -> TableRound:
    ctx.require_right_place(in_public=True)
    purse, rules = await dealing.require_free(ctx, CHIPS), ctx.community.rules
    stake = _stake(ctx, bet, rules, purse)
    at = TableRound.open(ctx, table, CHIPS, rules, stake, secrets.token_bytes(SECRET_BYTES))
    at.round.language, at.round.last_results = ctx.language.code, results or []
    at.sit(ctx.account, purse, stake)
    return at


async def _take_seat(ctx: PlayerContext, at: TableRound, bet: str | int) -> int:
    purse = await dealing.require_free(ctx, CHIPS)
    stake = _stake(ctx, bet, at.round.rules, purse)
    at.sit(ctx.account, purse, stake)
    if len(at.round.seats) == MAX_SEATS:
        at.deal()
    return stake


def _stake(ctx: PlayerContext, bet: str | int | None, rules: Rules, purse: Purse) -> int:
    """A bet that is refused is offered one that can be made."""
    try:
        return bets.checked(ctx, bet, rules, purse, at_table=True)
    except Refusal as refusal:
        instead = min(bets.usual(rules, purse), bets.largest(rules, purse.balance))
        if instead >= rules.min_bet:
            refusal.facts["instead"] = instead
            refusal.offering((text.BET_INSTEAD, text.NewTable(instead)))
        raise
