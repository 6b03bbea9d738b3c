"""Work on a whole community, and the slowest answer that another player gets meanwhile."""

import asyncio
import random
import time
from contextlib import suppress
from functools import partial

import psutil
from msgspec.structs import astuple

from benchmarks.common import DATABASES, new_database, print_table, sized
from benchmarks.communities import COMMUNITY, found, hand_to
from bot import store
from bot.store.address import read_address
from bot.store.records import Job
from bot.store.records.competition import Entrant
from tests.support.command_line import COMMAND, bare_environment
from tests.support.databases import query, tamper
from tests.support.loopback_discord.wire import File
from tests.support.reading import eventually
from tests.support.server import finish, serving

_PATIENCE_SECONDS = 900


class Work:
    def __init__(self, server):
        self.server, self.url, self.admin = server, server.url, server.admin
        self.admin.timeout = _PATIENCE_SECONDS
        self.bystander = server.bob

    async def export(self):
        reply = await self.admin.slash("house export")
        frames = reply.interaction.frames
        await eventually(lambda: any("log" in name for name in _files_in(frames)), 300)

    async def confirm(self, command, user=None, **options):
        user = user or self.admin
        await user.click(await user.slash(command, **options), "Confirm")
        await self._until_no_job_is_due()

    async def end_tournament(self):
        await self.admin.slash("house tournament", time="end")
        await self._until_no_job_is_due()

    async def end_season(self):
        await eventually(
            partial(query, self.url, "SELECT 1 FROM communities WHERE season = 2"), 300
        )

    async def _until_no_job_is_due(self):
        while await query(self.url, f"SELECT 1 FROM {Job.TABLE} WHERE due <= {time.time() + 5}"):
            await asyncio.sleep(0.25)

    async def command_line(self, *arguments):
        """Returns the command's own peak memory."""
        null = asyncio.subprocess.DEVNULL
        process = await asyncio.create_subprocess_exec(
            *COMMAND,
            *arguments,
            env=bare_environment(DATABASE_URL=self.url),
            cwd=self.server.folder,
            stdout=null,
            stderr=null,
        )
        peak = 0
        with suppress(psutil.NoSuchProcess):
            while process.returncode is None:
                peak = max(peak, psutil.Process(process.pid).memory_info().rss / 2**20)
                await asyncio.sleep(0.02)
        # With no token, check ends with status 2 once the database has passed.
        assert await process.wait() == (2 if arguments == ("check",) else 0)
        return peak

    async def beside_a_player(self, name, work):
        began, job = time.perf_counter(), asyncio.create_task(work)
        slowest = peak = 0
        while not job.done():
            reply = await self.bystander.slash("deal", bet=1)
            assert not reply.ephemeral, reply
            slowest = max(slowest, reply.seconds, (await finish(self.bystander, reply)).seconds)
            peak = max(peak, self.server.bot.rss_mb)
            await asyncio.wait([job], timeout=0.05)
        seconds, megabytes = time.perf_counter() - began, job.result() or peak
        figures = f"{seconds:.2f} s, {megabytes:.0f} MB, {slowest * 1000:.0f} ms"
        print(f"  {name}: {figures}")
        return name, figures


def _files_in(frames):
    return [file["filename"] for frame in frames for file in frame.payload["attachments"]]


async def _enter(url, users):
    """Everyone is part of the way through the open tournament."""
    ((tournament,),) = await query(url, "SELECT id FROM tournaments")
    dice, fixed = random.Random(21), {"community": COMMUNITY, "tournament": tournament}
    entrants = [
        Entrant(**fixed, user_id=user, stage="entered", played=10, chips=dice.randrange(500) * 50)
        for user in users
    ]
    async with store.connect(read_address(url), "fill") as db, db.writing() as connection:
        await connection.load(Entrant.TABLE, Entrant.__struct_fields__, [*map(astuple, entrants)])


async def _measure(database, players):
    print(f"{database}, {players:,} players")
    async with new_database(database) as url, serving(url, start=False, guilds=2) as server:
        await found(url, players)
        await hand_to(url, "discord", server.ann.guild.id)
        users = [user for (user,) in await query(url, "SELECT user_id FROM accounts")]
        balances = "\n".join(["id,chips", *(f"{user},{user % 5000}" for user in users)])
        file, work = File("chips.csv", balances.encode()), Work(server)
        async with server.process() as server.bot:
            await finish(server.ann, await server.ann.slash("deal", bet=1))
            await server.admin.slash("house tournament", time="1 day", prize=1000)
            await server.admin.slash("house settings", seasons="monthly")
            await server.bot.kill()  # An SQLite file takes one writer at a time.
            await _enter(url, users[: players // 10])
            await server.bot.start()
            await server.ann.slash("rules")  # Waits for the solver.
            copy = ("copy", url, f"sqlite:///{server.folder}/copy.db")
            jobs = {
                "/house export": work.export,
                "/forget": partial(work.confirm, "forget", server.ann),
                "twentyone copy": partial(work.command_line, *copy),
                "twentyone check": partial(work.command_line, "check"),
                "/house import of everyone": partial(work.confirm, "house import", file=file),
                "/house rain": partial(work.confirm, "house rain", chips=5),
                "the end of a tournament with a tenth of them": work.end_tournament,
            }
            rows = [await work.beside_a_player(name, job()) for name, job in jobs.items()]
            done = dict(await query(url, "SELECT kind, count(*) FROM ledger GROUP BY kind"))
            assert done["import"] > players / 2 and done["rain"] >= players and done["prize"], done

            await server.bot.kill()
            await tamper(url, f"UPDATE communities SET season_ends = 1 WHERE id = {COMMUNITY}")
            await tamper(url, "UPDATE jobs SET due = 0 WHERE kind = 'season'")
            await server.bot.start()
            work.bystander = server.discord.user("far", guild=1)  # Here no one may deal meanwhile.
            rows.append(await work.beside_a_player("a season's end", work.end_season()))
            rows.append(await work.beside_a_player("/house reset", work.confirm("house reset")))
            assert "Traceback" not in server.bot.log, server.bot.log
    return dict(rows)


def main():
    players = sized(100_000, quick=1000)
    columns = [asyncio.run(_measure(database, players)) for database in DATABASES]
    print_table(
        (f"{players:,} players: time, peak memory, another player's slowest answer", *DATABASES),
        [(name, *(column[name] for column in columns)) for name in columns[0]],
    )
