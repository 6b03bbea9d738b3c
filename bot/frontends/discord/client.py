"""The connection to Discord: logging in, shards, and servers that come and go."""

import asyncio
import logging
import time

import discord
from discord import app_commands
from discord.ext import commands

from bot.casino.background import Background
from bot.frontends.discord import portal
from bot.frontends.discord.answers import Answers
from bot.frontends.discord.api import Api
from bot.frontends.discord.cog import Blackjack
from bot.frontends.discord.faces import Faces
from bot.frontends.discord.incoming import PLATFORM
from bot.frontends.discord.live import LiveTables
from bot.frontends.discord.outages import Outages
from bot.frontends.discord.outlet import Outlet
from bot.frontends.discord.translator import Translator
from bot.retry import keep_trying
from bot.service import Casino

log = logging.getLogger(__name__)

_LONGEST_SYNC_PAUSE_SECONDS = 600


class _Tree(app_commands.CommandTree["Client"]):
    async def interaction_check(self, _: discord.Interaction["Client"], /) -> bool:
        return self.client.outages.may_answer


class Client(commands.AutoShardedBot):
    def __init__(
        self, casino: Casino, shard_count: int | None, shard_ids: list[int] | None
    ) -> None:
        self.outages = Outages()
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            max_messages=None,
            http_trace=self.outages.tracing(),
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]
        )
        self._casino, self._background = casino, Background()
        self._api = Api(self.outages)
        faces = Faces(self, self.outages, self._background)
        self._tables = LiveTables(self, self._api, self.outages, faces, casino.pin)
        self._answers = Answers(casino, self._api, self._tables, faces)
        self._outlet = Outlet(self, self.outages, self._tables, faces)

    async def setup_hook(self) -> None:
        assert self.application is not None
        await self._ration_logins()
        await self.add_cog(Blackjack(self.tree, self._answers))
        self._background.start(self._api.watch_for_bans())
        if not self.shard_ids or 0 in self.shard_ids:
            self._background.start(self._sync_commands())
        self._casino.attach(PLATFORM, self._outlet)
        invite = portal.invite_link(self.application)
        log.info("Logged in to Discord as %s. Invite link: %s", self.user, invite)
        for problem in portal.problems(self.application):
            log.warning(problem)

    async def stop(self, seconds: float) -> None:
        """Start nothing new, give what has begun this long to finish, and disconnect."""
        self.outages.stopping = True
        deadline = time.monotonic() + seconds
        while self._answers.in_flight and time.monotonic() < deadline:
            await asyncio.sleep(0.02)
        await self._tables.edits.finish(min(max(deadline - time.monotonic(), 0), 1))
        await self._background.finish(0)
        await asyncio.wait([asyncio.create_task(self.close())], timeout=1)
        await self._api.aclose()

    async def _ration_logins(self) -> None:
        """Discord resets the token of a bot that spends its day's logins, as a crash loop would."""
        limits = await self.fetch_session_start_limits()
        if limits.remaining < limits.total / 2:
            starts_left = limits.remaining // (self.shard_count or 1)
            pause = limits.reset_after / 1000 / max(starts_left, 1)
            log.warning("Only %s logins are left today. Waiting %.0f s.", limits.remaining, pause)
            await asyncio.sleep(pause)

    async def _sync_commands(self) -> None:
        """Meanwhile the commands that Discord already has go on working."""

        async def sync() -> None:
            await self.tree.set_translator(Translator())
            try:
                async with self.outages.requesting(seconds=120):
                    await self.tree.sync()
            except (discord.Forbidden, discord.NotFound) as error:
                # Never repeated, unlike a 400, which ends once the portal's settings are mended.
                log.error("Discord refused the list of commands: %s", error)
            finally:
                await self.tree.set_translator(None)

        await keep_trying("Sending Discord the list of commands", sync, _LONGEST_SYNC_PAUSE_SECONDS)

    async def on_shard_connect(self, shard: int) -> None:
        self.outages.connected(shard, of=len(self.shard_ids or range(self.shard_count or 1)))

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard: int) -> None:
        self.outages.disconnected(shard)

    async def on_ready(self) -> None:
        # Servers that are only unavailable, as in an outage, are listed too.
        present = {guild.id for guild in self.guilds}
        assert self.application_id is not None
        chats, serves = self._casino.chats, self._outlet.serves
        self._background.start(chats.reconcile(PLATFORM, self.application_id, present, serves))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._note_presence(guild, present=True)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._note_presence(guild, present=False)

    def _note_presence(self, guild: discord.Guild, *, present: bool) -> None:
        assert self.application_id is not None
        noting = self._casino.chats.set_present(PLATFORM, guild.id, self.application_id, present)
        self._background.start(noting)
