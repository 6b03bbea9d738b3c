"""What the casino does on Discord with no one asking: redraw tables, post, and pass on a role."""

import asyncio
import io
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from bot.frontends.discord import render
from bot.frontends.discord.faces import Faces
from bot.frontends.discord.live import LiveTables
from bot.frontends.discord.outages import Outages, try_unless_refused
from bot.screens.model import Screen

_GIVE_UP_SECONDS = 3600


class Outlet:
    def __init__(
        self, client: discord.AutoShardedClient, outages: Outages, tables: LiveTables, faces: Faces
    ) -> None:
        self._client, self._outages, self._tables, self._faces = client, outages, tables, faces

    def serves(self, chat: int) -> bool:
        shards = self._client.shard_ids
        return not shards or (chat >> 22) % (self._client.shard_count or 1) in shards

    async def redraw(self, screen: Screen) -> None:
        if not self._client.is_closed():
            self._tables.redraw(screen)

    def last_disrupted(self, chat: int, table: int) -> float:
        return max(self._outages.last_unplayable, self._tables.last_out_of_date(chat, table))

    async def post(self, chat: int, channel: int, screen: Screen) -> None:
        message = render.arguments(render.payload(screen, self._faces.of(screen)))
        uploads = next(render.uploads(screen))
        nonce = secrets.token_hex(8)  # Discord drops a second message that has the same one.

        async def send() -> None:
            files = [discord.File(io.BytesIO(content), name) for name, content in uploads]
            destination = self._client.get_partial_messageable(channel)
            await destination.send(**message, files=files, nonce=nonce)

        await self._try(f"Posting in channel {channel} of server {chat}", send)

    async def pass_role(self, chat: int, role: int, old: int | None, new: int | None) -> None:
        async def change(user: int, *, give: bool) -> None:
            guild = self._client.get_guild(chat) or await self._client.fetch_guild(chat)
            with suppress(discord.NotFound):  # They have left, or the role has been deleted.
                member = await guild.fetch_member(user)
                await (member.add_roles if give else member.remove_roles)(discord.Object(role))

        what = f"Passing on the champion's role in server {chat}"
        if old and old != new:
            await self._try(what, partial(change, old, give=False))
        if new:
            await self._try(what, partial(change, new, give=True))

    async def _try(self, what: str, call: Callable[[], Awaitable[None]]) -> None:
        async def request() -> None:
            async with self._outages.requesting():
                await call()

        with suppress(TimeoutError):
            await asyncio.wait_for(try_unless_refused(what, request), _GIVE_UP_SECONDS)
