"""/house rain: chips for everyone, given by a stored job a hundred players at a time."""

import secrets

import msgspec

from bot.casino import admin_log, bank, waiting
from bot.casino.context import CommunityContext
from bot.casino.player import PlayerContext
from bot.casino.registry import Access, Option, button, command, job
from bot.casino.runner import Runner, Slow
from bot.commands.admin.chips import whole_chips_from
from bot.screens import refusals
from bot.screens.admin import rain as text
from bot.screens.confirm import AreYouSure
from bot.screens.model import Facts
from bot.screens.notice import Notice, Refusal
from bot.store import reports
from bot.store.records import Community, Job, LogLine, to_json
from engine.people import TENTHS
from engine.rules import HIGHEST_LIMIT

_PLAYERS_A_STEP = 100
_CHIPS = Option("chips", text.ABOUT_CHIPS, required=True)


class _Progress(msgspec.Struct, kw_only=True):
    tenths: int
    season: int
    after: int = 0  # Players are taken in the order of their ids.


@command("house rain", text.ABOUT_RAIN, _CHIPS, access=Access.ADMIN, private=True)
async def rain(ctx: PlayerContext, chips: str) -> Facts:
    amount = whole_chips_from(ctx, chips, 1)
    confirm = text.ConfirmRain(ctx.caller.user, int(ctx.now), amount, secrets.randbits(31))
    return AreYouSure(lines=[Notice(text.WILL_GIVE, count=amount)], confirm=confirm)


@button(access=Access.ADMIN)
async def confirm_rain(ctx: PlayerContext, press: text.ConfirmRain) -> Slow:
    """The job is numbered after its line in the log, which is also how a second press is known."""
    if not 1 <= press.chips <= HIGHEST_LIMIT:
        raise Refusal(refusals.NOT_A_BUTTON)
    community, tenths = ctx.community, press.chips * TENTHS
    details = {"amount": tenths, "question": press.question}
    if line := await reports.logged(ctx.db, community.id, "rain", to_json(details)):
        number = line.number
    else:
        ctx.require_open_season()
        admin_log.note(ctx, "rain", None, **details)
        number, progress = community.log_lines, _Progress(tenths=tenths, season=community.season)
        await ctx.schedule("rain", ctx.now, number, to_json(progress))

    async def answer(runner: Runner) -> Facts:
        if not await waiting.job_ends(runner, community.id, "rain", number):
            return Notice(text.STILL_GIVING).replacing()
        afterwards = await runner.transact(lambda db: db.get(Community, community.id))
        if afterwards and afterwards.season != community.season:
            return Notice(text.CUT_SHORT).replacing()
        return Notice(text.GIVEN, count=press.chips).replacing()

    return Slow(answer)


@job("rain")
async def give_to_some(ctx: CommunityContext, stored: Job) -> None:
    progress, here = msgspec.json.decode(stored.state, type=_Progress), ctx.community.id
    accounts = []
    # A new season has taken the gift from those who had it, so the rest start level with them.
    if progress.season == ctx.community.season:
        accounts = await reports.players_after(ctx.db, here, progress.after, _PLAYERS_A_STEP)
    line = await ctx.db.get(LogLine, here, stored.number)
    for account in map(ctx.admit, accounts):
        if not account.banned:
            entry = bank.post(ctx.db, account, "rain", progress.tenths, ctx.now)
            entry.admin = line.admin if line else None
    if len(accounts) < _PLAYERS_A_STEP:
        ctx.db.remove(stored)
    else:
        progress.after = accounts[-1].user_id
        stored.state = to_json(progress)
