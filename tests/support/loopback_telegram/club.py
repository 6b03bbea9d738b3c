"""The real bot process in a loopback Telegram, with shorthand for what members do."""

from contextlib import asynccontextmanager
from functools import partial
from tempfile import TemporaryDirectory

from tests.support import cards
from tests.support.databases import audited
from tests.support.reading import number_after

from .launcher import Bot
from .server import TOKEN, Telegram


class Club:
    """A new group, with Ann, Bob and an admin in it."""

    def __init__(self, telegram, bot, url, kind="supergroup"):
        self.telegram, self.bot, self.url = telegram, bot, url
        self.group = telegram.new_group(kind)
        self.ann, self.bob = self.member("Ann", username="Ann_1"), self.member("Bob")
        self.admin = self.member("Admin", admin=True, username="boss")

    def member(self, name, **more):
        return self.telegram.user(name, chat=self.group, **more)

    def another(self, kind="supergroup"):
        return Club(self.telegram, self.bot, self.url, kind)

    def check(self):
        assert "Traceback" not in self.bot.log, self.bot.log
        assert TOKEN.partition(":")[2] not in self.bot.log, self.bot.log
        assert self.telegram.malformed == []

    async def deal(self, user, ranks, words=""):
        """Deal these ranks: player, dealer, player, hidden card, then each card drawn."""
        await cards.stack(self.url, user.id, partial(user.slash, "fair"), ranks)
        return await user.send(f"/deal {words}")


@asynccontextmanager
async def serving(url=None, *, module="bot", paced=False, table_seconds=None, **env):
    """On leaving, checks that the chips add up and nothing crashed, leaked or was malformed."""
    with TemporaryDirectory() as folder:
        env["DATABASE_URL"] = url = url or f"sqlite:///{folder}/chips.db"
        if table_seconds:
            module, env["TABLE_SECONDS"] = "tests.support.quick_clock", table_seconds
        async with Telegram() as telegram:
            bot = Bot(telegram, ["-m", module], cwd=folder, env=env, paced=paced)
            try:
                await bot.start()
                yield (club := Club(telegram, bot, url))
                club.check()
                assert (await audited(url)).examples == []
            finally:
                await bot.close()


async def balance(user):
    return number_after("Balance", (await user.send("/balance")).text)


async def finish(user, reply):
    """Stand on everything, in a solo round."""
    while label := next(filter(reply.button, ("No insurance", "Stand")), None):
        reply = await user.click(reply, label)
    return reply
