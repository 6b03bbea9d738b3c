"""/house import."""

import asyncio
import tempfile
from functools import partial

from bot.casino import balance_files, presence, waiting
from bot.casino.caller import Upload
from bot.casino.importing import applying, preview
from bot.casino.player import PlayerContext
from bot.casino.registry import Access, Option, button, command
from bot.casino.runner import Runner, Slow
from bot.screens import refusals
from bot.screens.admin import imports as text
from bot.screens.model import Audience, Facts
from bot.screens.notice import Notice, Refusal
from bot.store import imports

_FILE = Option("file", text.ABOUT_FILE, "file")


@command("house import", text.ABOUT_IMPORT, _FILE, access=Access.ADMIN, private=True)
async def import_file(ctx: PlayerContext, file: Upload | None = None) -> Slow:
    if ctx.community.direct:
        raise Refusal(text.NOT_IN_PRIVATE)
    if file is None:
        if (latest := await imports.latest(ctx.db, ctx.community.id)) is None:
            raise Refusal(text.ATTACH_A_FILE)
        return Slow(partial(_result, community=ctx.community.id, number=latest.number))
    balance_files.check_size(file.size)
    if await imports.running(ctx.db, ctx.community.id):
        raise Refusal(text.ONE_AT_A_TIME)
    presence.note_use(ctx.community, ctx.caller.bot, ctx.today)  # A new community is now stored.
    return Slow(partial(_preview, ctx=ctx, file=file), exclusive=True)


async def _preview(runner: Runner, ctx: PlayerContext, file: Upload) -> Facts:
    platform, chat = ctx.community.platform, ctx.community.chat
    async with runner.database.reading() as connection:
        away = await imports.out_of_reach(connection, platform, chat, int(ctx.now))
    plan = await asyncio.to_thread(
        preview.make_plan, await file.read(), platform, chat, ctx.language, away
    )
    shown = await preview.with_stored_names(runner, ctx.community.id, plan)
    if plan.players:
        second, millisecond = divmod(
            (await preview.stage(runner, ctx.community, plan)).number, 1000
        )
        shown.confirm = text.ConfirmImport(ctx.caller.user, second, chat, millisecond)
    return shown


@button(access=Access.ADMIN)
async def confirm_import(ctx: PlayerContext, press: text.ConfirmImport) -> Slow:
    ctx.require_open_season()
    number = press.asked_at * 1000 + press.millisecond % 1000
    await applying.begin(ctx, number, ctx.caller.user)
    return Slow(partial(_result, community=ctx.community.id, number=number))


async def _result(runner: Runner, community: int, number: int) -> Facts:
    if not await waiting.job_ends(runner, community, applying.JOB, number):
        return Notice(text.STILL_RUNNING).to(Audience.SECRET)
    finished = await runner.transact(partial(imports.latest, community=community))
    if finished is None or finished.number != number:  # Only the latest keeps what it replaced.
        raise Refusal(refusals.ALREADY_DONE)
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the front end closes it once it is sent)
    result = await applying.write_result(runner, finished, file)
    if result.players:
        file.seek(0)
        result.files = [("replaced-balances.csv", file)]
    else:
        file.close()
    return result
