"""What a file would do, and storing it to wait for Confirm. No balance changes here."""

import asyncio
import time
from array import array
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from heapq import merge, nlargest
from itertools import islice

from bot.casino import balance_files
from bot.casino.balance_files import BalanceFile, Row, Skipped
from bot.casino.runner import Runner
from bot.screens.admin import imports as text
from bot.screens.balance_files import Entry, Line
from bot.screens.language import Language
from bot.store import erasure, imports
from bot.store.imports import OutOfReach
from bot.store.records import Account, Community
from bot.store.records.imports import PREVIEW_SECONDS_KEPT, Import, ImportPart
from bot.store.unit_of_work import UnitOfWork

_ROWS_A_PART = 100  # Few enough that no player notices one step.
_PARTS_A_WRITE = 5
_PREVIEWS_KEPT = 3  # In one community.
_LARGEST_SHOWN, _SKIPPED_SHOWN = 5, 10


@dataclass(frozen=True, kw_only=True)
class Plan:
    file: BalanceFile
    digest: str
    left_out: Sequence[Row]  # Good rows, for players whose chips cannot be set.

    @property
    def players(self) -> int:
        return len(self.file.rows) - len(self.left_out)

    @property
    def tenths(self) -> int:
        return self.file.total_tenths - sum(row.tenths for row in self.left_out)

    def users_left_out(self) -> set[int]:
        return {row.user_id for row in self.left_out}

    def skipped(self) -> Iterator[Skipped]:
        """In the file's order. /forget shares the reason for a round in play, so it is untold."""
        left_out = (
            Skipped(user_id=row.user_id, name=row.name, where=row.where, why=text.NOT_NOW, facts={})
            for row in self.left_out
        )
        return merge(self.file.skipped, left_out, key=lambda row: row.where)

    def largest(self) -> list[Row]:
        absent = self.users_left_out()
        rows = (row for row in self.file.rows if row.user_id not in absent)
        return nlargest(_LARGEST_SHOWN, rows, key=lambda row: row.tenths)

    def users_shown(self) -> list[int]:
        rows: list[Row | Skipped] = [*self.largest(), *islice(self.skipped(), _SKIPPED_SHOWN)]
        return [row.user_id for row in rows if row.user_id]

    def preview(self, names: Mapping[int, str] | None = None) -> text.Preview:
        """`names` are those that the bot knows, for rows that have none."""

        def name_in(row: Row | Skipped) -> str:
            return row.name or (names or {}).get(row.user_id or 0) or str(row.user_id or "")

        skipped: list[tuple[Line | Entry, str, text.Reason]] = []
        counts = Counter[text.Reason]()
        for row in self.skipped():
            counts[reason := text.Reason(row.why, tuple(row.facts.items()))] += 1
            if len(skipped) < _SKIPPED_SHOWN:
                skipped.append((row.where, name_in(row), reason))
        return text.Preview(
            players=self.players,
            tenths=self.tenths,
            largest=[(name_in(row), row.tenths) for row in self.largest()],
            skipped=skipped,
            skipped_for=counts,
            pages=self.file.pages,
        )


async def with_stored_names(runner: Runner, community: int, plan: Plan) -> text.Preview:
    users = await asyncio.to_thread(plan.users_shown)
    accounts = await runner.transact(
        lambda db: db.among(Account, "user_id", users, "community = $1", community)
    )
    return await asyncio.to_thread(plan.preview, {one.user_id: one.name for one in accounts})


def make_plan(data: bytes, platform: str, chat: int, language: Language, away: OutOfReach) -> Plan:
    """A large file takes seconds, so call this in a thread."""
    file = balance_files.read(data, chat, language)
    left_out = [
        row
        for row in file.rows
        if row.user_id in away.playing or away.person(platform, row.user_id) in away.forgotten
    ]
    return Plan(file=file, digest=sha256(data).hexdigest(), left_out=left_out)


async def stage(runner: Runner, community: Community, plan: Plan) -> Import:
    """Confirm sets no balance that the preview said it would skip."""
    await _make_room(runner, community.id)
    rows, now = plan.file.rows, time.time()
    staged = Import(
        community=community.id,
        number=int(now * 1000),
        digest=plan.digest,
        listed=len(rows) + len(plan.file.skipped),
        ends=int(now) + PREVIEW_SECONDS_KEPT,
        players=plan.players,
        chips=plan.tenths,
    )
    person = partial(runner.person, community.platform)
    order = await asyncio.to_thread(_in_order_of_id, rows, plan.users_left_out())
    parts = range(len(order) // _ROWS_A_PART + 1)

    # Each of these two is run again if the answer to its commit is lost, so it looks first.
    async def store_parts(db: UnitOfWork, numbers: range) -> None:
        if await db.get(ImportPart, staged.community, staged.number, numbers[0]):
            return
        for number in numbers:
            indexes = order[number * _ROWS_A_PART : (number + 1) * _ROWS_A_PART]
            own = {person(row.user_id): row for i in indexes for row in rows[i : i + 1]}
            gone = await imports.forgotten_among(db, list(own), int(now))
            part = ImportPart(
                community=staged.community, number=staged.number, part=number, ends=staged.ends
            )
            part.hold([(r.user_id, r.tenths, r.name) for key, r in own.items() if key not in gone])
            db.add(part)

    async def store_import(db: UnitOfWork) -> None:
        if not await db.get(Import, staged.community, staged.number):
            db.add(staged)

    for first in parts[::_PARTS_A_WRITE]:
        await runner.transact(partial(store_parts, numbers=parts[first : first + _PARTS_A_WRITE]))
    await runner.transact(store_import)  # Last, so that half of a file can never be confirmed.
    return staged


def _in_order_of_id(rows: Iterable[Row], absent: Container[int]) -> Sequence[int]:
    """Their indexes. Close ids share the database's pages, so a step has far fewer to write."""
    ids = array("q", (row.user_id for row in rows))
    present = (index for index, user in enumerate(ids) if user not in absent)
    return array("i", sorted(present, key=ids.__getitem__))


async def _make_room(runner: Runner, community: int) -> None:
    async def drop_oldest(db: UnitOfWork) -> list[Import]:
        oldest = (await imports.previews(db, community))[_PREVIEWS_KEPT - 1 :]
        for preview in oldest:
            db.remove(preview)
        return oldest

    async def drop_some_parts(db: UnitOfWork, number: int) -> bool:
        where = "community = $1 AND number = $2"
        return await erasure.delete_some(db, ImportPart, where, community, number)

    for preview in await runner.transact(drop_oldest):
        while await runner.transact(partial(drop_some_parts, number=preview.number)):
            pass
