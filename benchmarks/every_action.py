"""Time every command and button, through either chat platform's stand-in."""

import random
import time
from collections import defaultdict
from statistics import median

from bot.screens.buttons import LABELS
from bot.screens.standing import BOARDS

TIMES = 9
MOVES = list(LABELS.values())


class Stopwatch:
    def __init__(self):
        self.seconds = defaultdict(list)

    async def time(self, label, action):
        began = time.perf_counter()
        reply = await action
        self.seconds[label].append(time.perf_counter() - began)
        return reply

    def slash(self, user, name, label="", /, **options):
        return self.time(f"/{name} {label}".strip(), user.slash(name, **options))

    def click(self, user, reply, button, label=None):
        return self.time(label or button, user.click(reply, button))

    def milliseconds(self):
        return {label: 1000 * median(times) for label, times in self.seconds.items()}


async def every_action(new_user, admin):
    """`new_user(name)` gives a member of the community."""
    watch, player = Stopwatch(), new_user("player")
    await player.slash("rules")  # Waits for the solver.
    await _solo(watch, player)
    for number in range(TIMES):
        friend, other = new_user(f"friend{number}"), new_user(f"other{number}")
        await _lobby(watch, player, friend)
        await _table(watch, friend, other)
        await _house(watch, admin, other)
        await watch.slash(friend, "break", time="1d")
        await watch.click(friend, await watch.slash(friend, "forget"), "Confirm", "Confirm /forget")
    return watch.milliseconds()


def _offered(reply):
    return [button.label for button in reply.buttons if button.label in MOVES]


async def _solo(watch, user):
    reply = await watch.slash(user, "deal", bet=1)
    while min(len(watch.seconds[move]) for move in MOVES) < TIMES:
        if random.random() < 0.2 and _offered(reply):
            await watch.click(user, reply, "Hint")
        while moves := _offered(reply):
            reply = await watch.click(user, reply, min(moves, key=lambda m: len(watch.seconds[m])))
        await watch.click(user, reply, random.choice(["Review", "Receipt"]))
        again = random.random() < 0.5
        reply = await (
            watch.click(user, reply, "Deal again") if again else watch.slash(user, "deal")
        )


async def _lobby(watch, user, newcomer):
    await watch.slash(newcomer, "daily")
    for name in ("balance", "stats", "help", "rules", "fair"):
        await watch.slash(user, name)
    await watch.click(newcomer, await watch.slash(newcomer, "style"), "Plain words", "a style")
    await watch.click(user, await watch.slash(user, "history"), "Next", "Next in /history")
    for board in BOARDS:
        page = await watch.slash(user, "leaderboard", board, by=board)
        if page.button("Next"):
            await watch.click(user, page, "Next", "Next on a board")


async def _table(watch, opener, friend):
    table = await watch.slash(opener, "table")
    await watch.click(friend, await watch.click(friend, table, "Join"), "Leave")
    await friend.click(table.latest(), "Join")
    await watch.click(opener, table.latest(), "Start")
    for user in (opener, friend) * 2:
        if moves := {"Stand", "No insurance"} & set(_offered(table.latest())):
            await watch.click(user, table.latest(), moves.pop(), "a move at a table")


async def _house(watch, admin, player):
    await watch.slash(admin, "house rule", field="max_bet", value=random.randrange(100, 1000))
    await watch.slash(admin, "house preset", name="casino")
    await watch.slash(admin, "house give", player=player, chips=5)
    await watch.slash(admin, "house chips", starting=1000, daily=random.randrange(1, 500))
    await watch.slash(admin, "house gif", outcome="win", link="https://gifs.example/win.gif")
    question = await watch.slash(admin, "house reset", player=player)
    await watch.click(admin, question, "Confirm", "Confirm /house reset")
    await watch.slash(admin, "house ban", player=player)
