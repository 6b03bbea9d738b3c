"""Beginning a solo round, and finding the round that a button belongs to, in any mode."""

import secrets

from bot.casino import bets, daily
from bot.casino.modes import CHIPS, Mode, Purse
from bot.casino.player import PlayerContext
from bot.casino.round_facts import describe, my_hand
from bot.casino.table_round import TableRound
from bot.screens import play, tournament
from bot.screens.bets import BetMenu
from bot.screens.buttons import Deal
from bot.screens.model import Facts
from bot.screens.notice import Refusal
from bot.store import ledger, tables
from bot.store.records import Table
from bot.store.snapshot import Stage, read_round
from engine.fair import SECRET_BYTES, commitment


async def deal(ctx: PlayerContext, mode: Mode, bet: str | int | None) -> TableRound:
    purse = await require_free(ctx, mode)
    rules = await mode.rules(ctx)
    amount = bets.checked(ctx, bet, rules, purse)
    table = await mode.own_table(ctx, purse) or mode.new_table(ctx)
    promised, purse.next_secret = purse.next_secret, None
    secret = bytes.fromhex(promised) if promised else secrets.token_bytes(SECRET_BYTES)
    at = TableRound.open(ctx, table, mode, rules, amount, secret)
    at.sit(ctx.account, purse, amount)
    at.deal()
    return at


async def require_free(ctx: PlayerContext, mode: Mode) -> Purse:
    ctx.require_free_to_play()
    purse = await mode.purse(ctx, ctx.account)
    if purse.playing:
        raise Refusal(play.UNFINISHED).offering(play.OFFER_RESUME)
    await mode.require_open(ctx, purse)
    return purse


def promised_hash(purse: Purse) -> str:
    """Of the secret for the purse's next solo round, which is fixed from now on."""
    purse.next_secret = purse.next_secret or secrets.token_hex(SECRET_BYTES)
    return commitment(bytes.fromhex(purse.next_secret))


async def unfinished(ctx: PlayerContext, mode: Mode = CHIPS) -> TableRound | None:
    purse = await mode.purse(ctx, ctx.account)
    table = await ctx.table(purse.table_id) if purse.playing and purse.table_id else None
    return await TableRound.resume(ctx, table) if table else None


async def brought_back(ctx: PlayerContext, at: TableRound) -> Facts:
    """An unfinished round. A table is shown whole only where it belongs."""
    seat = at.round.seat_of(ctx.caller.user)
    if not (at.table.shared and (ctx.link or ctx.out_of_place)) or seat is None:
        return play.Resumed(await describe(at))
    if at.round.stage is Stage.SEATING:
        raise Refusal(play.SEATED_ELSEWHERE)
    return my_hand(at, seat, None, as_pop_up=False)


async def pressed_round(ctx: PlayerContext, table_id: int, round_id: int) -> TableRound:
    """The round now at a button's table. The caller checks whether it is the button's round."""
    require_own(ctx, table_id)
    table = await ctx.table(table_id)
    if table is None and table_id < tables.LOWEST_SHARED:
        raise Refusal(tournament.OVER).offering(tournament.OFFER_STANDINGS)
    if table is None and table_id < 0:
        raise Refusal(play.CLOSED).offering(play.OFFER_DEAL)
    if table is None:
        raise not_on_record()
    require_own(ctx, table.player or table_id)
    at = await TableRound.resume(ctx, table)
    await at.mode.require_time_left(ctx)
    recent = round_id in (at.round.id, at.round.previous or None)
    if not (recent or await ledger.round_entry(ctx.db, ctx.account, round_id)):
        raise not_on_record()
    return at


def require_own(ctx: PlayerContext, table_id: int) -> None:
    if table_id >= 0 and table_id != ctx.caller.user:
        raise Refusal(play.ANOTHERS_ROUND).offering(play.OFFER_DEAL)


def not_on_record() -> Refusal:
    return Refusal(play.NOT_ON_RECORD).offering(play.OFFER_DEAL)


def latest_round(ctx: PlayerContext, table: Table | None) -> int:
    """A button that deals holds this, and deals only while it is unchanged: so just once.

    Before the first round it stands for the chat, so that the button deals in no other.
    """
    return read_round(table.snapshot).id if table else ctx.community.chat % 2**40


async def bet_menu(ctx: PlayerContext, mode: Mode, *, back: bool = False) -> BetMenu:
    purse, rules = await require_free(ctx, mode), await mode.rules(ctx)
    if not bets.is_possible(rules.min_bet, rules, purse.balance):
        raise bets.too_poor(ctx, rules, purse)
    table = await mode.own_table(ctx, purse)
    return BetMenu(
        owner=ctx.caller.user,
        mode=mode.name,
        after=latest_round(ctx, table),
        amounts=bets.menu(rules, purse) if rules.betting else [],
        rules=rules,
        balance=purse.balance,
        status=await mode.status(ctx, ctx.account, purse),
        back_to=table.id if back and table else None,
    )


async def next_steps(ctx: PlayerContext) -> play.NextSteps:
    """The buttons for a screen that invites the player to play."""
    account, rules = ctx.account, ctx.community.rules
    bet = bets.usual(rules, account)
    deal = None
    if not account.playing and bets.is_possible(bet, rules, account.balance):
        after = latest_round(ctx, await CHIPS.own_table(ctx, account))
        deal = Deal(player=account.user_id, after=after, bet=bet if rules.betting else 0)
    return play.NextSteps(
        deal=deal,
        playing=account.playing,
        broke=not bets.is_possible(rules.min_bet, rules, account.balance),
        daily=daily.offer(ctx, account),
    )


async def resume(ctx: PlayerContext) -> Facts:
    """The player's unfinished round or else bets to choose from, in a new message."""
    at = await unfinished(ctx)
    return await brought_back(ctx, at) if at else play.NewMessage(await bet_menu(ctx, CHIPS))
