"""A screen as an HTML message with buttons, as a photo, or as the plain text of a pop-up."""

import html
import re
import time
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from telegram import InputFile
from telegram.constants import CallbackQueryLimit, MessageLimit, ParseMode

from bot.screens import markup
from bot.screens import telegram as wording
from bot.screens.language import speaking
from bot.screens.model import Block, Button, Part, Screen, Standout
from engine import Hand

LONGEST_POP_UP = CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH
DISABLED_MARK = "🚫"
_STYLES = {"main": {"style": "primary"}, "plain": {}, "danger": {"style": "danger"}}
_CASHTAG_OR_PHONE = re.compile(r"\$[A-Z]|(\d\W*){7}")
_TAG = re.compile(r"<[^>]*>")
_SUPERGROUP_IDS_FROM = -(10**12)


def message(screen: Screen, chat: int, with_gif: bool = True) -> dict[str, Any]:
    """The fields of sendMessage and editMessageText."""
    preview: dict[str, object] = {"is_disabled": True}
    if screen.image and with_gif:  # As a preview, it can come and go with an edit of the text.
        preview = {"url": screen.image, "prefer_large_media": True}
    keyboard = [list(map(_button, row)) for row in screen.buttons if row]
    return {
        "chat_id": chat,
        "text": _text(screen, chat),
        "parse_mode": ParseMode.HTML,
        "link_preview_options": preview,
        "reply_markup": {"inline_keyboard": keyboard} if keyboard else None,
    }


def photo(screen: Screen, chat: int) -> dict[str, Any]:
    """The fields of sendPhoto, for a screen that `fits_a_caption`."""
    assert screen.picture is not None
    return {
        "chat_id": chat,
        "photo": InputFile(screen.picture, "picture.png"),
        "caption": _text(screen, chat) or None,
        "parse_mode": ParseMode.HTML,
    }


def fits_a_caption(screen: Screen) -> bool:
    """A photo gets no buttons, since a press could not turn it into text."""
    return not screen.buttons and _length(_visible(_text(screen, 0))) <= MessageLimit.CAPTION_LENGTH


def pop_up(screen: Screen, parts: Sequence[Part]) -> str:
    """Some of a screen as plain text, or "" if that is too long."""
    text = _plain(screen, parts)
    return text if _length(text) <= LONGEST_POP_UP else ""


def shortened(screen: Screen, parts: Sequence[Part]) -> str:
    """As much of it as a pop-up holds."""
    if _length(text := _plain(screen, parts)) <= LONGEST_POP_UP:
        return text
    return text.encode("utf-16-le")[: 2 * (LONGEST_POP_UP - 1)].decode("utf-16-le", "ignore") + "…"


def _button(button: Button) -> dict[str, str]:
    """Telegram cannot disable a button, so one is marked, and its press says why."""
    if button.disabled:
        return {"text": f"{DISABLED_MARK} {button.label}", "callback_data": button.press.data}
    return {"text": button.label, "callback_data": button.press.data, **_STYLES[button.style]}


def _text(screen: Screen, chat: int) -> str:
    with speaking((screen.live or screen).language):
        lines = [f"<b>{_line(screen.title, chat)}</b>"] if screen.title else []
        lines += [_line(part, chat) for part in screen.parts]
    text = "\n".join(lines)
    # Whole lines go, from the middle: the outcome is at the top, and what to do at the bottom.
    while _length(text) > MessageLimit.MAX_TEXT_LENGTH < _length(_visible(text)):
        del lines[(middle := len(lines) // 2)]
        text = "\n".join([*lines[:middle], "…", *lines[middle:]])
    return text


def _plain(screen: Screen, parts: Sequence[Part]) -> str:
    with speaking(screen.language):
        return _visible("\n".join([_line(part, 0) for part in parts])).strip()


def _line(part: Part, chat: int) -> str:
    if isinstance(part, Block | Hand):
        return f"<pre>{_escaped(str(part))}</pre>"
    if isinstance(part, Standout):
        return f"<b>{_escaped(part)}</b>"
    return "".join([_span(kind, text, chat) for kind, text in markup.spans(part)])


def _span(kind: str, text: str, chat: int) -> str:
    match kind:
        case "bold":
            return f"<b>{_escaped(text)}</b>"
        case "code":
            return f"<code>{_escaped(text)}</code>"
        case "name":
            return _name(text)
        case "countdown":
            return _countdown(int(text))
        case "channel":
            return _topic(int(text), chat)
        case _:
            return _escaped(text)


@lru_cache(maxsize=4096)
def _name(name: str) -> str:
    # Telegram makes links of these as well, except in code.
    tag = "code" if _CASHTAG_OR_PHONE.search(name) else "b"
    return f"<{tag}>{_escaped(markup.isolated(markup.unlinked(name)))}</{tag}>"


def _countdown(moment: int) -> str:
    """The app does the counting. One too old for that shows the words, which stay true."""
    words = wording.within(max(round(moment - time.time()), 1))
    return f'<tg-time unix="{moment}" format="r">{_escaped(words)}</tg-time>'


def _topic(topic: int, chat: int) -> str:
    label = _escaped(wording.THE_TOPIC() if topic else wording.THE_GENERAL_TOPIC())
    if chat > _SUPERGROUP_IDS_FROM:  # Only a supergroup has topics to link to.
        return label
    return f'<a href="https://t.me/c/{_SUPERGROUP_IDS_FROM - chat}/{topic or 1}">{label}</a>'


def _escaped(text: str) -> str:
    return html.escape(text, quote=False)


def _visible(marked_up: str) -> str:
    return html.unescape(_TAG.sub("", marked_up))


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
