"""Keep each message of a shared table at its latest state, whatever order edits land in."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial

import discord
from cachetools import LRUCache, TTLCache

from bot.casino.background import Background
from bot.frontends.discord import render
from bot.frontends.discord.api import ALREADY_ANSWERED, Api
from bot.frontends.discord.faces import Faces
from bot.frontends.discord.outages import FAILURES, Outages, describe, is_passing
from bot.frontends.discord.response import webhook_path
from bot.retry import keep_trying, pause_after
from bot.screens.model import Live, Screen

log = logging.getLogger(__name__)

_UNKNOWN = -1
_TOKEN_SECONDS = 14 * 60  # Discord allows 15 minutes.
_WATCHERS_A_TABLE = 14
_MOST_FAILURES = 1000  # Over an hour's worth. A fault that outlasts it no longer counts as passing.
_LONGEST_PAUSE_SECONDS = 4


@dataclass(kw_only=True)
class _Message:
    id: int
    channel: int
    private: bool = False
    webhook: str = ""  # Of the newest interaction. It edits without the channel's rate limit.
    webhook_expires: float = 0
    shows_at_least: int = _UNKNOWN
    in_flight: int = 0
    failures: int = 0  # Passing ones, in a row.
    mending: bool = False


@dataclass(kw_only=True)
class _Table:
    screen: Screen
    live: Live
    messages: dict[int, _Message] = field(default_factory=dict)
    # /deal posts a table again. The first message is kept current, and each player's latest.
    first: int | None = None
    watched: LRUCache[int, int] = field(default_factory=lambda: LRUCache(_WATCHERS_A_TABLE))
    fault_ended: float = 0

    def message(self, message: int, channel: int) -> _Message:
        return self.messages.setdefault(message, _Message(id=message, channel=channel))


Pin = Callable[[Live, int, int], Awaitable[None]]


class LiveTables:
    def __init__(
        self, client: discord.Client, api: Api, outages: Outages, faces: Faces, pin: Pin
    ) -> None:
        self.edits = Background()
        self._client, self._api, self._outages = client, api, outages
        self._faces, self._pin = faces, pin
        self._tables: TTLCache[tuple[int, int], _Table] = TTLCache(5_000, 30 * 60)

    def posted(self, screen: Screen, interaction: discord.Interaction, message: int) -> None:
        table = self._note(screen)
        shown = self._watch(table, interaction, message, screen.private)
        _use_webhook(shown, interaction, message)
        shown.shows_at_least = _live(screen).revision
        self._mend(table)
        self._keep_pinned(table)

    async def answer(
        self, screen: Screen, interaction: discord.Interaction, edit: Awaitable[object]
    ) -> None:
        """Make the edit that answers a press, and then mend whatever it left out of date."""
        assert interaction.message is not None
        table, pressed = self._note(screen), interaction.message
        shown = self._watch(table, interaction, pressed.id, pressed.flags.ephemeral)
        try:
            await _tracked(table, shown, _live(screen).revision, edit)
            _use_webhook(shown, interaction, "@original")
        finally:
            self._mend(table)
        self._keep_pinned(table)

    def redraw(self, screen: Screen) -> None:
        self._mend(self._note(screen))

    def last_out_of_date(self, chat: int, table_id: int) -> float:
        """The last time at which a passing fault kept one of the table's messages behind."""
        if table := self._tables.get((chat, table_id)):
            failing = any(shown.failures for shown in table.messages.values())
            return time.time() if failing else table.fault_ended
        return 0

    def _note(self, screen: Screen) -> _Table:
        live = _live(screen)
        if (table := self._tables.get((live.chat, live.table))) is None:
            table = _Table(screen=screen, live=live)
        self._tables[live.chat, live.table] = table
        if live.revision > table.live.revision:
            table.screen, table.live = screen, live
        if table.first is None and live.message and live.channel:
            table.first = table.message(live.message, live.channel).id
        return table

    @staticmethod
    def _watch(
        table: _Table, interaction: discord.Interaction, message: int, private: bool
    ) -> _Message:
        table.watched[interaction.user.id] = message
        for unwatched in table.messages.keys() - {table.first, *table.watched.values()}:
            del table.messages[unwatched]
        shown = table.message(message, interaction.channel_id or 0)
        shown.private = private
        return shown

    def _keep_pinned(self, table: _Table) -> None:
        """Store which message to redraw after a restart, if there is none or it has gone."""
        public = (shown for shown in table.messages.values() if not shown.private)
        if table.first not in table.messages and (shown := next(public, None)):
            table.first = shown.id
            pin = partial(self._pin, table.live, shown.channel, shown.id)
            self.edits.start(keep_trying("Noting a table's message", pin))

    def _mend(self, table: _Table) -> None:
        for shown in table.messages.values():
            if not shown.mending and _is_behind(table, shown):
                shown.mending = True
                self.edits.start(self._catch_up(table, shown))

    async def _catch_up(self, table: _Table, shown: _Message) -> None:
        while _is_behind(table, shown):
            message = render.payload(table.screen, self._faces.of(table.screen))
            try:
                await _tracked(table, shown, table.live.revision, self._edit(shown, message))
            except FAILURES as error:
                if is_passing(error) and shown.failures < _MOST_FAILURES:
                    await asyncio.sleep(pause_after(shown.failures, _LONGEST_PAUSE_SECONDS))
                else:
                    table.messages.pop(shown.id, None)
                    log.warning("A table's message can no longer be edited: %s", describe(error))
                    self._keep_pinned(table)
        shown.mending = False

    async def _edit(self, shown: _Message, message: render.Json) -> None:
        if time.monotonic() < shown.webhook_expires:
            try:
                await self._api.request("PATCH", shown.webhook, message)
            except discord.HTTPException as error:
                if is_passing(error):
                    raise
                shown.webhook_expires = 0
            else:
                return
        channel = self._client.get_partial_messageable(shown.channel)
        async with self._outages.requesting():
            await channel.get_partial_message(shown.id).edit(**render.arguments(message))


def _live(screen: Screen) -> Live:
    assert screen.live is not None
    return screen.live


def _use_webhook(shown: _Message, interaction: discord.Interaction, message: int | str) -> None:
    shown.webhook = f"{webhook_path(interaction)}/messages/{message}"
    shown.webhook_expires = time.monotonic() + _TOKEN_SECONDS


def _is_behind(table: _Table, shown: _Message) -> bool:
    kept = table.messages.get(shown.id) is shown
    return kept and not shown.in_flight and shown.shows_at_least < table.live.revision


async def _tracked(table: _Table, shown: _Message, revision: int, edit: Awaitable[object]) -> None:
    # Of edits that overlap, any may land last, so only the oldest is certain.
    shown.shows_at_least = min(shown.shows_at_least, revision) if shown.in_flight else revision
    shown.in_flight += 1
    try:
        await edit
    except FAILURES as error:
        if getattr(error, "code", None) != ALREADY_ANSWERED:  # If so, another process showed it.
            shown.shows_at_least = _UNKNOWN
            shown.failures += is_passing(error)
        raise
    else:
        if shown.failures:
            shown.failures, table.fault_ended = 0, time.time()
    finally:
        shown.in_flight -= 1
