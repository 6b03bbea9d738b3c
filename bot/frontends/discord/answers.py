"""Answer each interaction with one call, deferring only when the result is slow."""

import asyncio
import time
from collections.abc import Awaitable

import discord
from discord import Interaction

from bot.casino import Caller, Casino, Person
from bot.casino.background import log
from bot.casino.catalogue import COMMANDS
from bot.frontends.discord import render
from bot.frontends.discord.callbacks import Callbacks
from bot.frontends.discord.live import FAILURES, LiveTables, describe
from bot.screens.model import Screen, notice

PLATFORM = "discord"
_DEFER_AFTER_SECONDS = 2.0
_ANSWERED_ELSEWHERE = 40060
_ALREADY_DONE = notice("That has been done already. /deal or /balance shows where you stand.")


class Answers:
    def __init__(self, client: discord.Client, casino: Casino) -> None:
        self.tables = LiveTables(client)
        self._casino = casino
        self._callbacks = Callbacks(client.http.user_agent)
        self._in_flight = 0
        self._draining = False

    async def command(self, interaction: Interaction, name: str, /, **options: object) -> None:
        if isinstance(player := options.get("player"), discord.User | discord.Member):
            options["player"] = Person(player.id, player.display_name)
        if not self._draining:
            result = self._casino.command(_caller(interaction), name, **options)
            await self._answer(interaction, result, COMMANDS[name].private)

    async def press(self, interaction: Interaction) -> None:
        if not self._draining:
            data = str(interaction.data.get("custom_id")) if interaction.data else ""
            await self._answer(interaction, self._casino.press(_caller(interaction), data), False)

    async def drain(self, seconds: float) -> None:
        """Start nothing new, which a process taking over may answer, and finish the rest."""
        self._draining = True
        deadline = time.monotonic() + seconds
        while (self._in_flight or self.tables.editing) and time.monotonic() < deadline:
            await asyncio.sleep(0.02)
        await self._callbacks.aclose()

    async def _answer(
        self, interaction: Interaction, result: Awaitable[Screen | None], private: bool
    ) -> None:
        deferral: list[asyncio.Task[object]] = []

        def defer() -> None:
            deferral.append(asyncio.create_task(interaction.response.defer(ephemeral=private)))

        timer = asyncio.get_running_loop().call_later(_DEFER_AFTER_SECONDS, defer)
        self._in_flight += 1
        try:
            screen = await result
            timer.cancel()
            if deferral:
                await self._show_late(interaction, deferral[0], screen, private)
            elif screen:
                await self._show(interaction, screen)
        except FAILURES as error:
            # What was committed stands. The player sees it at their next press or /deal.
            if getattr(error, "code", None) != _ANSWERED_ELSEWHERE:
                log.error("Discord did not take an answer: %s", describe(error))
        finally:
            timer.cancel()
            self._in_flight -= 1

    async def _show(self, interaction: Interaction, screen: Screen) -> None:
        if screen.replaces and interaction.message:
            await self._edit(interaction, screen, self._callbacks.update(interaction, screen))
        elif screen.files or screen.live:
            first, *rest = render.uploads(screen.files)
            sent = await interaction.response.send_message(
                **render.message(screen), files=first, ephemeral=screen.private
            )
            await self._posted(interaction, screen, sent.message_id)
            await _follow_with(interaction, rest)
        else:
            await self._callbacks.reply(interaction, screen)

    async def _show_late(
        self,
        interaction: Interaction,
        deferral: Awaitable[object],
        screen: Screen | None,
        deferred_privately: bool,
    ) -> None:
        await deferral
        if screen is None:
            if interaction.message:
                return
            screen = _ALREADY_DONE  # Or the "thinking" would never end.
        message = render.message(screen)
        if interaction.message and screen.replaces:
            await self._edit(interaction, screen, interaction.edit_original_response(**message))
        elif interaction.message or (screen.private and not deferred_privately):
            if not interaction.message:
                await interaction.delete_original_response()
            await interaction.followup.send(**message, ephemeral=screen.private)
        else:
            first, *rest = render.uploads(screen.files)
            sent = await interaction.edit_original_response(**message, attachments=first)
            await self._posted(interaction, screen, sent.id)
            await _follow_with(interaction, rest)

    async def _edit(
        self, interaction: Interaction, screen: Screen, edit: Awaitable[object]
    ) -> None:
        if screen.live and interaction.message:
            await self.tables.edit(screen, interaction, interaction.message.id, edit)
            if screen.live.message is None:  # The process that posted it died before noting it.
                await self._casino.pin(
                    screen.live, interaction.message.channel.id, interaction.message.id
                )
        else:
            await edit

    async def _posted(self, interaction: Interaction, screen: Screen, message: int | None) -> None:
        if screen.live and message and interaction.channel_id:
            await asyncio.gather(
                self.tables.posted(screen, interaction, message),
                self._casino.pin(screen.live, interaction.channel_id, message),
            )


async def _follow_with(interaction: Interaction, groups: list[list[discord.File]]) -> None:
    for files in groups:
        await interaction.followup.send(files=files, ephemeral=True)


def _caller(interaction: Interaction) -> Caller:
    user = interaction.user
    return Caller(
        PLATFORM,
        interaction.guild_id or user.id,
        user.id,
        user.display_name,
        str(interaction.id),
        # Admins can show /house to anyone, so its default permission proves nothing.
        interaction.permissions.manage_guild or interaction.permissions.administrator,
        interaction.channel_id or 0,
    )
