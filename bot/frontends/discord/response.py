"""Show a screen in answer to one interaction: with one call, unless it had to be deferred."""

import asyncio

from discord import Interaction, MessageFlags

from bot.frontends.discord.api import Api, Files
from bot.frontends.discord.render import Json

_REPLY, _DEFER_REPLY, _DEFER_UPDATE, _UPDATE = 4, 5, 6, 7
_PRIVATE = {"flags": MessageFlags(ephemeral=True).value}
_PLACEHOLDER = {"content": "…"}


def webhook_path(interaction: Interaction) -> str:
    return f"/webhooks/{interaction.application_id}/{interaction.token}"


def _reply(message: Json, private: bool) -> Json:
    return {"type": _REPLY, "data": message | _PRIVATE if private else message}


class Response:
    def __init__(self, api: Api, interaction: Interaction) -> None:
        self.interaction = interaction
        self._api = api
        self._deferral: asyncio.Task[Json] | None = None
        self._deferred_privately = False

    @property
    def deferred(self) -> bool:
        return self._deferral is not None

    def defer(self, private: bool) -> None:
        """Tell Discord that an answer will follow. It allows 3 s for that, uploads included."""
        if self._deferral is None:
            body: Json = {"type": _DEFER_UPDATE if self.interaction.message else _DEFER_REPLY}
            if private and not self.interaction.message:
                body["data"], self._deferred_privately = _PRIVATE, True
            self._deferral = asyncio.create_task(self._api.request("POST", self._callback, body))

    async def update(self, message: Json, files: Files = ()) -> None:
        """Replace the message whose button was pressed."""
        if files:
            self.defer(private=False)
        if self._deferral:
            await self._deferral
            await self._api.request("PATCH", self._original, message, files)
        else:
            await self._api.request("POST", self._callback, {"type": _UPDATE, "data": message})

    async def reply(self, message: Json, private: bool, files: Files = ()) -> Json:
        """Answer with a new message, which Discord sends back only after a deferral."""
        if files:
            self.defer(private)
        if not self._deferral:
            return await self._api.request("POST", self._callback, _reply(message, private))
        await self._deferral
        if self.interaction.message:
            return await self.follow_up(message, private, files)
        if self._deferred_privately or not private:
            return await self._api.request("PATCH", self._original, message, files)
        # A public "thinking" cannot turn private. A follow-up would take its place if it came
        # before the edit, and may be refused if it came after the deletion.
        await self._api.request("PATCH", self._original, _PLACEHOLDER)
        sent = await self.follow_up(message, private, files)
        await self._api.request("DELETE", self._original)
        return sent

    async def reply_for_id(self, message: Json, private: bool) -> int:
        """Answer with a new message, and give its id."""
        if self._deferral:
            return int((await self.reply(message, private))["id"])
        body = _reply(message, private)
        if sent := await self._api.request("POST", f"{self._callback}?with_response=true", body):
            return int(sent["interaction"]["response_message_id"])
        # It arrived, but Discord's answer was lost with the connection.
        return int((await self._api.request("GET", self._original))["id"])

    async def follow_up(self, message: Json, private: bool, files: Files) -> Json:
        body = message | _PRIVATE if private else message
        return await self._api.request("POST", webhook_path(self.interaction), body, files)

    @property
    def _callback(self) -> str:
        return f"/interactions/{self.interaction.id}/{self.interaction.token}/callback"

    @property
    def _original(self) -> str:
        return f"{webhook_path(self.interaction)}/messages/@original"
