"""Grades the rounds that finished before their rules were solved."""

from collections import defaultdict
from functools import partial

from bot.casino import awards, scoring
from bot.casino.context import CommunityContext
from bot.store import ledger
from bot.store.records import Entry
from bot.workers.worker import Worker
from engine import Rules
from engine.odds import Solution

_ROUNDS_AT_ONCE = 500


class Grader(Worker):
    def is_wanted_by(self, ctx: CommunityContext) -> bool:
        return ctx.left_ungraded

    async def work(self) -> float | None:
        runner = self.runner
        by_rules: dict[Rules, list[Entry]] = defaultdict(list)
        for entry in await runner.transact(partial(ledger.ungraded, count=_ROUNDS_AT_ONCE)):
            by_rules[ledger.played(entry)[0].rules.play].append(entry)
        for rules, entries in by_rules.items():
            solution = await runner.solutions.solve(rules, asker=self)
            for entry in entries:
                grade = partial(_grade, waiting=entry, solution=solution)
                await runner.in_community(entry.community, grade, turn=entry.user_id)
        return 0 if by_rules else None


async def _grade(ctx: CommunityContext, waiting: Entry, solution: Solution) -> None:
    (account,) = await ctx.accounts([waiting.user_id])
    entry = await ctx.db.get(Entry, waiting.community, waiting.user_id, waiting.number)
    if entry and entry.ungraded and entry.round_id == waiting.round_id:
        entry.ungraded = False  # If two processes grade it at once, the account's version decides.
        if account and entry.number > account.counted_from:
            run = scoring.grade(ctx, account, *ledger.played(entry), solution)
            awards.grant_for_run(account, run)
