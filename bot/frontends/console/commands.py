"""The commands that work at every prompt: those declared for the terminal, and a few of its own."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from bot.casino.registry import Command, Option
from bot.commands import COMMANDS
from bot.frontends.console import presses
from bot.frontends.console.client import Client
from bot.screens import terminal as text
from bot.screens.buttons import Receipt, Review
from bot.screens.history import HistoryPage
from bot.screens.language import Message
from bot.screens.model import Screen
from bot.screens.notice import Notice

DECLARED = {name: command for name, command in COMMANDS.items() if command.terminal}
_OF_CHATS_ONLY = re.compile("|".join(f"/{name}" for name in COMMANDS.keys() - {*DECLARED, "help"}))
_NEED_CHIPS = ("balance", "daily")


def exists(name: str) -> bool:
    return name in _OWN or name in DECLARED


def run(client: Client, name: str, rest: str) -> Screen:
    """`rest` is whatever was typed after the name."""
    if name in _NEED_CHIPS and not client.rules.betting:
        return Notice(text.NO_CHIPS).screen()
    if name in _OWN:
        return _OWN[name](client, rest)
    if name in ("stats", "awards"):
        client.finish_grading()
    options = _typed_options(DECLARED[name])
    screen = client.command(name, **_fitted(rest, options))
    if not rest and len(options) == 1 and (values := _values(options[0])):
        screen.parts = [*screen.parts, text.TYPE_ONE_OF(command=name, choices=", ".join(values))]
    return screen


def without_chat_commands(screen: Screen) -> Screen:
    """Leaves out the lines that point to a command such as /leaderboard."""
    screen.parts = [part for part in screen.parts if not _OF_CHATS_ONLY.search(str(part))]
    return screen


def _typed_options(command: Command) -> list[Option]:
    return [option for option in command.options if option.kind == "text"]


def _values(option: Option) -> list[str]:
    return list(option.suggest("", {}) if option.suggest else option.choices)


def _fitted(typed: str, options: list[Option]) -> dict[str, str]:
    """A word that is a later option's choice goes there, and the rest to the first option."""
    words, given = typed.split(), {}
    for option in options[1:]:
        if chosen := next((word for word in words if word.lower() in option.choices), None):
            given[option.name] = chosen
            words.remove(chosen)
    return given | {options[0].name: " ".join(words)} if words and options else given


def usages(betting: bool) -> dict[str, Message]:
    """Each command as it is typed, with what it does."""
    found = {
        "hint": text.ABOUT_HINT,
        "review [N]": text.ABOUT_REVIEW,
        "receipt [N]": text.ABOUT_RECEIPT,
    }
    for name, command in DECLARED.items():
        options = ["page"] if name == "history" else [o.name for o in _typed_options(command)]
        if betting or name not in _NEED_CHIPS:
            found[" ".join([name, *(f"[{o.upper()}]" for o in options)])] = command.summary
    return (
        found | ({"practise": text.ABOUT_PRACTISE} if betting else {}) | {"quit": text.ABOUT_QUIT}
    )


def _help(client: Client, _: str) -> Screen:
    return text.HowToPlay(rules=client.rules, commands=usages(client.rules.betting)).screen()


def _history(client: Client, wanted: str) -> Screen:
    for number, (page, more) in enumerate(_history_pages(client), 1):
        if str(number) == (wanted or "1"):
            if more:
                page.parts = [*page.parts, text.EARLIER_ROUNDS(command=f"history {number + 1}")]
            return page
    return Notice(text.NO_SUCH_PAGE).screen()


def _past_round(kind: type[Review | Receipt], client: Client, wanted: str) -> Screen:
    """History's buttons name the rounds, so this reaches those of earlier days too."""
    rounds = (press for page, _ in _history_pages(client) for press in presses.of_kind(kind, page))
    for number, press in enumerate(rounds, 1):
        if str(number) == (wanted or "1"):
            return client.press(press)
    return Notice(text.NO_SUCH_ROUND if wanted else text.FINISH_A_ROUND).screen()


def _history_pages(client: Client) -> Iterator[tuple[Screen, bool]]:
    """Each page, and whether another follows."""
    page, number = client.command("history"), 0
    while following := [p for p in presses.of_kind(HistoryPage, page) if p.page > number]:
        yield page, True
        page, number = client.press(following[0]), number + 1
    yield page, False


_OWN: dict[str, Callable[[Client, str], Screen]] = {
    "help": _help,
    "?": _help,
    "history": _history,
    "review": partial(_past_round, Review),
    "receipt": partial(_past_round, Receipt),
}
