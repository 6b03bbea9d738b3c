"""Takes the steps of stored jobs, such as ending a tournament. Each step is one transaction."""

import time
from collections import Counter
from functools import partial

from bot import retry
from bot.casino.context import CommunityContext
from bot.casino.faults import log_fault
from bot.casino.registry import JOBS
from bot.casino.solutions import Unsolved
from bot.store import jobs
from bot.store.database import Unavailable
from bot.store.records import Job
from bot.workers.worker import Worker

Key = tuple[int, str, int]


class Jobs(Worker):
    """It waits for a platform to be attached, since a job may have something to post there."""

    _failures: Counter[Key]

    async def run(self) -> None:
        self._failures = Counter()
        await super().run()

    def is_wanted_by(self, ctx: CommunityContext) -> bool:
        return ctx.changed_jobs

    async def work(self) -> float | None:
        runner = self.runner
        while job := await runner.transact(partial(jobs.earliest, platforms=[*runner.outlets])):
            if job.due > time.time():
                return job.due
            key = (job.community, job.kind, job.number)
            try:
                await runner.in_community(job.community, partial(take_step, key=key))
                del self._failures[key]
            except Unsolved as unsolved:
                await runner.solutions.solve(unsolved.rules, asker=self)
            except Unavailable:
                raise
            except Exception as error:  # It must not hold up the jobs behind it.
                log_fault(error)
                self._failures[key] += 1
                later = time.time() + retry.pause_after(self._failures[key], longest=3600)
                await runner.transact(partial(jobs.put_off, key=key, until=later))
        return None


async def take_step(ctx: CommunityContext, key: Key) -> bool:
    """Says whether there was one to take. The job's version lets only one process take it."""
    job = await ctx.db.get(Job, *key)
    if job is None or job.due > ctx.now:
        return False
    job.due = ctx.now  # So that long jobs take turns.
    await JOBS[job.kind](ctx, job)
    return True
