"""The call that answers nearly every interaction, without asking for the message back.

`InteractionResponse` always has Discord return the message, and then parses it, which is a
seventh of a click's CPU. The adapter beneath it still handles rate limits, retries and errors.
"""

from typing import Any

import aiohttp
from discord import Interaction, InteractionResponseType, MessageFlags
from discord.http import Route
from discord.webhook.async_ import AsyncWebhookAdapter

from bot.frontends.discord import render
from bot.screens.model import Screen

_REPLY = InteractionResponseType.channel_message.value
_UPDATE = InteractionResponseType.message_update.value
_PRIVATE = {"flags": MessageFlags(ephemeral=True).value}
_PATH = "/interactions/{webhook_id}/{webhook_token}/callback"


class Callbacks:
    def __init__(self, user_agent: str) -> None:
        self._adapter = AsyncWebhookAdapter()  # type: ignore[no-untyped-call]
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"User-Agent": user_agent},
        )

    async def reply(self, interaction: Interaction, screen: Screen) -> None:
        message = render.payload(screen)
        await self._send(interaction, _REPLY, message | _PRIVATE if screen.private else message)

    async def update(self, interaction: Interaction, screen: Screen) -> None:
        await self._send(interaction, _UPDATE, render.payload(screen))

    async def _send(self, interaction: Interaction, kind: int, message: dict[str, Any]) -> None:
        route = Route("POST", _PATH, webhook_id=interaction.id, webhook_token=interaction.token)
        await self._adapter.request(route, self._session, payload={"type": kind, "data": message})

    async def aclose(self) -> None:
        await self._session.close()
