"""A player's ways out: a break from play, and having their data erased."""

from bot.casino import bank, champions, daily, parsing
from bot.casino.player import PlayerContext
from bot.casino.registry import Option, button, command
from bot.screens import play
from bot.screens import privacy as text
from bot.screens.confirm import AreYouSure
from bot.screens.formatting import Moment
from bot.screens.model import Facts
from bot.screens.notice import Notice, Refusal
from bot.store import communities, erasure, imports, people
from bot.store.records import DAY_SECONDS, Account, Community, Tombstone

TOMBSTONE_DAYS = 30
_SHORTEST_BREAK, _LONGEST_BREAK = 60, 5 * 365 * DAY_SECONDS
_LONGEST_UNCONFIRMED_BREAK = 7 * DAY_SECONDS
_TIME = Option("time", text.ABOUT_TIME, required=True)


@command("break", text.ABOUT_BREAK, _TIME, private=True, anywhere=True)
async def take_break(ctx: PlayerContext, time: str) -> Facts:
    seconds = parsing.seconds(time, ctx.language)
    if not _SHORTEST_BREAK <= seconds <= _LONGEST_BREAK:
        raise Refusal(text.BAD_LENGTH)
    press = text.ConfirmBreak(ctx.caller.user, int(ctx.now), ends=int(ctx.now) + seconds)
    if seconds <= _LONGEST_UNCONFIRMED_BREAK:
        return await _begin_break(ctx, press.ends)
    _refuse_to_shorten(ctx, press.ends)
    return AreYouSure(lines=[Notice(text.LONG_BREAK, until=Moment(press.ends))], confirm=press)


def _refuse_to_shorten(ctx: PlayerContext, ends: int) -> None:
    """A group sees the same answer with or without an earlier break, so it learns of none."""
    if ctx.break_ends and ctx.break_ends > ends and not ctx.caller.overheard:
        raise Refusal(text.CANNOT_SHORTEN, until=Moment(ctx.break_ends))


@button(anywhere=True)
async def confirm_break(ctx: PlayerContext, press: text.ConfirmBreak) -> Facts:
    if not 0 < press.ends - ctx.now <= _LONGEST_BREAK:
        raise Refusal(text.BAD_LENGTH)
    return (await _begin_break(ctx, press.ends)).replacing()


async def _begin_break(ctx: PlayerContext, ends: int) -> Notice:
    platform, user = ctx.caller.platform, ctx.caller.user
    _refuse_to_shorten(ctx, ends)
    people.extend_break(ctx.db, ctx.person(platform, user), ends)
    for community, account in await people.accounts_everywhere(ctx.db, platform, user):
        loaded = ctx.account if community.id == ctx.community.id else account
        daily.freeze_streak(loaded, ctx.today, ends // DAY_SECONDS)
    return Notice(text.ON_A_BREAK, until=Moment(ends), platform=platform.title())


@command("forget", text.ABOUT_FORGET, private=True, anywhere=True)
async def forget(ctx: PlayerContext) -> Facts:
    await _accounts_at_rest(ctx)
    lines = [Notice(text.ERASES, platform=ctx.caller.platform.title()), Notice(text.WHAT_IS_KEPT)]
    return AreYouSure(lines=lines, confirm=text.ConfirmForget(ctx.caller.user, int(ctx.now)))


@button(anywhere=True)
async def confirm_forget(ctx: PlayerContext, press: text.ConfirmForget) -> Facts:
    ctx.discard_changes()
    ctx.link = None
    db, platform, user = ctx.db, ctx.caller.platform, ctx.caller.user
    accounts, direct = await _accounts_at_rest(ctx), await communities.at(db, platform, user)
    own = None
    for community, account in accounts:
        if community.direct:
            own = account
            continue
        await champions.take_role_back(ctx, community, user)
        await erasure.erase_account(db, community, account)
        if account.season == community.season:
            bank.count_chips(db, account, "erased", -account.chips)
    if direct:
        erasure.erase_direct(db, direct, own)
    erasure.erase_mentions(db, platform, user)
    await imports.forget(db, user)
    await _leave_tombstones(ctx, accounts)
    return Notice(text.ERASED, kept=text.WHAT_IS_KEPT).replacing()


async def _leave_tombstones(ctx: PlayerContext, accounts: list[tuple[Community, Account]]) -> None:
    person = ctx.person(ctx.caller.platform, ctx.caller.user)
    ends = max(int(ctx.now) + TOMBSTONE_DAYS * DAY_SECONDS, ctx.break_ends or 0)
    stones = {old.community: old for old in await ctx.db.select(Tombstone, "person = $1", person)}
    for community_id in {0, *(community.id for community, _ in accounts)}:
        if community_id not in stones:
            stones[community_id] = Tombstone(person=person, community=community_id, ends=ends)
            ctx.db.add(stones[community_id])
        stones[community_id].ends = ends
    for community, account in accounts:
        stone = stones[community.id]
        poorer = account.season == community.season and account.chips < community.starting
        stone.season, stone.chips = community.season, account.chips if poorer else None
        stone.banned, stone.last_daily = account.banned, account.last_daily
        stone.puzzle_day, stone.tournament = account.puzzle_day, account.tournament


async def _accounts_at_rest(ctx: PlayerContext) -> list[tuple[Community, Account]]:
    found = await people.accounts_everywhere(ctx.db, ctx.caller.platform, ctx.caller.user)
    for community, account in found:
        if account.playing and account.season == community.season:
            if community.id == ctx.community.id:
                raise Refusal(text.UNFINISHED_HERE).offering(play.OFFER_RESUME)
            raise Refusal(text.UNFINISHED_ELSEWHERE)
    return found
