"""When a season ends, and beginning the next."""

from datetime import UTC, datetime, timedelta

from bot.casino.context import CommunityContext
from bot.store import erasure, tables

LENGTHS = ("manual", "weekly", "monthly")


def next_end(length: str, now: float) -> int | None:
    """The coming Monday or first of the month, at midnight UTC."""
    today = datetime.fromtimestamp(now, UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    if length == "weekly":
        return int((today + timedelta(days=7 - today.weekday())).timestamp())
    if length == "monthly":
        return int((today.replace(day=1) + timedelta(days=31)).replace(day=1).timestamp())
    return None


async def choose_length(ctx: CommunityContext, length: str) -> None:
    ctx.community.change_settings(seasons=length)
    ctx.community.season_ends = next_end(length, ctx.now)
    await ctx.schedule("season", ctx.community.season_ends)


async def begin_next(ctx: CommunityContext) -> None:
    """Any round still unfinished is void."""
    ctx.community.season += 1
    erasure.erase_past_seasons(ctx.db, ctx.community)
    # The deadlines' worker closes each table that it is shown from an earlier season.
    ctx.adopt(await tables.running_in(ctx.db, ctx.community.id))
