"""The real casino on a real database, called as a front end would call it."""

import asyncio
import secrets
from contextlib import asynccontextmanager
from functools import cache, partial

from bot.casino import Caller, Casino, Person
from bot.frontends.discord import render
from bot.solving import solved
from bot.store.address import read_address
from engine import PRESETS
from tests.support import cards
from tests.support.databases import audited
from tests.support.reading import number_after

_solved_once = cache(solved)


def text(screen):
    return render.payload(screen)["embeds"][0]["description"].replace("**", "")


def button(screen, label):
    return next((b for row in screen.buttons for b in row if b.label == label), None)


class Member:
    def __init__(self, lounge, user, name, chat, admin):
        self.lounge, self.chat, self.admin = lounge, chat, admin
        self.person = Person(user, name)

    def _caller(self):
        return Caller("test", self.chat, *self.person, secrets.token_hex(8), self.admin, 1)

    async def run(self, command, /, **options):
        return await self.lounge.casino.command(self._caller(), command, **options)

    async def says(self, command, /, **options):
        return text(await self.run(command, **options))

    async def press(self, screen, label):
        return await self.lounge.casino.press(self._caller(), button(screen, label).data)

    async def deal(self, ranks, decks=6, **options):
        fair = partial(self.run, "fair")
        await cards.stack(self.lounge.url, self.person.user, fair, ranks, decks)
        return await self.run("deal", **options)

    async def finish(self, screen):
        while label := next(filter(partial(button, screen), ("No insurance", "Stand")), None):
            screen = await self.press(screen, label)
        return screen

    async def play(self, ranks=None, **options):
        dealt = await (self.deal(ranks, **options) if ranks else self.run("deal", **options))
        return await self.finish(dealt)

    async def balance(self):
        return number_after("Balance", await self.says("balance"))


class Lounge:
    def __init__(self, casino, url):
        self.casino, self.url = casino, url
        self.ann, self.bob = self.member(7001001, "ann"), self.member(7001002, "bob")
        self.admin = self.member(7001003, "boss", admin=True)

    def member(self, user, name, chat=500, admin=False):
        return Member(self, user, name, chat, admin)

    async def redraws(self):
        """A function that waits for the next table redrawn with no press."""
        screens = asyncio.Queue()
        await self.casino.clock.attach("test", screens.put, lambda _: True)
        return lambda: asyncio.wait_for(screens.get(), 10)


@asynccontextmanager
async def open_lounge(url, *, solved_already=True):
    """On leaving, checks that the chips add up."""
    async with Casino.open(read_address(url)) as casino:
        if solved_already:  # Spares each test a child process.
            rules = PRESETS["casino"].play
            casino.solutions._solved[rules] = _solved_once(rules)
        yield Lounge(casino, url)
    assert (await audited(url)).examples == []
