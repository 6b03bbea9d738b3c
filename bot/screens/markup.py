"""The marks that a screen's text may hold, which each front end turns into its own.

A message can hold **bold** and `code`. The classes here add the rest when they are formatted.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

LONGEST_NAME = 32
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"

NAME = re.compile(f"{_ISOLATE}([^{_END_ISOLATE}]*){_END_ISOLATE}")
_MARK = re.compile(
    rf"{_ISOLATE}(?P<name>[^{_END_ISOLATE}]*){_END_ISOLATE}|\*\*(?P<bold>.+?)\*\*|`(?P<code>[^`]+)`"
    r"|<t:(?P<countdown>\d+):R>|<#(?P<channel>\d+)>|<@&(?P<role>\d+)>"
)
# Line breaks, control codes and the marks that turn text around.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)
_STARTS_A_LINK = re.compile(r"(?<=[@<:/#.])(?=\S)")


class Name(str):
    """Any text that a user chose. It never pings, formats or links. Keep it outside bold."""

    __slots__ = ()

    def __format__(self, _: str) -> str:
        return f"{_ISOLATE}{tidy_name(str(self))}{_END_ISOLATE}"


class Countdown(int):
    """A Unix time, shown as "in 30 seconds"."""

    def __format__(self, _: str) -> str:
        return f"<t:{int(self)}:R>"


class Channel(int):
    """A Discord channel, or a topic of the Telegram group."""

    def __format__(self, _: str) -> str:
        return f"<#{int(self)}>"


class Role(int):
    def __format__(self, _: str) -> str:
        return f"<@&{int(self)}>"


def spans(text: str) -> Iterator[tuple[str, str]]:
    """Each piece of the text with its kind: plain, name, bold, code, countdown, channel or role."""
    end = 0
    for mark in _MARK.finditer(text):
        assert mark.lastgroup is not None
        yield "plain", text[end : mark.start()]
        yield mark.lastgroup, mark[mark.lastgroup]
        end = mark.end()
    yield "plain", text[end:]


@lru_cache(maxsize=4096)
def tidy_name(name: str) -> str:
    """A display name on one line and of bounded length."""
    words = _UNPRINTABLE.sub(" ", unicodedata.normalize("NFC", name)).split()
    return " ".join(words)[:LONGEST_NAME].strip() or "?"


def isolated(name: str) -> str:
    """Keeps a right-to-left name from reordering the rest of its line."""
    right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in name)
    return f"{_ISOLATE}{name}{_END_ISOLATE}" if right_to_left else name


def unlinked(name: str) -> str:
    """A zero-width space breaks whatever a chat would turn into a mention, link or command."""
    return _STARTS_A_LINK.sub("\u200b", name)


def bold(text: str) -> str:
    """On Python 3.11, Babel does not find a message that is written inside an f-string."""
    return f"**{text}**"
