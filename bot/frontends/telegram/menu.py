"""The command menu, and how each command is typed, from the commands' declarations."""

import asyncio
from functools import partial

from telegram import (
    Bot,
    BotCommandScope,
    BotCommandScopeAllChatAdministrators,
    BotCommandScopeAllPrivateChats,
    BotCommandScopeDefault,
)
from telegram.error import BadRequest, RetryAfter, TelegramError

from bot.casino.registry import Command
from bot.commands import COMMANDS
from bot.frontends.telegram.errors import describe, seconds_asked, warn
from bot.retry import keep_trying
from bot.screens import language
from bot.screens.admin.house import ABOUT_HOUSE
from bot.screens.model import Facts
from bot.screens.notice import Notice
from bot.screens.play import OFFER_DEAL
from bot.screens.telegram import NOT_A_COMMAND, UNKNOWN_COMMAND, HouseCommands, OptionUsage, Usage

HOUSE = "house"
_LONGEST_PAUSE_SECONDS = 300

Menu = list[tuple[str, str]]


def find(name: str, words: str) -> tuple[Command | None, str]:
    """The command that was typed, and the words that are left for its options."""
    if name == HOUSE and words:
        part, *rest = words.split()
        if command := COMMANDS.get(f"{HOUSE} {part.lower()}"):
            return command, " ".join(rest)
    return next(
        (one for one in COMMANDS.values() if name in (one.name, *one.shortcuts)), None
    ), words


def usage(command: Command) -> Usage:
    typed = [
        OptionUsage(
            name=option.name,
            summary=option.summary,
            kind=option.kind,
            required=option.required,
            choices=option.choices,
            examples=option.suggest("", {}) if option.suggest else (),
        )
        for option in command.options
        if option.kind != "role"  # Telegram has none.
    ]
    return Usage(name=command.name, summary=command.summary, options=typed)


def house(after_unknown: bool = False) -> HouseCommands:
    commands = [usage(one) for one in COMMANDS.values() if " " in one.name]
    return HouseCommands(commands=commands, after_unknown=after_unknown)


def instead_of_a_command(name: str, words: str) -> Facts:
    """The answer to what `find` does not know."""
    if name == HOUSE:
        return house(after_unknown=words.lower() not in ("", "help"))
    if name:
        return Notice(UNKNOWN_COMMAND)
    return Notice(NOT_A_COMMAND).offering(OFFER_DEAL)


async def register(bot: Bot) -> None:
    for code in language.codes():
        for_admins = await asyncio.to_thread(_menu_in, code)
        two_letters = None if code == "en" else code.partition("-")[0]
        for scope, menu in (
            (BotCommandScopeAllPrivateChats(), for_admins),
            (BotCommandScopeAllChatAdministrators(), for_admins),
            (BotCommandScopeDefault(), [entry for entry in for_admins if entry[0] != HOUSE]),
        ):
            setting = partial(_set, bot, menu, scope, two_letters)
            await keep_trying("Setting Telegram's command menu", setting, _LONGEST_PAUSE_SECONDS)


def _menu_in(code: str) -> Menu:
    """The language is not kept, since most bots never meet a speaker of each."""
    with language.speaking(language.Language(code)):
        menu = [(name, command.summary()) for name, command in COMMANDS.items() if " " not in name]
        return [*menu, (HOUSE, ABOUT_HOUSE())]


async def _set(bot: Bot, menu: Menu, scope: BotCommandScope, code: str | None) -> None:
    try:
        await bot.set_my_commands(menu, scope, code)
    except BadRequest as error:
        warn("Telegram refused a command menu: %s", describe(error))
    except TelegramError as error:
        if isinstance(error, RetryAfter):
            await asyncio.sleep(seconds_asked(error))
        raise ConnectionError(describe(error)) from None
