"""What admins and moderators look up: /house log, player and overview."""

from typing import Any

from bot.casino.boards import BOARDS
from bot.casino.caller import Person
from bot.casino.player import PlayerContext
from bot.casino.registry import Access, button, command
from bot.commands.admin.chips import PLAYER
from bot.commands.history import past_rounds, receipt_for
from bot.screens import refusals
from bot.screens.admin import reports as text
from bot.screens.admin.log import ABOUT_LOG, Log, LogPage
from bot.screens.markup import Name
from bot.screens.model import Audience, Facts
from bot.screens.notice import Refusal
from bot.store import ledger, reports
from bot.store.records import Account, Entry
from bot.store.records.community import ACTIVITY_DAYS_KEPT, LOG_LINES_KEPT

_LINES_A_PAGE, _ROUNDS_A_PAGE = 10, 5
_LOOK_UP: dict[str, Any] = {"access": Access.MODERATOR, "private": True, "repeatable": True}


@command("house log", ABOUT_LOG, **_LOOK_UP)
async def log(ctx: PlayerContext) -> Facts:
    return await turn_log_page(ctx, LogPage(ctx.community.chat, 0))


@button(**_LOOK_UP)
async def turn_log_page(ctx: PlayerContext, press: LogPage) -> Facts:
    skip = _skipped(press.page, _LINES_A_PAGE, LOG_LINES_KEPT)
    lines = await reports.newest_log_lines(ctx.db, ctx.community, _LINES_A_PAGE + 1, skip)
    return Log(
        chat=ctx.community.chat,
        lines=lines[:_LINES_A_PAGE],
        page=press.page,
        more=len(lines) > _LINES_A_PAGE,
    )


@command("house player", text.ABOUT_PLAYER, PLAYER, **_LOOK_UP)
async def look_up_player(ctx: PlayerContext, player: Person) -> Facts:
    return await _player_report(ctx, await _stored_account(ctx, player), 0)


@button(**_LOOK_UP)
async def turn_player_page(ctx: PlayerContext, press: text.PlayerPage) -> Facts:
    return await _player_report(ctx, await _stored_account(ctx, Person(press.user, "")), press.page)


async def _player_report(ctx: PlayerContext, account: Account, page: int) -> Facts:
    skip = _skipped(page, _ROUNDS_A_PAGE, ledger.ENTRIES_KEPT)
    entries = await ledger.recent_rounds(ctx.db, account, _ROUNDS_A_PAGE + 1, skip)
    standing = await BOARDS["chips"].ranking.standing(ctx.db.fetch, account, ctx.community.season)
    return text.PlayerReport(
        chat=ctx.community.chat,
        account=account,
        rank=standing.rank if standing else None,
        rounds=past_rounds(entries[:_ROUNDS_A_PAGE], skip),
        page=page,
        more=len(entries) > _ROUNDS_A_PAGE,
        style=ctx.style,
    )


@button(**_LOOK_UP)
async def player_receipt(ctx: PlayerContext, press: text.PlayerReceipt) -> Facts:
    """Only settled rounds are in the ledger, so no secret that is still in use can be shown."""
    account = await _stored_account(ctx, Person(press.user, ""))
    entry = await ctx.db.get(Entry, ctx.community.id, press.user, press.entry)
    if entry is None or entry.round_id is None:
        raise Refusal(text.NOT_KEPT)
    return text.TheirReceipt(name=account.name, receipt=receipt_for(entry, ctx.style))


@command("house overview", text.ABOUT_OVERVIEW, **_LOOK_UP)
async def overview(ctx: PlayerContext) -> Facts:
    """It reads only running totals, so it costs the same however many play."""
    return text.Overview(
        days=await reports.days_after(ctx.db, ctx.community, ctx.today - ACTIVITY_DAYS_KEPT),
        days_kept=ACTIVITY_DAYS_KEPT,
        sources=await reports.chip_sources(ctx.db, ctx.community),
        best_edge=ctx.solutions.require(ctx.community.rules).house_edge,
    )


async def _stored_account(ctx: PlayerContext, player: Person) -> Account:
    """Not `account_of`, whose newcomer would show what /forget has kept."""
    (account,) = await ctx.accounts([player.user])
    if account is None:
        name = Name(player.name or str(player.user))
        raise Refusal(text.NOT_A_PLAYER, name=name).to(Audience.SECRET)
    return account


def _skipped(page: int, a_page: int, kept: int) -> int:
    if not 0 <= page * a_page <= kept:
        raise Refusal(refusals.NO_SUCH_PAGE)
    return page * a_page
