"""The real bot process in a loopback Discord, with shorthand for what members do."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from tempfile import TemporaryDirectory

import pytest

from tests.support import cards
from tests.support.command_line import ROOT
from tests.support.databases import audited, ports_of
from tests.support.loopback_discord import MANAGE_GUILD, Bot, Discord, LaunchError, spec
from tests.support.reading import eventually, number_after

_MALFORMED = ("50006", "50035")  # Discord's codes for an empty and an invalid message.


class Server:
    def __init__(self, discord, url, folder, table_seconds, module):
        self.discord, self.url, self.folder = discord, url, folder
        self._table_seconds, self._module = table_seconds, module
        self.ann, self.bob = discord.user("ann"), discord.user("bob")
        self.admin = discord.user("admin", permissions=MANAGE_GUILD)

    def process(self, *args, ports=(), **env):
        env = {"DATABASE_URL": self.url, "PYTHONPATH": str(ROOT)} | env
        module = self._module
        if self._table_seconds:
            module, env["TABLE_SECONDS"] = "tests.support.quick_clock", self._table_seconds
        ports = [*ports, *ports_of(env["DATABASE_URL"])]
        return Bot(self.discord, ["-m", module, *args], cwd=self.folder, env=env, ports=ports)

    async def run_to_end(self, *args, **env):
        """The status and output of a command that is expected to exit by itself."""
        process = self.process(*args, **env)
        with pytest.raises(LaunchError, match="exited"):
            await process.start()
        return await process.kill(), process.log

    async def unanswered(self, action):
        """The interaction of an action that should get no answer, without waiting 3 s for none."""
        interactions = self.discord.world.interactions
        earlier, task = len(interactions), asyncio.create_task(action)
        await eventually(lambda: len(interactions) > earlier)
        task.cancel()
        return list(interactions.values())[earlier]

    async def deal(self, user, ranks, **options):
        """Deal these ranks: player, dealer, player, hidden card, then each card drawn."""
        await cards.stack(self.url, user.id, partial(user.slash, "fair"), ranks)
        return await user.slash("deal", **options)


@asynccontextmanager
async def serving(url, *, start=True, table_seconds=None, module="bot", **world):
    """On leaving, checks that the chips add up and that nothing crashed or was malformed."""
    async with AsyncExitStack() as stack:
        discord = await stack.enter_async_context(Discord(**world))
        folder = stack.enter_context(TemporaryDirectory())
        server = Server(discord, url, folder, table_seconds, module)
        if start:
            server.bot = await stack.enter_async_context(server.process())
        yield server
        if start:
            assert "Traceback" not in server.bot.log, server.bot.log
            assert (await audited(url)).examples == []
        assert not [error for error in discord.rejected if error.startswith(_MALFORMED)]
        spec.check(discord.rest.bodies)


async def balance(user):
    return number_after("Balance", (await user.slash("balance")).text)


async def finish(user, reply):
    """Stand on everything."""
    while label := next(filter(reply.button, ("No insurance", "Stand")), None):
        reply = await user.click(reply, label)
    return reply


async def seated(server, ranks, *users, bet=10):
    """A started table. `ranks` go to each seat, the dealer, each seat, and the hidden card."""
    opener, *friends = users
    table = await opener.slash("table", bet=bet)
    for friend in friends:
        await friend.click(table, "Join")
    await cards.stack_table(server.url, partial(users[-1].slash, "fair"), ranks)
    return await opener.click(table, "Start")


def showing(reply, text):
    """The message, once it shows this text."""
    return eventually(lambda: text in reply.latest().text and reply.latest())


def labels(reply):
    return [button.label for button in reply.buttons]
