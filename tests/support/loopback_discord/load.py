"""Have N players play blackjack against a bot, and print what that cost as JSON."""

import argparse
import asyncio
import gc
import json
import random
import sys
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial

from . import Bot, Discord, Refused, Reply, Unanswered, User
from .wire import Json

_DECLINE = ["No insurance", "Decline", "No thanks", "No"]


class _Finished(Exception):
    """The run has reached its count or its time."""


class Table:
    """Plays rounds for any number of users and keeps the score."""

    def __init__(self, args: argparse.Namespace) -> None:
        self.args = args
        self.sent = self.rounds = self.answered_in_time = 0
        self.problems: Counter[str] = Counter()
        self.failures: Counter[str] = Counter()  # By what the player saw.
        self.visible: list[float] = []
        self.settled: list[float] = []
        self._deadline = time.monotonic() + args.seconds

    async def play(self, user: User) -> None:
        dice, last = random.Random(user.id), None
        await asyncio.sleep(dice.random() * self.args.ramp)
        while True:
            try:
                last = await self._round(user, dice, last)
                self.rounds += 1
                continue
            except _Finished:
                return
            except Unanswered as error:
                self._fail("no_result" if error.interaction.acked else "unacknowledged", str(error))
            except TimeoutError:
                self._fail("no_result", "every button stayed disabled")
            except Refused as error:
                self._fail("refused", str(error))
            last = None
            await asyncio.sleep(1)
            if self._over:
                return

    def _fail(self, kind: str, text: str) -> None:
        self.problems[kind] += 1
        self.failures[text[:200]] += 1

    @property
    def _over(self) -> bool:
        return bool(self.sent >= self.args.interactions or time.monotonic() >= self._deadline)

    async def _round(self, user: User, dice: random.Random, last: Reply | None) -> Reply:
        args = self.args
        if last and args.again and last.button(args.again):
            reply = await self._act(dice, partial(user.click, last, args.again))
        else:
            options = dict(args.option)
            reply = await self._act(dice, partial(user.slash, args.command, **options))
            for step in args.step:
                reply = await self._act(dice, partial(user.click, reply, step))
        while label := self._choose(reply, dice):
            reply = await self._act(dice, partial(user.click, reply, label))
        if reply.ephemeral:
            raise Refused(reply.text)  # A private notice: cooldown, no money, error.
        return reply

    def _choose(self, reply: Reply, dice: random.Random) -> str | None:
        moves = [self.args.hit, self.args.stand]
        if dice.random() >= self.args.hit_chance:
            moves.reverse()
        return next(filter(reply.button, [*(self.args.decline or _DECLINE), *moves]), None)

    async def _act(self, dice: random.Random, action: Callable[[], Awaitable[Reply]]) -> Reply:
        """Act, think, then return the message as it looks by then."""
        if self._over:
            raise _Finished
        self.sent += 1
        try:
            reply = await action()
        except Refused:
            self.sent -= 1  # It never reached the bot.
            raise
        self.visible.append(reply.seconds)
        self.answered_in_time += time.monotonic() < self._deadline
        if self.args.skip_disabled:
            reply = await reply.until(lambda r: not r.buttons or any(b.enabled for b in r.buttons))
        self.settled.append(reply.seconds)
        await asyncio.sleep(self.args.think_ms / 1000 * dice.uniform(0.8, 1.2))
        return reply.latest()


