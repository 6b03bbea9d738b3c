"""Runs work in a transaction, and once it is committed, does what the work left for afterwards."""

import secrets
import time
from collections.abc import Awaitable, Callable, Hashable
from typing import NamedTuple

from bot.casino.background import Background
from bot.casino.boards import RANKINGS
from bot.casino.context import CommunityContext
from bot.casino.outlet import Outlet
from bot.casino.solutions import Solutions
from bot.screens.model import Facts
from bot.store.database import Database, Duplicate, T, Transaction, Unavailable
from bot.store.people import PersonKey
from bot.store.records import Community, HandledEvent
from bot.store.unit_of_work import UnitOfWork

_STALL_SECONDS = 2  # Work that takes longer has met a fault, even if it then succeeds.


class Runner:
    def __init__(self, database: Database, person: PersonKey) -> None:
        self.database = database
        self.person = person
        self.solutions = Solutions()
        self.background = Background()
        self.outlets: dict[str, Outlet] = {}  # By platform.
        self.listeners: list[Callable[[CommunityContext], None]] = []  # Told of each commit.
        self.last_recovered = 0.0  # When the database last worked again after a fault.
        self._failing = False

    async def transact(
        self, work: Callable[[UnitOfWork], Awaitable[T]], turn: Hashable = None
    ) -> T:
        async def with_unit_of_work(transaction: Transaction) -> T:
            if self._failing:  # So that this very work sees that time was lost.
                self.last_recovered = time.time()
            db = UnitOfWork(transaction, RANKINGS)
            result = await work(db)
            db.save()
            return result

        began = time.monotonic()
        try:
            result = await self.database.run(with_unit_of_work, turn)
        except Unavailable:
            self.note_fault()
            raise
        finally:
            if time.monotonic() - began > _STALL_SECONDS:
                self.last_recovered = time.time()
        self._failing = False
        return result

    def note_fault(self) -> None:
        self._failing, self.last_recovered = True, time.time()

    async def in_community(
        self,
        community_id: int,
        work: Callable[[CommunityContext], Awaitable[T]],
        turn: Hashable = None,
    ) -> T | None:
        """Act with no player asking. None if the community has been erased."""

        events: list[str] = []

        async def with_context(db: UnitOfWork) -> tuple[CommunityContext, T] | None:
            # If the answer to a commit was lost, what that run left for afterwards is still due.
            if events and (handled := await db.get(HandledEvent, events[0])):
                raise Duplicate(handled.attempt)
            community = await db.get(Community, community_id)
            if community is None:
                return None
            result = await work(ctx := CommunityContext(db, community, self.solutions, self.person))
            ctx.finish()
            if ctx.afterwards:
                events.append(secrets.token_hex(8))
                db.add(HandledEvent(id=events[0], at=int(ctx.now), attempt=db.transaction.attempt))
            return ctx, result

        if done := await self.transact(with_context, turn):
            self.follow_up(done[0])
        return done[1] if done else None

    def follow_up(self, ctx: CommunityContext) -> None:
        if ctx.afterwards and (outlet := self.outlets.get(ctx.community.platform)):
            for call in ctx.afterwards:
                self.background.start(call(outlet))
        for listener in self.listeners:
            listener(ctx)


class Slow(NamedTuple):
    """Returned by a use case whose work is too long for a transaction. It runs after the commit.

    `exclusive` work is for a whole community, and takes much memory or time. One runs at a time.
    """

    work: Callable[[Runner], Awaitable[Facts]]
    exclusive: bool = False
