"""The bot's CPU for each press, against a bare python-telegram-bot handler, in alternate runs.

Players in private chats play rounds through the stand-in Bot API server, on SQLite.
"""

import asyncio
import time
from statistics import median
from tempfile import TemporaryDirectory

from tests.support.loopback_telegram import Bot, Telegram

RUNS = 5
PLAYERS = 20
FLOOR = ["-m", "tests.support.loopback_telegram.floor_bot"]
# The seconds between one player's presses, and how many each makes.
LOADS = {"20 presses a second": (1.0, 20), "flat out, pacing lifted": (0.0, 40)}
_WARM_UP_PRESSES = 3


async def play(user, reply, presses, gap, offset):
    began = time.monotonic() + offset
    for number in range(presses):
        await asyncio.sleep(began + number * gap - time.monotonic())
        wanted = ("No insurance", "Hit" if number % 3 == 0 else "Stand", "Deal again")
        reply = await user.click(reply, next(filter(reply.button, wanted)))
        assert not reply.pop_up, reply
    return reply


async def milliseconds_a_press(floor, gap, presses):
    with TemporaryDirectory() as folder:
        async with Telegram() as telegram:
            args = FLOOR if floor else ["-m", "bot"]
            async with Bot(telegram, args, cwd=folder, paced=floor or gap > 0) as bot:
                users = [telegram.user(f"Player {number}").direct for number in range(PLAYERS)]
                if not floor:
                    await users[0].send("/rules")  # Waits for the solver, which runs at start-up.
                replies = [await user.send("/deal 1") for user in users]
                for count in (_WARM_UP_PRESSES, presses):
                    before = bot.cpu_seconds
                    replies = await asyncio.gather(
                        *(
                            play(user, reply, count, gap, gap * place / PLAYERS)
                            for place, (user, reply) in enumerate(zip(users, replies, strict=True))
                        )
                    )
                assert not telegram.malformed, telegram.malformed
                return (bot.cpu_seconds - before) * 1000 / (presses * PLAYERS)


def main():
    print(f"| load | bare handler, CPU a press | Twenty-One | ratio, medians of {RUNS} |")
    print("|---|---|---|---|")
    for load, shape in LOADS.items():
        runs = [
            [asyncio.run(milliseconds_a_press(floor, *shape)) for floor in (True, False)]
            for _ in range(RUNS)
        ]
        bare, ours = map(median, zip(*runs, strict=True))
        print(f"| {load} | {bare:.2f} ms | {ours:.2f} ms | {ours / bare:.2f} |", flush=True)


if __name__ == "__main__":
    main()
