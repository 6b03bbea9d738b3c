"""Grades the rounds that finished before their rules were solved."""

import asyncio
from collections import defaultdict
from functools import partial
from typing import TYPE_CHECKING

from bot.casino import scoring
from bot.casino.background import log_fault
from bot.casino.looking_back import played
from bot.casino.visit import Floor
from bot.store import ledger
from bot.store.records import Entry
from engine import Rules
from engine.odds import Solution

if TYPE_CHECKING:
    from bot.casino.service import Casino

_ROUNDS_AT_ONCE = 500
_REST_AFTER_FAULT_SECONDS = 30


class Grader:
    def __init__(self, casino: "Casino") -> None:
        self._casino = casino
        self.wanted = asyncio.Event()
        self.wanted.set()  # A restart may have left some.

    async def run(self) -> None:
        while await self.wanted.wait():
            self.wanted.clear()
            try:
                await self.grade_some()
            except Exception as error:
                log_fault(error)
                await asyncio.sleep(_REST_AFTER_FAULT_SECONDS)

    async def grade_some(self) -> None:
        casino = self._casino
        by_rules: dict[Rules, list[Entry]] = defaultdict(list)
        for entry in await casino.transact(lambda books: ledger.ungraded(books, _ROUNDS_AT_ONCE)):
            by_rules[played(entry)[0].rules.play].append(entry)
        for rules, entries in by_rules.items():
            solution = await casino.solutions.solve(rules, asker=self)
            for entry in entries:
                grade = partial(_grade, waiting=entry, solution=solution)
                await casino.on_floor(entry.community, grade, turn=entry.user_id)
        if by_rules:
            self.wanted.set()


async def _grade(floor: Floor, waiting: Entry, solution: Solution) -> None:
    (account,) = await floor.accounts([waiting.user_id])
    entry = await floor.books.get(Entry, waiting.community, waiting.user_id, waiting.number)
    if entry and entry.ungraded and entry.round_id == waiting.round_id:
        ledger.mark_graded(floor.books, entry)
        if account and entry.number > account.counted_from:
            scoring.grade(account, *played(entry), solution)
