"""The slash commands, built from their declarations, and the one listener for every button."""

from collections.abc import Callable, Coroutine
from functools import partial
from inspect import Parameter, Signature
from typing import Any

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.casino.faults import log_fault
from bot.casino.registry import Command, Option
from bot.commands import COMMANDS
from bot.frontends.discord.answers import Answers
from bot.frontends.discord.translator import LONGEST_LINE, translatable
from bot.screens import language
from bot.screens.admin.house import ABOUT_HOUSE
from bot.screens.discord import COMMAND_CHANGED
from bot.screens.language import Message
from bot.screens.notice import Notice

_TYPES = {
    "text": str,
    "flag": bool,
    "switch": bool,
    "player": discord.User,
    "role": discord.Role,
    "file": discord.Attachment,
}
_MOST_CHOICES = 25


class Blackjack(commands.Cog):
    def __init__(self, tree: app_commands.CommandTree[Any], answers: Answers) -> None:
        self._tree, self._answers = tree, answers

    async def cog_load(self) -> None:
        house = app_commands.Group(
            name="house",
            description=translatable(ABOUT_HOUSE),
            default_permissions=discord.Permissions(manage_guild=True),
            auto_locale_strings=False,
        )
        for command in COMMANDS.values():
            parent = house if command.name.startswith(f"{house.name} ") else self._tree
            parent.add_command(self._slash(command))
        self._tree.add_command(house)
        self._tree.error(self._on_command_error)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        # No View is kept: a button says all that is needed, so it works after any restart.
        pressed = interaction.type is discord.InteractionType.component
        if pressed and await self._tree.interaction_check(interaction):
            await self._answers.press(interaction)

    async def _on_command_error(self, interaction: Interaction, error: Exception) -> None:
        """Until a sync succeeds, Discord offers the commands of the version that ran before."""
        stale = app_commands.CommandNotFound | app_commands.CommandSignatureMismatch
        if not isinstance(error, stale):
            log_fault(error)
        elif interaction.type is discord.InteractionType.application_command:
            await self._answers.tell(interaction, Notice(COMMAND_CHANGED))

    def _slash(self, command: Command) -> app_commands.Command[Any, ..., None]:
        async def run(interaction: Interaction, /, **given: object) -> None:
            await self._answers.command(interaction, command, given)

        # discord.py reads a command's options from its callback.
        first = Parameter("interaction", Parameter.POSITIONAL_ONLY)
        signature = Signature([first, *map(_parameter, command.options)])
        run.__signature__ = signature  # type: ignore[attr-defined]
        for option in command.options:
            app_commands.describe(**{option.name: translatable(option.summary)})(run)
            if option.suggest or len(option.choices) > _MOST_CHOICES:
                app_commands.autocomplete(**{option.name: _suggesting(option)})(run)
            elif option.choices:
                app_commands.choices(**{option.name: _choices(option)})(run)
        return app_commands.Command(
            name=command.name.rpartition(" ")[2],
            description=translatable(command.summary),
            callback=run,
            auto_locale_strings=False,
        )


def _parameter(option: Option) -> Parameter:
    default = Parameter.empty if option.required else None
    kind = _TYPES[option.kind]
    return Parameter(option.name, Parameter.KEYWORD_ONLY, default=default, annotation=kind)


def _choice_line(value: str, about: Message | None) -> str:
    return (f"{value}: {about}" if about else value)[:LONGEST_LINE]


def _choices(option: Option) -> list[Choice[str]]:
    return [
        Choice(
            name=translatable(partial(_choice_line, value, about)) if about else value, value=value
        )
        for value, about in option.choices.items()
    ]


def _suggesting(
    option: Option,
) -> Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]:
    async def suggest(interaction: Interaction, typed: str) -> list[Choice[str]]:
        if option.suggest:
            found = option.suggest(
                typed, {name: str(value) for name, value in interaction.namespace}
            )
        else:
            found = {value: about for value, about in option.choices.items() if typed in value}
        with language.speaking(language.serving(interaction.locale.value)):
            lines = [Choice(name=_choice_line(*entry), value=entry[0]) for entry in found.items()]
        return lines[:_MOST_CHOICES]

    return suggest
