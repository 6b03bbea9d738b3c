"""What is waiting for the database goes to it together, to share a flush or a round trip."""

import asyncio
import math
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Generic, TypeVar

from bot.store.database import Outage

Item = TypeVar("Item")
_Job = tuple[Item, asyncio.Future[Any]]

# Actions that run together also share warm CPU caches. So while they overlap, they wait a moment
# for a few more: briefly at the first overlap, and longer once a crowd shows. Actions that come
# one at a time never wait, whatever background work goes on beside them.
_FIRST_GATHER_SECONDS, _GATHER_SECONDS = 0.005, 0.03
_SLOW_BATCH_SECONDS = 0.005  # Then the next batch may start, where several may run at once.
_PARTS = 4


class Batcher(Generic[Item]):
    """`send` returns a result or an exception for each item, or raises having changed nothing.

    An Outage fails the whole batch. After any other error the batch is sent again in parts, until
    the item to blame is alone. Batches run in order, unless `at_once` lets one pass a slow one.
    """

    def __init__(
        self,
        send: Callable[[list[Item]], Awaitable[Sequence[object]]],
        *,
        enough: int = 12,
        largest: int = 128,
        at_once: int = 1,
    ) -> None:
        self._send = send
        self._enough, self._largest, self._at_once = enough, largest, at_once
        self._waiting: deque[_Job[Item]] = deque()
        self._new_actions = 0  # Since the last batch was taken.
        self._newest: asyncio.Future[Any] | None = None
        self._overlapped = False  # An action has come before the one ahead of it was answered.
        self._gathered = asyncio.Event()
        self._worker: asyncio.Task[None] | None = None
        self._running: set[asyncio.Task[None]] = set()

    def submit(self, item: Item, *, background: bool = False) -> asyncio.Future[Any]:
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((item, done))
        if not background:
            self._overlapped |= self._newest is not None and not self._newest.done()
            self._new_actions, self._newest = self._new_actions + 1, done
        if self._worker is None:
            self._worker = asyncio.create_task(self._work_through())
        elif len(self._waiting) >= self._enough:
            self._gathered.set()
        return done

    async def finish(self) -> None:
        if self._worker:
            await self._worker
        await asyncio.gather(*self._running)

    async def _work_through(self) -> None:
        try:
            while self._waiting:
                size = min(len(self._waiting), self._largest)
                batch = [self._waiting.popleft() for _ in range(size)]
                crowd, self._new_actions, self._overlapped = self._new_actions > 1, 0, False
                await (self._run(batch) if self._at_once == 1 else self._start(batch))
                if crowd or self._waiting:
                    await asyncio.sleep(0)  # Lets the answers go out, even if a batch is waiting.
                if crowd or self._overlapped:
                    await self._gather(_GATHER_SECONDS if crowd else _FIRST_GATHER_SECONDS)
        finally:
            self._worker = None

    async def _gather(self, seconds: float) -> None:
        if len(self._waiting) < self._enough:
            self._gathered.clear()
            timer = asyncio.get_running_loop().call_later(seconds, self._gathered.set)
            await self._gathered.wait()
            timer.cancel()

    async def _start(self, batch: list[_Job[Item]]) -> None:
        """Return when the next batch may start."""
        task = asyncio.create_task(self._run(batch))
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        if len(self._running) >= self._at_once:
            await asyncio.wait(self._running, return_when=asyncio.FIRST_COMPLETED)
        elif len(batch) < self._largest:
            await asyncio.wait([task], timeout=_SLOW_BATCH_SECONDS)

    async def _run(self, batch: list[_Job[Item]]) -> None:
        batch = [job for job in batch if not job[1].cancelled()]
        if not batch:
            return
        try:
            results = await self._send([item for item, _ in batch])
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, Outage):
                await self._run_in_parts(batch)
                return
            results = [error] * len(batch)
        for (_, done), result in zip(batch, results, strict=True):
            if done.cancelled():
                continue
            if isinstance(result, Exception):
                done.set_exception(result)
            else:
                done.set_result(result)

    async def _run_in_parts(self, batch: list[_Job[Item]]) -> None:
        size = math.ceil(len(batch) / _PARTS)
        parts = [batch[start : start + size] for start in range(0, len(batch), size)]
        if self._at_once > 1:
            await asyncio.gather(*map(self._run, parts))
        else:
            for part in parts:
                await self._run(part)
