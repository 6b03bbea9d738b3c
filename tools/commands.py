"""Write docs/commands.md from the commands' declarations: make docs"""

from pathlib import Path

from bot.casino.registry import Access, Command, Option
from bot.commands import COMMANDS

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
_OPENING = """\
# Commands

<!-- `make docs` writes this page from the declarations in bot/commands. -->

The commands are the same on Discord and Telegram, and their names are English in every language.
An option in [brackets] can be left out. On Telegram, type options as words after the command.
[Playing](playing.md) and [Running the house](house.md) explain them.
"""


def page() -> str:
    players = [command for command in COMMANDS.values() if command.access is Access.PLAYER]
    admins = [command for command in COMMANDS.values() if command.access is not Access.PLAYER]
    return "\n".join([_OPENING, _section("For players", players), _section("For admins", admins)])


def _section(title: str, commands: list[Command]) -> str:
    rows = ["| command | what it does | options |", "|---|---|---|", *map(_row, commands)]
    return f"## {title}\n\n" + "\n".join(rows) + "\n"


def _row(command: Command) -> str:
    names = [option.name if option.required else f"[{option.name}]" for option in command.options]
    does = [f"{command.summary}."]
    does += [f"On Telegram, also `/{shortcut}`." for shortcut in command.shortcuts]
    does += ["Moderators may use it too."] * (command.access is Access.MODERATOR)
    options = "<br>".join(map(_option, command.options))
    return f"| `{' '.join([f'/{command.name}', *names])}` | {' '.join(does)} | {options} |"


def _option(option: Option) -> str:
    choices = ", ".join(f"`{choice}`" for choice in option.choices)
    return f"**{option.name}**: {option.summary}." + (f" One of {choices}." if choices else "")


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
