"""Setting the balances of a confirmed import, a part at a time, and the file that undoes it."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from typing import IO

from bot.casino import admin_log, bank
from bot.casino.context import CommunityContext
from bot.casino.registry import job
from bot.casino.runner import Runner
from bot.screens.admin import imports as text
from bot.screens.notice import Refusal
from bot.store import imports
from bot.store.records import DAY_SECONDS, Entry, Job
from bot.store.records.imports import RESULT_DAYS_KEPT, Balance, Import, ReplacedBalance
from engine.people import TENTHS

JOB = "import"
_PLAYING_SHOWN = 20
_SAFE_SECONDS = 60  # A preview this near its end might lose parts to the clean-up as it begins.


async def begin(ctx: CommunityContext, number: int, admin: int | None) -> None:
    """Doing this twice is harmless. `admin` is None on the command line."""
    staged = await ctx.db.get(Import, ctx.community.id, number)
    if staged is None or (staged.began is None and staged.ends < ctx.now + _SAFE_SECONDS):
        raise Refusal(text.PREVIEW_GONE)
    if staged.began is not None:
        return
    running = await imports.running(ctx.db, ctx.community.id)
    if running and running.number != number:  # Another process may have just begun this one.
        raise Refusal(text.ONE_AT_A_TIME)
    staged.began, staged.season, staged.admin = ctx.now, ctx.community.season, admin
    admin_log.note(ctx, "import", players=staged.players, amount=staged.chips, terminal=not admin)
    await ctx.schedule(JOB, ctx.now, number)


@job(JOB)
async def apply_next_part(ctx: CommunityContext, stored: Job) -> None:
    """A part is deleted in the transaction that applies it, so none is applied twice."""
    running = await ctx.db.get(Import, ctx.community.id, stored.number)
    assert running is not None
    running.ends = int(ctx.now) + RESULT_DAYS_KEPT * DAY_SECONDS
    part = await imports.next_part(ctx.db, running)
    if part is None:
        ctx.db.remove(stored)
        return
    ctx.db.remove(part)
    if running.season == ctx.community.season:
        await _set_balances(ctx, running, part.read())
    else:  # The new season has reset those who were imported, so the rest start level with them.
        running.cut_short = True


async def _set_balances(ctx: CommunityContext, running: Import, balances: list[Balance]) -> None:
    db, here = ctx.db, ctx.community.id
    users = [user for user, _, _ in balances]
    persons = [ctx.person(ctx.community.platform, user) for user in users]
    forgotten = await imports.forgotten_among(db, persons, int(ctx.now))
    accounts = await ctx.accounts(users)
    known = [account.user_id for account in accounts if account]
    won = await _won_since(ctx, running, known)
    earlier = await db.among(ReplacedBalance, "user_id", known, "community = $1", here)
    records = {record.user_id: record for record in earlier}
    for (user, tenths, name), person, found in zip(balances, persons, accounts, strict=True):
        if person in forgotten:
            continue
        account = found or ctx.newcomer(user, name or str(user), None)
        if (record := records.get(user)) is None:
            db.add(record := ReplacedBalance(community=here, user_id=user))
        record.number, record.ends = running.number, running.ends
        record.chips = None if account.playing else account.chips
        if account.playing:
            continue
        if change := max(tenths + won[user], 0) - account.chips:
            bank.post(db, account, "import", change, ctx.now).admin = running.admin
        if name and account.name == str(user):
            account.name = name
        account.ranked = True
        running.done += 1


async def _won_since(ctx: CommunityContext, running: Import, users: Sequence[int]) -> Counter[int]:
    """A balance counts as set at Confirm, however long its turn takes to come."""
    where = "community = $1 AND at > $2 AND kind NOT IN ('start', 'reset', 'import')"
    won, began = Counter[int](), int(running.began or 0)
    for entry in await ctx.db.among(Entry, "user_id", users, where, ctx.community.id, began):
        won[entry.user_id] += entry.amount
    return won


async def write_result(runner: Runner, finished: Import, file: IO[bytes]) -> text.Result:
    """The file has no names, so that it stays within an import's limits."""
    file.write(b"user_id,chips\r\n")
    playing: list[str] = []
    async with runner.database.reading() as connection:
        async for rows in imports.replaced(connection, finished):
            for user, name, tenths in rows:
                if tenths is None:
                    playing.append(name)
                else:  # The apostrophe keeps a spreadsheet from rounding the id.
                    file.write(f"'{user},{Decimal(tenths) / TENTHS}\r\n".encode())
    return text.Result(
        began=int(finished.began or 0),
        players=finished.done,
        skipped=finished.listed - finished.done,
        playing=playing[:_PLAYING_SHOWN],
        more_playing=len(playing[_PLAYING_SHOWN:]),
        cut_short=finished.cut_short,
    )
