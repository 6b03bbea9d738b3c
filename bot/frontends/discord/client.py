"""The connection to Discord: logging in, shards, and servers that come and go."""

import asyncio

import discord
from discord.ext import commands

from bot.casino import Casino
from bot.casino.background import log
from bot.frontends.discord.answers import PLATFORM, Answers
from bot.frontends.discord.cog import Blackjack

_PERMISSIONS = discord.Permissions(view_channel=True, send_messages=True, embed_links=True)


def invite_link(client: discord.Client) -> str:
    assert client.application_id is not None
    return discord.utils.oauth_url(client.application_id, permissions=_PERMISSIONS)


class Client(commands.AutoShardedBot):
    def __init__(
        self, casino: Casino, shard_count: int | None, shard_ids: list[int] | None
    ) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=discord.app_commands.AppInstallationType(guild=True),
            allowed_contexts=discord.app_commands.AppCommandContext(guild=True, dm_channel=True),
            max_messages=None,
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]
        )
        self._casino = casino
        self._live_shards: set[int] = set()
        self.answers = Answers(self, casino)

    @property
    def connected(self) -> bool:
        return len(self._live_shards) == len(self.shard_ids or range(self.shard_count or 1))

    def serves(self, chat: int) -> bool:
        return not self.shard_ids or (chat >> 22) % (self.shard_count or 1) in self.shard_ids

    async def setup_hook(self) -> None:
        await self._ration_logins()
        await self.add_cog(Blackjack(self.answers))
        if not self.shard_ids or 0 in self.shard_ids:
            await self.tree.sync()
        await self._casino.clock.attach(PLATFORM, self.answers.tables.redraw, self.serves)
        log.info("Logged in to Discord as %s. Invite link: %s", self.user, invite_link(self))

    async def _ration_logins(self) -> None:
        """Discord resets the token of a bot that spends its day's logins, as a crash loop would."""
        limits = await self.fetch_session_start_limits()
        if limits.remaining < limits.total / 2:
            starts_left = limits.remaining // (self.shard_count or 1)
            pause = limits.reset_after / 1000 / max(starts_left, 1)
            log.warning("Only %s logins are left today. Waiting %.0f s.", limits.remaining, pause)
            await asyncio.sleep(pause)

    async def on_shard_connect(self, shard: int) -> None:
        self._live_shards.add(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self._live_shards.add(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._live_shards.discard(shard)

    async def on_ready(self) -> None:
        # Servers that are only unavailable, as in an outage, are listed too.
        present = {guild.id for guild in self.guilds}
        await self._casino.upkeep.reconcile(PLATFORM, present, self.serves)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._casino.upkeep.set_present(PLATFORM, guild.id, True)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._casino.upkeep.set_present(PLATFORM, guild.id, False)
