"""Takes each command and press to the casino, and its screen back to Discord."""

import asyncio
import logging
from collections.abc import Awaitable, Mapping

from discord import HTTPException, Interaction

from bot.casino import registry
from bot.casino.registry import Access, Command
from bot.frontends.discord import incoming, render
from bot.frontends.discord.api import ALREADY_ANSWERED, Api
from bot.frontends.discord.faces import Faces
from bot.frontends.discord.live import LiveTables
from bot.frontends.discord.outages import FAILURES, describe
from bot.frontends.discord.response import Response
from bot.screens.model import Audience, Facts, Screen
from bot.service import Casino

log = logging.getLogger(__name__)

_DEFER_AFTER_SECONDS = 1.5


class Answers:
    def __init__(self, casino: Casino, api: Api, tables: LiveTables, faces: Faces) -> None:
        self.in_flight = 0
        self._casino, self._api, self._tables, self._faces = casino, api, tables, faces

    async def command(
        self, interaction: Interaction, command: Command, given: Mapping[str, object]
    ) -> None:
        caller = incoming.caller(interaction, command.access)
        options = incoming.options(interaction, command, given)
        result = self._casino.command(caller, command.name, **options)
        await self._answer(interaction, result, private=command.private)

    async def press(self, interaction: Interaction) -> None:
        data = interaction.custom_id or ""
        declared = registry.BUTTONS.get(data.partition(":")[0])
        caller = incoming.caller(interaction, declared[1].access if declared else Access.PLAYER)
        await self._answer(interaction, self._casino.press(caller, data), private=False)

    async def tell(self, interaction: Interaction, facts: Facts) -> None:
        caller = incoming.caller(interaction, Access.PLAYER)
        await self._answer(interaction, self._casino.show(caller, facts), private=True)

    async def _answer(
        self, interaction: Interaction, result: Awaitable[Screen], *, private: bool
    ) -> None:
        response, loop = Response(self._api, interaction), asyncio.get_running_loop()
        defer_at = loop.time() + _DEFER_AFTER_SECONDS
        timer = loop.call_at(defer_at, response.defer, private)
        self.in_flight += 1
        try:
            screen = await result
            timer.cancel()
            if screen.repeated:
                # The process that acted on it has the better answer, so it gets the first chance.
                await asyncio.sleep(defer_at - loop.time())
            await self._show_or_follow_up(response, screen)
        except FAILURES as error:
            # What was committed stands. The player sees it at their next press or /deal.
            if getattr(error, "code", None) != ALREADY_ANSWERED and not self._api.banned:
                log.error("Discord did not take an answer: %s", describe(error))
        finally:
            timer.cancel()
            self.in_flight -= 1

    async def _show_or_follow_up(self, response: Response, screen: Screen) -> None:
        """During an upgrade, the old process may be first to answer, saying that it failed."""
        try:
            await self._show(response, screen)
        except HTTPException as error:
            if error.code != ALREADY_ANSWERED or response.deferred or not screen.acted:
                raise
            message = render.payload(screen, self._faces.of(screen))
            await response.follow_up(message, private=True, files=())

    async def _show(self, response: Response, screen: Screen) -> None:
        interaction = response.interaction
        message = render.payload(screen, self._faces.of(screen))
        replaces = _replaces(screen, interaction)
        if screen.live and replaces:
            await self._tables.answer(screen, interaction, response.update(message))
        elif screen.live:
            posted = await response.reply_for_id(message, screen.private)
            self._tables.posted(screen, interaction, posted)
        else:
            uploads = render.uploads(screen)
            if replaces:
                await response.update(message, next(uploads))
            else:
                await response.reply(message, screen.private, next(uploads))
            for files in uploads:
                await response.follow_up({}, screen.private, files)


def _replaces(screen: Screen, interaction: Interaction) -> bool:
    """A secret never takes the place of a message that others can see."""
    if not (screen.replaces and interaction.message):
        return False
    return screen.audience is not Audience.SECRET or interaction.message.flags.ephemeral
