"""Time every command and button, through either chat platform's stand-in.

A button is known by the verb of its data. Whatever is declared and was not reached is named.
"""

import random
import time
from collections import defaultdict
from statistics import median

from benchmarks.common import sized
from bot.casino.boards import BOARDS
from bot.casino.registry import BUTTONS
from bot.commands import COMMANDS
from bot.frontends.telegram.render import DISABLED_MARK
from engine import Move
from tests.support.reading import eventually

# These work on everyone in a community, so whole_community.py times them.
WHOLE_COMMUNITY = {"/house export", "/house import", "import", "rain", "season"}
_MOVES = [move.value for move in Move]


def offered(reply):
    """The data of its buttons, by verb."""
    found = [getattr(b, "custom_id", None) or b.data for b in reply.buttons if _enabled(b)]
    return {data.partition(":")[0]: data for data in found if data}


def _enabled(button):
    return getattr(button, "enabled", True) and DISABLED_MARK not in button.label


def never_timed(labels):
    declared = {f"/{name}" for name in COMMANDS} | BUTTONS.keys()
    return sorted(declared - WHOLE_COMMUNITY - {label.partition(":")[0] for label in labels})


class Stopwatch:
    def __init__(self):
        self.seconds = defaultdict(list)

    async def time(self, label, action):
        began = time.perf_counter()
        reply = await action
        self.seconds[label].append(time.perf_counter() - began)
        return reply

    def slash(self, user, name, label="", /, **options):
        return self.time(f"/{name}: {label}" if label else f"/{name}", user.slash(name, **options))

    async def press(self, user, reply, *verbs, label=""):
        """Each verb in turn, on the answer to the one before. One that is not there is left out."""
        for verb in verbs:
            if data := offered(reply).get(verb):
                name = f"{verb}: {label}" if label else verb
                reply = await self.time(name, user.forge(reply, data))
        return reply

    def milliseconds(self):
        return {label: 1000 * median(times) for label, times in self.seconds.items() if times}


async def every_action(new_user, admin, *, telegram):
    """`new_user(name)` gives a member of the community."""
    watch, player, times = Stopwatch(), new_user("player"), sized(9, quick=2)
    await player.slash("rules")  # Waits for the solver.
    if telegram:  # A bot may write only to those who have written to it.
        await admin.direct.slash("help")
    await _solo(watch, player, times)
    for number in range(times):
        friend, other = new_user(f"friend{number}"), new_user(f"other{number}")
        await _looking(watch, player, friend)
        await watch.press(other, await other.slash("balance"), "run")
        await _table(watch, friend, other)
        await _tournament(watch, admin, other)
        await _learning(watch, friend, telegram)
        await _house(watch, admin, other)
        await _report(watch, admin, telegram, "house player", "player", "audit", player=player)
        await _report(watch, admin, telegram, "house log", "log")
        await watch.press(friend, await watch.slash(friend, "break", time="1month"), "break")
        await watch.press(friend, await watch.slash(friend, "forget"), "forget")
    return watch.milliseconds()


async def _finish(watch, user, reply):
    """With the moves that have been timed least."""
    while moves := [move for move in _MOVES if move in offered(reply)]:
        reply = await watch.press(user, reply, min(moves, key=lambda m: len(watch.seconds[m])))
    return reply


async def _solo(watch, user, times):
    while min(len(watch.seconds[verb]) for verb in (*_MOVES, "hint", "bet", "again")) < times:
        reply = await watch.slash(user, random.choice(["deal", "blackjack"]), bet=2)
        if random.random() < 0.2:
            await watch.press(user, reply, "hint")
        reply = await _finish(watch, user, reply)
        await watch.press(user, reply, random.choice(["review", "receipt"]))
        reply = await watch.press(user, reply, "other", "back")
        reply = await watch.press(user, reply, random.choice(["again", "bet"]))
        await _finish(watch, user, reply)


async def _looking(watch, user, newcomer):
    for name, verb in (("history", "resume"), ("help", "practise"), ("daily", "deal")):
        reply = await watch.press(newcomer, await watch.slash(newcomer, name), verb)
        await _finish(watch, newcomer, reply)
    for name in ("balance", "rules", "fair", "awards", "chart"):
        await watch.slash(user, name)
    for name, verb in (("stats", "luck"), ("history", "history"), ("seasons", "seasons")):
        await watch.press(user, await watch.slash(user, name), verb)
    await watch.press(newcomer, await watch.slash(newcomer, "style"), "style")
    await watch.press(newcomer, await watch.slash(newcomer, "language"), "language")
    await newcomer.slash("language", language="auto")
    for board in BOARDS:
        page = await watch.slash(user, "leaderboard", board, by=board)
        if page.button("Next"):
            await watch.time(f"board: Next on {board}", user.click(page, "Next"))


async def _table(watch, opener, friend):
    table = await watch.slash(opener, "table", bet=2)
    await watch.press(friend, table, "join", "leave", "join")
    await watch.press(friend, table.latest(), "hash")
    table = await watch.press(opener, table.latest(), "start")
    await watch.press(friend, table, "mine")
    for verb in ("decline", "stand"):
        for user in (opener, friend):
            await watch.press(user, table.latest(), verb, label="at a table")


async def _tournament(watch, admin, user):
    await watch.slash(admin, "house tournament", "open", time="1d")
    standings = await watch.slash(user, "tournament")
    await _finish(watch, user, await watch.press(user, standings, "tourney"))
    await _finish(watch, user, await watch.slash(user, "tournament", "a hand", bet=10))
    await watch.slash(admin, "house tournament", "end", time="end")

    async def has_ended():
        return "1)" in (reply := await user.slash("tournament")).text and reply

    await eventually(has_ended)


async def _learning(watch, user, telegram):
    if telegram:  # There it goes on in the private chat, for the group.
        await watch.press(user, await user.slash("train"), "private")
        user = user.direct
    await watch.press(user, await watch.slash(user, "train"), "train", "trainnext")
    puzzle = await watch.slash(user, "puzzle")
    await watch.press(user, puzzle, *["puzzlenext", "puzzle"] * 11, "puzzlenext", "share")
    if telegram:
        await watch.press(user, await user.slash("balance"), "own", "group")
        await watch.press(user, await user.slash("balance"), "own")


async def _house(watch, admin, player):
    await watch.slash(admin, "house rule", field="max_bet", value=random.randrange(100, 1000))
    await watch.slash(admin, "house preset", name="casino")
    await watch.slash(admin, "house give", player=player, chips=5)
    await watch.slash(admin, "house chips", starting=1000, daily=random.randrange(1, 500))
    await watch.slash(admin, "house gif", outcome="win", link="https://gifs.example/win.gif")
    await watch.slash(admin, "house settings")
    await watch.slash(admin, "house overview")
    await watch.press(admin, await watch.slash(admin, "house rain", chips=1), "cancel")
    await watch.press(admin, await watch.slash(admin, "house reset", player=player), "reset")
    await watch.slash(admin, "house ban", player=player)


async def _report(watch, admin, telegram, name, *verbs, **options):
    reply = await watch.slash(admin, name, **options)
    if telegram:  # There it is sent to the private chat.
        admin, reply = admin.direct, admin.direct.inbox[-1]
    await watch.press(admin, reply, *verbs)
