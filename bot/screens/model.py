"""A screen: a title, lines of text, cards and rows of buttons."""

from collections.abc import Sequence
from typing import IO, Literal

from msgspec import Struct

from bot.screens.views import RoundView
from engine import Hand


class Bold(str):
    __slots__ = ()


class Code(str):
    """Text to copy exactly. It holds no backtick."""

    __slots__ = ()


class Name(str):
    """Text that a user chose. A front end must keep it from pinging, formatting or linking."""

    __slots__ = ()


class Countdown(int):
    """A Unix time, shown as "in 30 seconds"."""

    __slots__ = ()


class Block(str):
    """A preformatted paragraph. It holds no user's text."""

    __slots__ = ()


class Standout(str):
    """A line that should catch the eye."""

    __slots__ = ()


Span = str | Countdown
Line = tuple[Span, ...]
# A Hand is drawn as card art, as wide as the front end has room for.
Part = str | Line | Hand
Tone = Literal["plain", "good", "bad", "even"]


class Button(Struct, gc=False):
    label: str
    data: str  # At most 64 ASCII characters, to hand back to Casino.press.
    style: Literal["main", "plain", "danger"] = "plain"


class Live(Struct, frozen=True):
    """Marks the screen of a shared table, which changes when others move or time runs out."""

    chat: int
    community: int
    table: int
    revision: int  # Higher is newer.
    channel: int | None
    message: int | None  # The message last pinned with Casino.pin.
    running: bool


class Screen(Struct):
    title: str
    parts: Sequence[Part]
    buttons: Sequence[Sequence[Button]] = ()
    tone: Tone = "plain"
    private: bool = False
    replaces: bool = False  # In answer to a press, it takes the place of the pressed message.
    image: str | None = None
    files: Sequence[tuple[str, IO[bytes]]] = ()
    round: RoundView | None = None
    live: Live | None = None
    brief: Sequence[Part] = ()  # The gist of `parts`, for a pop-up too small to hold them.


def notice(*spans: Span, private: bool = True, replaces: bool = False) -> Screen:
    return Screen("", [spans], private=private, replaces=replaces)
