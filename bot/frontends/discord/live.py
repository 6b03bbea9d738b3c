"""Keep each message of a shared table at its latest state, whatever order edits land in."""

from collections.abc import Awaitable
from dataclasses import dataclass, field

import aiohttp
import discord
from cachetools import TTLCache

from bot.casino.background import log
from bot.frontends.discord import render
from bot.screens.model import Screen

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
_UNKNOWN = -1
_TOKEN_SECONDS = 15 * 60
_MESSAGES_A_TABLE = 3


def describe(error: BaseException) -> str:
    """aiohttp's errors can quote the URL, which holds an interaction's token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__


@dataclass
class _Message:
    channel: int
    newest: discord.Interaction | None = None  # Its token edits without the channel's rate limit.
    in_flight: int = 0
    shows_at_least: int = _UNKNOWN


@dataclass
class _Table:
    latest: Screen
    revision: int = _UNKNOWN
    messages: dict[int, _Message] = field(default_factory=dict)  # /deal can post it again.


class LiveTables:
    def __init__(self, client: discord.Client) -> None:
        self.editing = 0
        self._client = client
        self._tables: TTLCache[int, _Table] = TTLCache(5_000, _TOKEN_SECONDS)

    async def posted(self, screen: Screen, interaction: discord.Interaction, message: int) -> None:
        table = self._note(screen)
        shown = self._message(table, message, interaction.channel_id or 0)
        shown.newest = shown.newest or interaction
        shown.shows_at_least = _revision(screen)
        await self._catch_up(table)

    async def edit(
        self,
        screen: Screen,
        interaction: discord.Interaction,
        message: int,
        call: Awaitable[object],
    ) -> None:
        """Make the call that answers a press, and then mend whatever it left out of date."""
        table = self._note(screen)
        shown = self._message(table, message, interaction.channel_id or 0)
        try:
            await self._tracked(shown, screen, call)
            shown.newest = interaction
        finally:
            await self._catch_up(table)

    async def redraw(self, screen: Screen) -> None:
        table, live = self._note(screen), screen.live
        if live and live.message and live.channel:
            self._message(table, live.message, live.channel)
        await self._catch_up(table)

    def _note(self, screen: Screen) -> _Table:
        assert screen.live is not None
        table = self._tables[screen.live.table] = self._tables.get(
            screen.live.table, _Table(screen)
        )
        if screen.live.revision > table.revision:
            table.latest, table.revision = screen, screen.live.revision
        return table

    @staticmethod
    def _message(table: _Table, message: int, channel: int) -> _Message:
        if message not in table.messages and len(table.messages) >= _MESSAGES_A_TABLE:
            del table.messages[min(table.messages)]
        return table.messages.setdefault(message, _Message(channel))

    async def _tracked(self, shown: _Message, screen: Screen, call: Awaitable[object]) -> None:
        # Of edits that overlap, any may land last, so only the oldest is certain.
        revision = _revision(screen)
        shown.shows_at_least = min(shown.shows_at_least, revision) if shown.in_flight else revision
        shown.in_flight += 1
        self.editing += 1
        try:
            await call
        except FAILURES:
            shown.shows_at_least = _UNKNOWN
            raise
        finally:
            shown.in_flight -= 1
            self.editing -= 1

    async def _catch_up(self, table: _Table) -> None:
        while behind := [
            (message, shown)
            for message, shown in table.messages.items()
            if not shown.in_flight and shown.shows_at_least < table.revision
        ]:
            message, shown = behind[0]
            try:
                await self._tracked(shown, table.latest, self._send(message, shown, table.latest))
            except FAILURES as error:
                table.messages.pop(message, None)
                log.warning("A table's message can no longer be edited: %s", describe(error))

    async def _send(self, message: int, shown: _Message, screen: Screen) -> None:
        if shown.newest and not shown.newest.is_expired():
            try:
                await shown.newest.edit_original_response(**render.message(screen))
            except FAILURES:
                shown.newest = None
            else:
                return
        channel = self._client.get_partial_messageable(shown.channel)
        await channel.get_partial_message(message).edit(**render.message(screen))


def _revision(screen: Screen) -> int:
    return screen.live.revision if screen.live else _UNKNOWN
