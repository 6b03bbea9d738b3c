"""The commands that work at every prompt and leave the round as it is."""

from collections.abc import Callable, Iterator
from functools import partial

from bot.frontends.console import wording
from bot.frontends.console.link import Link
from bot.screens import buttons, words
from bot.screens.model import Screen, notice


def _plain(name: str, link: Link, _: str) -> Screen:
    return link.command(name)


def _chips(name: str, link: Link, _: str) -> Screen:
    return link.command(name) if link.rules.betting else notice("This game has no chips.")


def _help(link: Link, _: str) -> Screen:
    return wording.how_to_play(link.rules)


def _stats(link: Link, _: str) -> Screen:
    link.finish_grading()
    return link.command("stats")


def _fair(link: Link, phrase: str) -> Screen:
    return link.command("fair", phrase=phrase or None)


def _style(link: Link, style: str) -> Screen:
    shown = link.command("style", style=style or None)
    if not style:
        shown.parts = [*shown.parts, f"Type style and one of: {', '.join(words.STYLES)}."]
    return shown


def _history(link: Link, wanted: str) -> Screen:
    for number, page in enumerate(_history_pages(link), 1):
        if str(number) == (wanted or "1"):
            if _button(page, "Next"):
                page.parts = [*page.parts, f"Type history {number + 1} for earlier rounds."]
            return page
    return notice("Your history has no such page.")


def _past_round(verb: str, link: Link, wanted: str) -> Screen:
    """History's buttons name the rounds, so this reaches those of earlier days too."""
    for page in _history_pages(link):
        if found := buttons.read(_button(page, f"Receipt {wanted or 1}")):
            return link.press(buttons.data(verb, *found[1]))
    return notice("Your history has no such round." if wanted else "Finish a round first.")


def _history_pages(link: Link) -> Iterator[Screen]:
    yield (page := link.command("history"))
    while data := _button(page, "Next"):
        yield (page := link.press(data))


def _button(screen: Screen, label: str) -> str:
    return next((b.data for row in screen.buttons for b in row if b.label == label), "")


# Each is given whatever was typed after its name.
ASIDES: dict[str, Callable[[Link, str], Screen]] = {
    "help": _help,
    "?": _help,
    "rules": partial(_plain, "rules"),
    "stats": _stats,
    "balance": partial(_chips, "balance"),
    "daily": partial(_chips, "daily"),
    "fair": _fair,
    "style": _style,
    "history": _history,
    "review": partial(_past_round, "review"),
    "receipt": partial(_past_round, "receipt"),
}
