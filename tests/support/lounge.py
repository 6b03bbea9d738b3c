"""The real casino on a real database, called as a front end would call it."""

import asyncio
import secrets
from contextlib import asynccontextmanager
from functools import cache, partial

from bot.casino import registry
from bot.casino.caller import Caller, Person
from bot.casino.runner import Slow
from bot.commands import COMMANDS, access
from bot.screens import markup
from bot.screens.notice import Refusal
from bot.service import Casino
from bot.solving import solved
from bot.store.address import read_address
from engine import PRESETS
from tests.support import cards
from tests.support.databases import audited

solved_once = cache(solved)


def text(screen):
    """What a screen says, without its marks."""
    lines = [str(part) for part in screen.parts]
    return "".join(piece for _, piece in markup.spans("\n".join(lines)))


def button(screen, label):
    """The enabled button with this label, which may be followed by an amount."""
    for found in (b for row in screen.buttons for b in row if not b.disabled):
        if label in (found.label, found.label.rstrip("0123456789,. ")):
            return found
    return None


def labels(screen):
    return [[b.label for b in row] for row in screen.buttons]


def _sendable(screen):
    """Discord refuses a message in which two buttons have the same data."""
    data = [b.press.data for row in screen.buttons for b in row]
    assert len(data) == len(set(data)), data
    return screen


class Member:
    """`more` is any other fields of their Caller, such as locale or channel."""

    def __init__(self, lounge, user, name, chat, admin, **more):
        self.lounge, self.person = lounge, Person(user, name)
        self.fields = {"platform": "test", "chat": chat, "admin": admin, "channel": 1} | more

    def but(self, **changes):
        """The same person, in another place or with other rights."""
        return Member(self.lounge, *self.person[:2], **self.fields | changes)

    def caller(self, event=None):
        user, name, _ = self.person
        return Caller(user=user, name=name, event=event or secrets.token_hex(8), **self.fields)

    async def run(self, command, /, **options):
        """The screen of a command."""
        return _sendable(await self.lounge.casino.command(self.caller(), command, **options))

    async def says(self, command, /, **options):
        return text(await self.run(command, **options))

    async def facts(self, command, /, **options):
        """What a command's use case returns, or the Refusal that it raises."""
        return await self._facts(lambda ctx: access.run_command(ctx, COMMANDS[command], options))

    async def facts_of_press(self, screen, label):
        press, action = registry.read(button(screen, label).press.data)
        return await self._facts(lambda ctx: access.run_button(ctx, action, press))

    async def _facts(self, use_case):
        try:
            facts = await self.lounge.casino.act(self.caller(), use_case)
            return await facts.work(self.lounge.casino.runner) if isinstance(facts, Slow) else facts
        except Refusal as refusal:
            return refusal

    async def press(self, screen, label):
        found = button(screen, label)
        assert found, f"no {label!r} in {labels(screen)}: {text(screen)}"
        return await self.send(found.press.data)

    async def send(self, data):
        return _sendable(await self.lounge.casino.press(self.caller(), data))

    async def account(self):
        async def own(ctx):
            return ctx.account

        return await self.lounge.casino.act(self.caller(), own)

    async def stack(self, ranks, decks=6):
        """Arrange the next solo round: player, dealer, player, hidden card, then any drawn."""
        fair = partial(self.run, "fair")
        await cards.stack(self.lounge.url, self.person.user, fair, ranks, decks)

    async def deal(self, ranks, decks=6, **options):
        await self.stack(ranks, decks)
        return await self.run("deal", **options)

    async def finish(self, screen):
        while label := next(filter(partial(button, screen), ("No insurance", "Stand")), None):
            screen = await self.press(screen, label)
        return screen

    async def play(self, ranks=None, **options):
        dealt = await (self.deal(ranks, **options) if ranks else self.run("deal", **options))
        return await self.finish(dealt)

    async def balance(self):
        return (await self.account()).balance / 10


class Outlet:
    """Keeps what the casino asks of the platform."""

    def __init__(self):
        self.redrawn, self.posted, self.roles = asyncio.Queue(), asyncio.Queue(), []
        self.disrupted = lambda: 0

    def serves(self, chat):
        return True

    async def redraw(self, screen):
        self.redrawn.put_nowait(_sendable(screen))

    async def post(self, chat, channel, screen):
        self.posted.put_nowait((chat, channel, _sendable(screen)))

    async def pass_role(self, chat, role, old, new):
        self.roles.append((role, old, new))

    def last_disrupted(self, chat, table):
        return self.disrupted()

    async def next_redraw(self):
        return await asyncio.wait_for(self.redrawn.get(), 20)

    async def next_post(self):
        return await asyncio.wait_for(self.posted.get(), 20)


class Lounge:
    def __init__(self, casino, url):
        self.casino, self.url, self.outlet = casino, url, Outlet()
        self.ann, self.bob = self.member(7001001, "ann"), self.member(7001002, "bob")
        self.admin = self.member(7001003, "boss", admin=True)
        for platform in ("test", "discord", "telegram"):
            casino.attach(platform, self.outlet)

    def member(self, user, name, chat=500, admin=False, **more):
        return Member(self, user, name, chat, admin, **more)


@asynccontextmanager
async def open_lounge(url, *, solved_already=True):
    """On leaving, checks that the chips add up."""
    async with Casino.open(read_address(url)) as casino:
        if solved_already:  # Spares each test a child process.
            casino.solutions.keep(PRESETS["casino"], solved_once(PRESETS["casino"].play))
        yield Lounge(casino, url)
    assert (await audited(url)).examples == []
