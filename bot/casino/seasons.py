"""When a season ends, closing it in short steps, and beginning the next."""

from datetime import UTC, datetime, timedelta

import msgspec

from bot.casino import champions, podiums
from bot.casino.context import CommunityContext
from bot.casino.registry import job
from bot.casino.round_facts import shared_table
from bot.casino.table_round import TableRound
from bot.screens import refusals
from bot.screens.notice import Refusal
from bot.store import erasure, seasons, tables
from bot.store.records import Job, Table, to_json
from bot.store.records.competition import NAMES_KEPT, Podium

LENGTHS = ("manual", "weekly", "monthly")
# A deal that began just before midnight has this long to be stored. A later one would be void.
_GRACE_SECONDS = 2
_LONGEST_GRADING_SECONDS = 60
_ACCOUNTS_A_STEP, _ROUNDS_A_STEP = 1_000, 25
_MOST_HONOURED = 100  # On one board, however many tie.


class _Closing(msgspec.Struct):
    """How far the closing of one season has come."""

    season: int
    last_user: int = -1  # No one up to this id has an unfinished round.
    all_settled_at: float | None = None


def next_end(length: str, now: float) -> int | None:
    """The coming Monday or first of the month, at midnight UTC."""
    today = datetime.fromtimestamp(now, UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    if length == "weekly":
        return int((today + timedelta(days=7 - today.weekday())).timestamp())
    if length == "monthly":
        return int((today.replace(day=1) + timedelta(days=31)).replace(day=1).timestamp())
    return None


def is_closing(ctx: CommunityContext) -> bool:
    return ctx.community.season_ends is not None and ctx.community.season_ends <= ctx.now


async def choose_length(ctx: CommunityContext, length: str) -> None:
    if is_closing(ctx):
        raise Refusal(refusals.SEASON_CLOSING)
    ctx.community.change_settings(seasons=length)
    ends = ctx.community.season_ends = next_end(length, ctx.now)
    await ctx.schedule("season", ends + _GRACE_SECONDS if ends else None)


async def begin_next(ctx: CommunityContext) -> None:
    """Keep and post the podiums, and start afresh. Any round still unfinished is void."""
    community = ctx.community
    await _honour_the_best(ctx)
    if is_closing(ctx):  # However many ends were missed, there was no play between them.
        community.season_ends = next_end(community.settings.seasons, ctx.now)
    community.season += 1
    erasure.erase_past_seasons(ctx.db, community)
    # The deadlines' worker closes each table that it is shown from an earlier season.
    ctx.adopt(await tables.running_in(ctx.db, community.id))


@job("season")
async def take_step(ctx: CommunityContext, job: Job) -> None:
    community = ctx.community
    if community.season_ends is None:
        ctx.db.remove(job)
        return
    if not is_closing(ctx):  # The last step, or an admin, has begun the next season.
        job.due, job.state = community.season_ends + _GRACE_SECONDS, ""
        return
    closing = msgspec.json.decode(job.state, type=_Closing) if job.state else None
    if closing is None or closing.season != community.season:
        closing = _Closing(season=community.season)
    if closing.all_settled_at is None:
        await _settle_some(ctx, closing)
    elif await _awaits_grading(ctx, since=closing.all_settled_at):
        job.due, ctx.left_ungraded = ctx.now + 1, True
    else:
        await begin_next(ctx)
    job.state = to_json(closing)


async def _settle_some(ctx: CommunityContext, closing: _Closing) -> None:
    community = ctx.community
    rows = await seasons.seats_after(ctx.db, community, closing.last_user, _ACCOUNTS_A_STEP)
    if not rows:
        closing.all_settled_at = ctx.now
    seated: dict[int, int] = {}
    for user, table_id in rows:
        closing.last_user = user
        if table_id is not None:
            seated[user] = table_id
        if len(seated) == _ROUNDS_A_STEP:
            break
    found = await ctx.db.among(Table, "id", [*seated.values()], "community = $1", community.id)
    await ctx.accounts([*seated])  # In one read, not one for each round.
    for table in ctx.adopt(found):
        at = await TableRound.resume(ctx, table)
        at.finish_now()
        if table.shared:
            ctx.redraw(shared_table(at))


async def _awaits_grading(ctx: CommunityContext, since: float) -> bool:
    patient = ctx.now < since + _LONGEST_GRADING_SECONDS
    return patient and await seasons.any_ungraded(ctx.db, ctx.community)


async def _honour_the_best(ctx: CommunityContext) -> None:
    community = ctx.community
    main = "chips" if community.rules.betting else "wins"
    boards = {board: await _finishers(ctx, board) for board in (main, "accuracy")}
    if not boards[main]:
        return
    ended = min(community.season_ends or ctx.now, ctx.now)
    podium = Podium(community=community.id, kind="season", number=community.season, ended=ended)
    ctx.post(podiums.announcement(podium, podiums.keep(ctx, podium, boards)))
    winners = [best.account.user_id for best in boards[main][:NAMES_KEPT] if best.place == 1]
    await champions.pass_role(ctx, winners)


async def _finishers(ctx: CommunityContext, board: str) -> list[podiums.Finisher]:
    rows = await seasons.best_players(ctx.db, ctx.community, board, _MOST_HONOURED)
    rows = [row for row in rows if row.rank <= podiums.PLACES]
    accounts = await ctx.accounts([row.user for row in rows])
    return [
        podiums.honour(account, row.rank, row.score)
        for row, account in zip(rows, accounts, strict=True)
        if account
    ]
