"""Every action in a new community and in two large ones, on both platforms and both databases."""

import asyncio
import re
import time
from contextlib import AsyncExitStack, suppress
from functools import partial
from tempfile import TemporaryDirectory

import psutil

from benchmarks import communities
from benchmarks.common import print_table
from benchmarks.every_action import every_action
from tests.support import loopback_telegram
from tests.support.command_line import COMMAND, bare_environment
from tests.support.databases import POSTGRES, empty_postgres, tamper
from tests.support.reading import eventually
from tests.support.server import finish, serving

SIZES = (0, 10_000, 100_000)


async def on_telegram(url, folder):
    async with loopback_telegram.Telegram() as telegram:
        await communities.hand_to(url, "telegram", telegram.group.id)
        async with loopback_telegram.Bot(telegram, cwd=folder, env={"DATABASE_URL": url}):
            return await every_action(telegram.user, telegram.user("admin", admin=True))


async def on_discord(url, folder):
    async with serving(url, start=False) as server:
        await communities.hand_to(url, "discord", server.ann.guild.id)
        async with server.process() as server.bot:
            times = await every_action(server.discord.user, server.admin)
            return times, await _heavy_work(server, folder)


async def _heavy_work(server, folder):
    admin, leaver, bot = server.admin, server.discord.user("player"), psutil.Process(server.bot.pid)
    admin.timeout = 300

    async def export():
        reply = await admin.slash("house export")
        frames, files = reply.interaction.frames, int(re.search(r"(\d+) files", reply.text)[1])
        await eventually(lambda: sum(len(f.payload["attachments"]) for f in frames) == files, 300)

    async def confirmed(user, command):
        await user.click(await user.slash(command), "Confirm")

    await finish(leaver, await leaver.slash("deal"))
    copy = ("copy", server.url, f"sqlite:///{folder}/copy.db")
    work = {
        "/house export": export,
        "/forget": partial(confirmed, leaver, "forget"),
        "twentyone copy": partial(_command, server, *copy),
        "twentyone check": partial(_command, server, "check"),
        "/house reset": partial(confirmed, admin, "house reset"),
    }
    return {name: await _beside_a_player(server, bot, job()) for name, job in work.items()}


async def _command(server, *arguments):
    """Returns the command's own peak memory."""
    environment = bare_environment(DATABASE_URL=server.url)
    null = asyncio.subprocess.DEVNULL
    process = await asyncio.create_subprocess_exec(
        *COMMAND, *arguments, env=environment, cwd=server.folder, stdout=null, stderr=null
    )
    peak = 0
    with suppress(psutil.NoSuchProcess):
        while process.returncode is None:
            peak = max(peak, psutil.Process(process.pid).memory_info().rss)
            await asyncio.sleep(0.02)
    # With no token, check ends with status 2 once the database has passed.
    assert await process.wait() == (2 if arguments == ("check",) else 0)
    return peak


async def _beside_a_player(server, bot, work):
    began, job = time.perf_counter(), asyncio.create_task(work)
    slowest = peak = 0
    while not job.done():
        reply = await server.ann.slash("deal", bet=1)
        slowest = max(slowest, reply.seconds, (await finish(server.ann, reply)).seconds)
        peak = max(peak, bot.memory_info().rss)
        await asyncio.wait([job], timeout=0.05)
    seconds, megabytes = time.perf_counter() - began, (job.result() or peak) / 2**20
    return f"{seconds:.2f} s, {megabytes:.0f} MB, {slowest * 1000:.0f} ms"


async def measure(kind, players):
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory())
        url = f"sqlite:///{folder}/sizes.db"
        if kind == "PostgreSQL":
            url = await stack.enter_async_context(empty_postgres())
        await communities.found(url, players)
        if kind == "PostgreSQL" and players:
            await tamper(url, "VACUUM ANALYZE")  # As autovacuum would have, while it grew.
        return await on_telegram(url, folder), *await on_discord(url, folder)


def main():
    cases = [
        (kind, size) for kind in ["SQLite", *["PostgreSQL"] * bool(POSTGRES)] for size in SIZES
    ]
    header = [f"{kind}, {size:,} players" if size else f"{kind}, new" for kind, size in cases]
    telegram, discord, heavy = zip(*(asyncio.run(measure(*case)) for case in cases), strict=True)
    for title, columns in (("Discord", discord), ("Telegram", telegram)):
        rows = [
            (action, *(f"{times[action]:.1f}" if action in times else "" for times in columns))
            for action in columns[-1]
        ]
        print_table((f"{title}, ms to the answer", *header), rows)
    rows = [(name, *(column[name] for column in heavy)) for name in heavy[0]]
    print_table(("time, peak memory, another player's slowest answer", *header), rows)
