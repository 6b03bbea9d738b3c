"""Gives Discord the descriptions of the commands in every language."""

import asyncio
from collections.abc import Callable

import discord
from discord import app_commands

from bot.screens import language
from bot.screens.language import Language

LONGEST_LINE = 100


def translatable(source: Callable[[], str]) -> app_commands.locale_str:
    return app_commands.locale_str(source(), source=source)


class Translator(app_commands.Translator):
    """Reads catalogues of its own, so that dropping it frees those that no player has used."""

    def __init__(self) -> None:
        self._languages: dict[str, Language] = {}

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        source, code = string.extras.get("source"), language.find(locale.value)
        if source is None or code in ("", language.ENGLISH.code):  # Names stay English.
            return None
        if code not in self._languages:
            self._languages[code] = await asyncio.to_thread(Language, code)
        with language.speaking(self._languages[code]):
            text: str = source()
        return text[:LONGEST_LINE]
