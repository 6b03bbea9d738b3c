"""Discord, on discord.py."""

import discord

from bot.errors import UsageError
from bot.frontends import DRAIN_SECONDS
from bot.frontends.discord import portal
from bot.frontends.discord.client import Client
from bot.frontends.discord.outages import FAILURES, requesting
from bot.service import Casino
from bot.settings import Settings

_BAD_TOKEN, _BAD_SHARDS = 4004, (4010, 4011)  # Why the gateway closed.


class Frontend:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._token = settings.discord_token or ""
        self._client: Client | None = None
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False

    @property
    def connected(self) -> bool:
        return self._client is not None and self._client.outages.playable

    async def check(self) -> list[str]:
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            try:
                async with requesting():
                    await client.login(self._token)
            except discord.LoginFailure:
                raise self._rejected() from None
            except FAILURES as error:
                raise UsageError(f"Discord is out of reach: {str(error) or 'no answer'}") from None
        assert client.application is not None
        if problems := portal.problems(client.application):
            raise UsageError("\n".join(problems))
        invite = portal.invite_link(client.application)
        return [f"Discord: the token is {client.user}'s. Invite it with:", invite]

    async def serve(self, casino: Casino) -> None:
        settings = self._settings
        self._client = client = Client(casino, settings.shard_count, settings.shard_ids)
        try:
            async with requesting(seconds=None):
                await client.start(self._token)
        except discord.LoginFailure:
            raise self._rejected() from None
        except discord.ConnectionClosed as closed:
            if closed.code == _BAD_TOKEN:
                raise self._rejected() from None
            if closed.code in _BAD_SHARDS:
                raise UsageError(
                    "Discord refused SHARD_COUNT or SHARD_IDS. Raise the count."
                ) from None
            raise
        finally:
            self._client = None
            await client.stop(DRAIN_SECONDS)

    def _rejected(self) -> UsageError:
        return UsageError(
            "Discord rejected DISCORD_TOKEN. In the developer portal, choose Bot and then Reset "
            f"Token, and copy the new one. {self._settings.rejected('DISCORD_TOKEN')}"
        )
