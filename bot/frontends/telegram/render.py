"""A screen as an HTML message with buttons, or as the plain text of a pop-up."""

import html
import re
import time
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from telegram.constants import CallbackQueryLimit, MessageLimit, ParseMode

from bot.screens.model import Block, Bold, Button, Code, Countdown, Name, Part, Screen, Standout
from bot.screens.words import unlinked
from engine import Hand

_STYLES = {"main": {"style": "primary"}, "plain": {}, "danger": {"style": "danger"}}
_LETTERS_A_ROW, _BUTTONS_A_LONG_ROW = 32, 3
_CASHTAG_OR_PHONE = re.compile(r"\$[A-Z]|(\d\W*){7}")
_TAG = re.compile(r"<[^>]*>")


def _escaped(text: object) -> str:
    return html.escape(str(text), quote=False)


def _inside(tag: str) -> Callable[[object], str]:
    return lambda text: f"<{tag}>{_escaped(text)}</{tag}>"


@lru_cache(maxsize=4096)
def _name(name: str) -> str:
    # Telegram makes links of these as well, except in code.
    return _inside("code" if _CASHTAG_OR_PHONE.search(name) else "b")(unlinked(name))


def _countdown(moment: int) -> str:
    """The app does the counting. One too old for that shows the words, which stay true."""
    left = max(round(moment - time.time()), 1)
    return f'<tg-time unix="{moment}" format="r">within {left} s</tg-time>'


_SPANS: dict[type, Callable[[Any], str]] = {
    str: _escaped,
    Bold: _inside("b"),
    Standout: _inside("b"),
    Code: _inside("code"),
    Name: _name,
    Countdown: _countdown,
    Block: _inside("pre"),
    Hand: _inside("pre"),
}


def _line(part: Part) -> str:
    if isinstance(part, tuple):
        return "".join([_SPANS[type(span)](span) for span in part])
    return _SPANS[type(part)](part)


def _visible(markup: str) -> str:
    return html.unescape(_TAG.sub("", markup))


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _text(screen: Screen) -> str:
    lines = [_line(Bold(screen.title))] if screen.title else []
    lines += map(_line, screen.parts)
    text = "\n".join(lines)
    # Whole lines go, from the middle: the dealer is at the top, and what to do at the bottom.
    while _length(_visible(text)) > MessageLimit.MAX_TEXT_LENGTH:
        del lines[(middle := len(lines) // 2)]
        text = "\n".join([*lines[:middle], "…", *lines[middle:]])
    return text


def _rows(rows: Sequence[Sequence[Button]]) -> Iterator[Sequence[Button]]:
    """Telegram cuts labels short sooner than wrap a row."""
    for row in filter(None, rows):
        fits = sum(len(button.label) for button in row) <= _LETTERS_A_ROW
        width = len(row) if fits else _BUTTONS_A_LONG_ROW
        yield from (row[start : start + width] for start in range(0, len(row), width))


def message(screen: Screen, with_image: bool = True) -> dict[str, Any]:
    """The message as the Bot API takes it."""
    keyboard = [
        [{"text": b.label, "callback_data": b.data, **_STYLES[b.style]} for b in row]
        for row in _rows(screen.buttons)
    ]
    preview: dict[str, object] = {"is_disabled": True}
    if screen.image and with_image:  # As a preview, it can come and go with an edit of the text.
        preview = {"url": screen.image, "prefer_large_media": True}
    return {
        "text": _text(screen),
        "parse_mode": ParseMode.HTML,
        "link_preview_options": preview,
        "reply_markup": {"inline_keyboard": keyboard} if keyboard else None,
    }


def pop_up(screen: Screen) -> str | None:
    """None if the screen needs a message. The title is left out: it repeats the button."""
    if screen.buttons or screen.image:
        return None
    for parts in (screen.parts, screen.brief):
        text = _visible("\n".join(map(_line, parts)))
        if 0 < _length(text) <= CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH:
            return text
    return None
