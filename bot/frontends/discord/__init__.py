"""Discord, on discord.py."""

import asyncio

import aiohttp
import discord

from bot.casino import Casino
from bot.errors import UsageError
from bot.frontends import DRAIN_SECONDS
from bot.frontends.discord.client import Client, invite_link
from bot.settings import Settings

_REJECTED = (
    "Discord rejected DISCORD_TOKEN. In the developer portal, choose Bot and then Reset Token, "
    "and copy the new one."
)


class Frontend:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._token = settings.discord_token or ""
        self._client: Client | None = None
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False

    @property
    def connected(self) -> bool:
        return self._client is not None and self._client.connected

    async def check(self) -> list[str]:
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            try:
                await client.login(self._token)
            except discord.LoginFailure:
                raise UsageError(_REJECTED) from None
            except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
                raise UsageError(f"Discord is out of reach: {error}") from None
            return [f"Discord: the token is {client.user}'s. Invite it with:", invite_link(client)]

    async def serve(self, casino: Casino) -> None:
        settings = self._settings
        self._client = client = Client(casino, settings.shard_count, settings.shard_ids)
        try:
            await client.start(self._token)
        except discord.LoginFailure:
            raise UsageError(_REJECTED) from None
        except discord.ConnectionClosed as closed:
            if closed.code == 4004:
                raise UsageError(_REJECTED) from None
            if closed.code in (4010, 4011):
                raise UsageError(
                    "Discord refused SHARD_COUNT or SHARD_IDS. Raise the count."
                ) from None
            raise
        finally:
            self._client = None
            await client.answers.drain(DRAIN_SECONDS)
            await asyncio.wait([asyncio.create_task(client.close())], timeout=2)
