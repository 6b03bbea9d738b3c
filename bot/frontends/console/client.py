"""The Casino, called from code that blocks.

Its event loop has a thread of its own, so it goes on grading while the main thread waits for a
line, and Ctrl-C interrupts only that wait, never a transaction. The threads meet through
SimpleQueue, because Ctrl-C can leave the lock of a Future or an Event held for ever.
"""

import asyncio
import hashlib
import json
import uuid
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from bot.casino import bets, daily
from bot.casino.caller import Caller
from bot.casino.modes import CHIPS, mode_of
from bot.casino.player import PlayerContext
from bot.errors import UsageError
from bot.screens.markup import tidy_name
from bot.screens.model import Press, Screen
from bot.screens.terminal import Standing
from bot.service import Casino
from bot.store.database import T, Unavailable
from bot.store.records import to_json
from bot.store.snapshot import read_round
from engine import Rules


def _stable_id(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:7])


class Client:
    """One player's way in to the community of one set of rules. Made on the Casino's thread."""

    def __init__(self, casino: Casino, rules: Rules, name: str, locale: str) -> None:
        self.rules = rules
        self.name = tidy_name(name)
        self._casino = casino
        self._locale = locale
        self._loop = asyncio.get_running_loop()
        self._calls: set[asyncio.Task[Any]] = set()
        # Only the differences, so that a rule added in a later version costs no one their chips.
        self._chat = _stable_id(json.dumps(rules.differences(Rules()), sort_keys=True))
        self._user = _stable_id(f"player {self.name.casefold()}")

    def command(self, name: str, /, **options: object) -> Screen:
        return self._wait(self._casino.command(self._caller(), name, **options))

    def press(self, press: Press) -> Screen:
        return self._wait(self._casino.press(self._caller(), press.data))

    def act(self, use_case: Callable[[PlayerContext], Awaitable[T]]) -> T:
        return self._wait(self._casino.act(self._caller(), use_case))

    def standing(self) -> Standing:
        return self.act(_standing)

    def set_rules(self) -> None:
        """Unlike /house rule, this takes no admin and does not wait for the solver."""

        async def set_rules(ctx: PlayerContext) -> None:
            ctx.community.house = to_json(self.rules.values)

        self.act(set_rules)

    def finish_grading(self) -> None:
        self._wait(self._casino.finish_grading())

    def cancel_calls(self) -> None:
        """A call that Ctrl-C has left behind must not outlast the Casino."""
        for call in self._calls:
            call.cancel()

    def _caller(self) -> Caller:
        return Caller(
            platform="console",
            chat=self._chat,
            user=self._user,
            name=self.name,
            event=uuid.uuid4().hex,
            locale=self._locale,
        )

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


async def _standing(ctx: PlayerContext) -> Standing:
    account, rules = ctx.account, ctx.community.rules
    usual, table = bets.usual(rules, account), await CHIPS.own_table(ctx, account)
    return Standing(
        rules=rules,
        language=ctx.language,
        balance=account.balance,
        usual_bet=usual,
        can_bet_usual=bets.is_possible(usual, rules, account.balance),
        broke=not bets.is_possible(rules.min_bet, rules, account.balance),
        playing=account.playing,
        practising=table is not None and mode_of(read_round(table.snapshot)) is not CHIPS,
        daily=daily.offer(ctx, account),
    )


@contextmanager
def connect(database: Path, rules: Rules, name: str, locale: str = "") -> Iterator[Client]:
    opened: SimpleQueue[Client | None] = SimpleQueue()
    left: SimpleQueue[None] = SimpleQueue()

    async def host() -> None:
        try:
            async with Casino.open(database) as casino:
                opened.put(client := Client(casino, rules, name, locale))
                await asyncio.to_thread(left.get)
                client.cancel_calls()
        finally:
            opened.put(None)

    with ThreadPoolExecutor(1) as thread:
        try:
            hosting = thread.submit(lambda: asyncio.run(host()))
            if client := opened.get():
                client.set_rules()
                yield client
        finally:
            left.put(None)
    hosting.result()  # Raises whatever kept the database from opening.