def _percentiles(seconds: list[float]) -> Json:
    ordered = sorted(seconds)
    return {
        f"p{rank}": round(ordered[len(ordered) * rank // 100] * 1000, 1) if ordered else None
        for rank in (50, 99)
    }


async def measure(args: argparse.Namespace) -> Json:
    async with (
        Discord(guilds=args.guilds) as discord,
        Bot(
            discord,
            args.bot,
            cwd=args.cwd,
            env=dict(args.env),
            python=args.python,
            ports=args.port,
        ) as bot,
    ):
        users = [
            discord.user(f"player{n}", guild=n % args.guilds, locale=args.locale)
            for n in range(args.players)
        ]
        await asyncio.sleep(args.settle)
        discord.rest.delay = args.delay_ms / 1000
        discord.calls.clear()
        discord.rejected.clear()
        rss, began = [bot.rss_mb], time.monotonic()
        cpu, own_cpu = bot.cpu_seconds, time.process_time()
        table = Table(args)
        playing = asyncio.gather(*map(table.play, users))
        while not playing.done():
            await asyncio.wait([playing], timeout=0.1)
            if not bot.running:
                raise SystemExit(f"the bot exited under load:\n{bot.log[-4000:]}")
            rss.append(bot.rss_mb)
        await playing
        cpu, own_cpu = bot.cpu_seconds - cpu, time.process_time() - own_cpu
        elapsed, sent = time.monotonic() - began, max(table.sent, 1)
        problems = {k: table.problems[k] for k in ("unacknowledged", "no_result", "refused")}
        return {
            "players": args.players,
            "delay_ms": args.delay_ms,
            "think_ms": args.think_ms,
            "seconds": round(elapsed, 1),
            "rounds": table.rounds,
            "interactions": table.sent,
            "interactions_per_s": round(table.answered_in_time / min(elapsed, args.seconds), 1),
            "bot_cpu_ms_per_interaction": round(cpu * 1000 / sent, 3),
            "rig_cpu_ms_per_interaction": round(own_cpu * 1000 / sent, 3),
            "visible_ms": _percentiles(table.visible),
            "settled_ms": _percentiles(table.settled),
            "rest_calls_per_interaction": round(discord.calls.total() / sent, 2),
            "rest_calls": dict(discord.calls),
            "rss_mb": {
                "ready": round(rss[0]),
                "peak": round(max(rss)),
                "end": round(rss[-1]),
                "by_tenths": [round(rss[len(rss) * n // 10 - 1], 1) for n in range(1, 11)],
            },
            "seconds_to_ready": round(bot.seconds_to_ready, 2),
            **problems,
            "failures": dict(table.failures + Counter(discord.rejected)),
            "rejected_by_code": dict(Counter(line.split()[0] for line in discord.rejected)),
            "tracebacks": bot.log.count("Traceback (most recent call last)"),
        }


def _pair(text: str) -> tuple[str, str]:
    name, value = text.split("=", 1)
    return name, value


def parse(argv: list[str] | None = None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("bot", nargs="+", help="after --, what follows `python`: -m bot, or main.py")
    add("--cwd", help="the bot's working directory")
    add("--python", default=sys.executable, help="the bot's interpreter")
    add("--env", type=_pair, action="append", default=[], help="NAME=VALUE for the bot")
    add("--port", type=int, action="append", default=[], help="of your own database")
    add("--players", type=int, default=50, help="concurrent players")
    add("--guilds", type=int, default=1, help="servers to spread them over")
    add("--locale", default="en-US", help="of the players' apps; give the labels to match")
    add("--seconds", type=float, default=10, help="start no interaction after this long")
    add("--interactions", type=int, default=100_000, help="nor after this many")
    add("--delay-ms", type=float, default=0, help="added to every REST call")
    add("--think-ms", type=float, default=250, help="pause after each result, +-20%%")
    add("--ramp", type=float, default=1, help="seconds over which players arrive")
    add(
        "--settle",
        type=float,
        default=2.5,
        help="idle seconds first, so on_ready can finish",
    )
    add("--command", default="deal", help="the slash command that starts a round")
    add(
        "--option",
        type=_pair,
        action="append",
        default=[],
        help="NAME=VALUE for the command",
    )
    add(
        "--step",
        action="append",
        default=[],
        help="menu button between command and cards",
    )
    add("--again", help="button that starts the next round instead of the command")
    add("--hit", default="Hit", help="label")
    add("--stand", default="Stand", help="label")
    add(
        "--decline",
        action="append",
        help=f"label declining insurance, else any of {_DECLINE}",
    )
    add("--hit-chance", type=float, default=0.4, help="otherwise stand")
    add(
        "--skip-disabled",
        action="store_true",
        help="wait out frames with every button disabled",
    )
    return parser.parse_args(argv)


if __name__ == "__main__":
    # This process keeps every interaction. Sweeping them stalls it for seconds in a long run,
    # which would be counted against the bot.
    gc.disable()
    print(json.dumps(asyncio.run(measure(parse()))))
