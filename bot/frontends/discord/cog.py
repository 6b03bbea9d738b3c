"""The slash commands and the one listener for every button."""

from collections.abc import Callable
from typing import Any

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.casino import catalogue
from bot.frontends.discord.answers import Answers


def _slash(name: str, group: app_commands.Group | None = None) -> Callable[[Any], Any]:
    """Declare a command, with the descriptions and choices that the catalogue gives it."""
    command = catalogue.COMMANDS[f"{group.name} {name}" if group else name]

    def declare(callback: Any) -> Any:
        for option in command.options:
            app_commands.describe(**{option.name: option.summary})(callback)
            if choices := [Choice(name=line, value=key) for key, line in option.choices.items()]:
                app_commands.choices(**{option.name: choices})(callback)
        register = group.command if group else app_commands.command
        return register(name=name, description=command.summary)(callback)

    return declare


class Blackjack(commands.Cog):
    house = app_commands.Group(
        name="house",
        description=catalogue.HOUSE_SUMMARY,
        default_permissions=discord.Permissions(manage_guild=True),
    )

    def __init__(self, answers: Answers) -> None:
        self._answers = answers
        self._run = answers.command

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        # No View is kept: a button says all that is needed, so it works after any restart.
        if interaction.type is discord.InteractionType.component:
            await self._answers.press(interaction)

    @_slash("deal")
    async def deal(self, i: Interaction, bet: str | None = None, game: str | None = None) -> None:
        await self._run(i, "deal", bet=bet, game=game)

    @_slash("table")
    async def table(self, i: Interaction, bet: str | None = None) -> None:
        await self._run(i, "table", bet=bet)

    @_slash("balance")
    async def balance(self, i: Interaction) -> None:
        await self._run(i, "balance")

    @_slash("daily")
    async def daily(self, i: Interaction) -> None:
        await self._run(i, "daily")

    @_slash("stats")
    async def stats(self, i: Interaction, player: discord.User | None = None) -> None:
        await self._run(i, "stats", player=player)

    @_slash("history")
    async def history(self, i: Interaction) -> None:
        await self._run(i, "history")

    @_slash("leaderboard")
    async def leaderboard(self, i: Interaction, by: str | None = None) -> None:
        await self._run(i, "leaderboard", by=by)

    @_slash("help")
    async def help(self, i: Interaction) -> None:
        await self._run(i, "help")

    @_slash("rules")
    async def rules(self, i: Interaction) -> None:
        await self._run(i, "rules")

    @_slash("fair")
    async def fair(self, i: Interaction, phrase: str | None = None) -> None:
        await self._run(i, "fair", phrase=phrase)

    @_slash("style")
    async def style(self, i: Interaction, style: str | None = None) -> None:
        await self._run(i, "style", style=style)

    @_slash("break")
    async def take_break(self, i: Interaction, time: str) -> None:
        await self._run(i, "break", time=time)

    @_slash("forget")
    async def forget(self, i: Interaction) -> None:
        await self._run(i, "forget")

    @_slash("preset", house)
    async def preset(self, i: Interaction, name: str) -> None:
        await self._run(i, "house preset", name=name)

    @_slash("rule", house)
    async def rule(self, i: Interaction, field: str, value: str) -> None:
        # An edited command comes back with a suggestion's whole line in place of its value.
        await self._run(i, "house rule", field=field.partition(":")[0], value=value)

    @rule.autocomplete("field")  # type: ignore[untyped-decorator]
    async def rule_field(self, _: Interaction, typed: str) -> list[Choice[str]]:
        fields = catalogue.suggested_fields(typed)
        return [Choice(name=line, value=field) for field, line in fields.items()]

    @rule.autocomplete("value")  # type: ignore[untyped-decorator]
    async def rule_value(self, i: Interaction, typed: str) -> list[Choice[str]]:
        values = catalogue.suggested_values(i.namespace.field or "", typed)
        return [Choice(name=value, value=value) for value in values]

    @_slash("give", house)
    async def give(self, i: Interaction, player: discord.User, chips: str) -> None:
        await self._run(i, "house give", player=player, chips=chips)

    @_slash("chips", house)
    async def chips(
        self, i: Interaction, starting: str | None = None, daily: str | None = None
    ) -> None:
        await self._run(i, "house chips", starting=starting, daily=daily)

    @_slash("ban", house)
    async def ban(self, i: Interaction, player: discord.User, lift: bool = False) -> None:
        await self._run(i, "house ban", player=player, lift=lift)

    @_slash("reset", house)
    async def reset(self, i: Interaction, player: discord.User | None = None) -> None:
        await self._run(i, "house reset", player=player)

    @_slash("export", house)
    async def export(self, i: Interaction) -> None:
        await self._run(i, "house export")

    @_slash("gif", house)
    async def gif(self, i: Interaction, outcome: str, link: str | None = None) -> None:
        await self._run(i, "house gif", outcome=outcome, link=link)
