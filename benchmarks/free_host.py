"""The bot and its children on a tenth of a core, as a free host gives. The database is not held."""

import asyncio
import random
import threading
import time
from collections import Counter
from contextlib import asynccontextmanager, suppress

import psutil

from benchmarks.common import DATABASES, new_database, print_table, sized
from benchmarks.loads import named
from tests.support.loopback_discord import Unanswered
from tests.support.server import finish, serving

THINK_SECONDS = 2
_PERIOD_SECONDS = 0.1


class Quota(threading.Thread):
    """As Linux does for a container: stop the processes whenever they have used their share."""

    def __init__(self, pid, share):
        super().__init__()
        self.finished = threading.Event()
        self._bot, self._share, self._used = psutil.Process(pid), share, {}

    def run(self):
        began, forgone = time.monotonic(), 0.0
        with suppress(psutil.NoSuchProcess):
            family, listed = [self._bot], 0.0
            while not self.finished.wait(0.002):
                if (now := time.monotonic()) - listed > _PERIOD_SECONDS:
                    family, listed = [self._bot, *self._bot.children()], now
                left = (now - began) * self._share - forgone - self._cpu_seconds(family)
                forgone += max(left - self._share * _PERIOD_SECONDS, 0)  # It cannot be saved up.
                if left < 0:
                    _for_each(family, psutil.Process.suspend)
                    self.finished.wait(_PERIOD_SECONDS - left / self._share)
                    _for_each(family, psutil.Process.resume)

    def _cpu_seconds(self, family):
        for process in family:
            with suppress(OSError):  # clock_getcpuclockid(3): psutil counts only in 10 ms ticks.
                self._used[process.pid] = time.clock_gettime(~process.pid << 3 | 2)
        return sum(self._used.values())


def _for_each(family, action):
    for process in family:
        with suppress(psutil.NoSuchProcess):
            action(process)


@asynccontextmanager
async def _held(bot, share):
    starting = asyncio.create_task(bot.start())
    while not (bot.running or starting.done()):
        await asyncio.sleep(0)
    (quota := Quota(bot.pid, share)).start()
    try:
        await starting
        yield
    finally:
        quota.finished.set()
        quota.join()
        await bot.kill()


class Crowd:
    """Each player makes a move every THINK_SECONDS."""

    def __init__(self, discord):
        self._discord, self._seconds, self._failures = discord, [], Counter()
        self.failed = False

    async def play(self, players, until):
        """Play until that work is done, and give one row of the table."""
        self._seconds, self._failures = [], Counter()
        over = asyncio.create_task(_once_all_are_playing(until))
        await asyncio.gather(over, *(self._player(number, over) for number in range(players)))
        times, self.failed = sorted(self._seconds), bool(self._failures)
        middle, slowest = (f"{times[at] * 1000:,.0f}" for at in (len(times) // 2, -1))
        print(f"  {players} players: slowest {slowest} ms; failures: {named(self._failures)}")
        return players, len(times), middle, slowest, named(self._failures)

    async def _player(self, number, over):
        user, dice, reply = self._discord.user(f"p{number}"), random.Random(number), None
        await asyncio.sleep(dice.random() * THINK_SECONDS)
        while True:
            moves = ("No insurance", dice.choice(["Hit", "Stand"]), "Deal again")
            move = reply and next(filter(reply.button, moves), None)
            try:
                reply = await (user.click(reply, move) if move else user.slash("deal", bet=1))
                self._seconds.append(reply.seconds)
                if reply.ephemeral:
                    self._failures[reply.text] += 1
            except Unanswered as error:
                self._failures[str(error)] += 1
            if (await asyncio.wait([over], timeout=THINK_SECONDS * dice.uniform(0.8, 1.2)))[0]:
                return


async def _once_all_are_playing(work):
    await asyncio.sleep(THINK_SECONDS)
    await work


async def _first_answers(user, began):
    reply = await user.slash("deal", bet=1)
    dealt = time.monotonic() - began
    while not reply.button("Hint"):
        reply = await user.slash("deal", bet=1)
    await user.click(reply, "Hint")
    hinted = time.monotonic() - began
    await finish(user, reply)
    return [("/deal", f"{dealt:.1f}"), ("Hint", f"{hinted:.1f}")]


async def _solve(server):
    await server.admin.slash("house rule", field="decks", value="8")
    await server.admin.slash("rules")


async def _measure():
    async with new_database(DATABASES[-1]) as url, serving(url, start=False) as server:
        server.ann.timeout = server.admin.timeout = 120
        server.discord.rest.delay = 0.05
        began, crowd = time.monotonic(), Crowd(server.discord)
        async with _held(server.process(), share=sized(0.1, quick=0.5)):
            first = await _first_answers(server.ann, began)
            print_table((f"from the start, on {DATABASES[-1]}", "seconds to the first"), first)

            seconds, few = sized(6, quick=0), sized(20, quick=5)
            rows = [
                ("nothing", *await crowd.play(few, asyncio.sleep(seconds))),
                ("a picture", *await crowd.play(few, server.ann.slash("chart"))),
                ("a solve", *await crowd.play(few, _solve(server))),
            ]
            for players in sized((50, 100, 150, 200, 300, 400, 600), quick=(10,)):
                rows.append(("nothing", *await crowd.play(players, asyncio.sleep(seconds))))
                if crowd.failed:
                    break
    header = ("meanwhile", "players", "clicks", "median (ms)", "slowest (ms)", "failures")
    print_table(header, rows)
    served = max((row[1] for row in rows if row[-1] == "none"), default=0)
    print(f"It served {served} players, each clicking every {THINK_SECONDS} s, with no failure.")


def main():
    asyncio.run(_measure())
