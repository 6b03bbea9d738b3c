"""The Casino, called from code that blocks.

Its event loop has a thread of its own, so it goes on grading while the main thread waits for a
line, and Ctrl-C interrupts only that wait, never a transaction. The threads meet through
SimpleQueue, because Ctrl-C can leave the lock of a Future or an Event held for ever.
"""

import asyncio
import hashlib
import json
import uuid
from collections.abc import Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from bot.casino import Caller, Casino
from bot.casino.lobby import Purse
from bot.errors import UsageError
from bot.screens.model import Screen
from bot.screens.words import tidy_name
from bot.store.database import T, Unavailable
from engine import Rules


def _stable_id(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:7])


class Link:
    """One player's way in to the community of one set of rules. Made on the Casino's thread."""

    def __init__(self, casino: Casino, rules: Rules, name: str) -> None:
        self.rules = rules
        self.name = tidy_name(name)
        self._casino = casino
        self._loop = asyncio.get_running_loop()
        self._calls: set[asyncio.Task[Any]] = set()
        # Only the differences, so that a rule added in a later version costs no one their chips.
        self._chat = _stable_id(json.dumps(rules.differences(Rules()), sort_keys=True))
        self._user = _stable_id(f"player {self.name.casefold()}")

    def command(self, name: str, /, **options: object) -> Screen:
        screen = self._wait(self._casino.command(self._caller(), name, **options))
        assert screen is not None  # No event comes twice.
        return screen

    def press(self, data: str) -> Screen:
        screen = self._wait(self._casino.press(self._caller(), data))
        assert screen is not None
        return screen

    def set_rules(self) -> None:
        self._wait(self._casino.set_rules(self._caller(), self.rules))

    def purse(self) -> Purse:
        return self._wait(self._casino.purse(self._caller()))

    def finish_grading(self) -> None:
        self._wait(self._casino.finish_grading())

    def cancel_calls(self) -> None:
        """A call that Ctrl-C has left behind must not outlast the Casino."""
        for call in self._calls:
            call.cancel()

    def _caller(self) -> Caller:
        return Caller("console", self._chat, self._user, self.name, uuid.uuid4().hex)

    def _wait(self, call: Coroutine[Any, Any, T]) -> T:
        done: SimpleQueue[asyncio.Task[T]] = SimpleQueue()

        def start() -> None:
            self._calls.add(task := asyncio.create_task(call))
            task.add_done_callback(self._calls.discard)
            task.add_done_callback(done.put)

        self._loop.call_soon_threadsafe(start)
        try:
            return done.get().result()
        except Unavailable as error:
            raise UsageError(f"The game's database cannot be used: {error}") from None


@contextmanager
def connect(database: Path, rules: Rules, name: str) -> Iterator[Link]:
    opened: SimpleQueue[Link | None] = SimpleQueue()
    left: SimpleQueue[None] = SimpleQueue()

    async def host() -> None:
        try:
            async with Casino.open(database) as casino:
                opened.put(link := Link(casino, rules, name))
                await asyncio.to_thread(left.get)
                link.cancel_calls()
        finally:
            opened.put(None)

    with ThreadPoolExecutor(1) as thread:
        try:
            hosting = thread.submit(lambda: asyncio.run(host()))
            if link := opened.get():
                link.set_rules()
                yield link
        finally:
            left.put(None)
    hosting.result()  # Raises whatever kept the database from opening.
