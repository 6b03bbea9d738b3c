"""Gives Discord the descriptions of the commands in every language."""

import asyncio
from collections.abc import Callable

import discord
from discord import app_commands

from bot.screens import language
from bot.screens.language import Language

LONGEST_LINE = 100
_sources: dict[str, Callable[[], str]] = {}  # By their English.


def translatable(source: Callable[[], str]) -> app_commands.locale_str:
    """`source` gives its text in whichever language is being spoken."""
    _sources[source()] = source
    return app_commands.locale_str(source())


def _translate_all(code: str) -> dict[str, str]:
    """The catalogue is read and dropped, so that only those that players use stay in memory."""
    with language.speaking(Language(code)):
        return {english: source()[:LONGEST_LINE] for english, source in _sources.items()}


class Translator(app_commands.Translator):
    def __init__(self) -> None:
        self._translations: dict[str, dict[str, str]] = {}

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        code = language.find(locale.value)
        if code in ("", language.ENGLISH.code):
            return None
        if code not in self._translations:
            self._translations[code] = await asyncio.to_thread(_translate_all, code)
        return self._translations[code].get(string.message)  # Commands' names are not among them.
