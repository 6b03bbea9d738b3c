"""The command menu, and how each command is typed, from the catalogue."""

from collections.abc import Collection

from telegram import (
    Bot,
    BotCommandScopeAllChatAdministrators,
    BotCommandScopeAllPrivateChats,
    BotCommandScopeDefault,
)
from telegram.error import TelegramError

from bot.casino.catalogue import COMMANDS, HOUSE_SUMMARY, Option, suggested_fields
from bot.frontends.telegram.faults import describe, warn
from bot.screens.model import Bold, Code, Part, Screen

NAMING_A_PLAYER = (
    "To name a player, send the command as a reply to one of their messages, "
    "or give their numeric id."
)
_RULE_FIELDS = suggested_fields("")


async def register(bot: Bot) -> None:
    players = [(name, command.summary) for name, command in COMMANDS.items() if " " not in name]
    admins = [*players, ("house", HOUSE_SUMMARY)]
    try:
        await bot.set_my_commands(admins, BotCommandScopeAllPrivateChats())
        await bot.set_my_commands(admins, BotCommandScopeAllChatAdministrators())
        await bot.set_my_commands(players, BotCommandScopeDefault())
    except TelegramError as error:
        warn("Telegram's command menu is not set until the next start: %s", describe(error))


def choices(option: Option) -> Collection[str]:
    return _RULE_FIELDS if option.name == "field" else option.choices


def usage(name: str) -> Screen:
    command = COMMANDS[name]
    parts: list[Part] = [("Usage: ", _synopsis(name)), f"{command.summary}."]
    for option in command.options:
        about = f"{option.summary}."
        about += f" One of: {', '.join(choices(option))}." if choices(option) else ""
        about += f" {NAMING_A_PLAYER}" if option.kind == "player" else ""
        parts.append((Bold(option.name), f": {about}"))
    return Screen("", parts, private=True)


def house() -> Screen:
    parts: list[Part] = [
        (_synopsis(name), f"\n{command.summary}.")
        for name, command in COMMANDS.items()
        if name.startswith("house ")
    ]
    return Screen(HOUSE_SUMMARY, [*parts, "", NAMING_A_PLAYER], private=True)


def _synopsis(name: str) -> Code:
    options = [one.name if one.required else f"[{one.name}]" for one in COMMANDS[name].options]
    return Code(" ".join([f"/{name}", *options]))
