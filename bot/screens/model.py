"""A screen: a title, lines of text, cards and rows of buttons, the same for every front end."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import IO, ClassVar, Literal, Protocol

from msgspec import Struct
from msgspec.structs import astuple

from bot.screens.language import ENGLISH, Language, serving, speaking
from engine import Hand


class Block(str):
    """A preformatted paragraph. It holds no marks and no user's text."""

    __slots__ = ()


class Standout(str):
    """A line that should catch the eye. It holds no marks."""

    __slots__ = ()


# A str is a line with the marks of markup.py. A Hand is drawn as card art.
Part = str | Hand
Tone = Literal["plain", "good", "bad", "even"]


class Press(Struct, frozen=True, array_like=True, forbid_unknown_fields=True, gc=False):
    """What a button asks for. Its fields, six at most, are ints or up to 16 of a to z and hyphens.

    Anyone can forge one, so a use case checks it against the database. Only the user in a field
    named `owner` may press it.
    """

    VERB: ClassVar[str]

    @property
    def data(self) -> str:
        """At most 64 ASCII characters, which a front end hands back to `Casino.press`."""
        return ":".join([self.VERB, *map(str, astuple(self))])


class Button(Struct, gc=False):
    label: str
    press: Press
    style: Literal["main", "plain", "danger"] = "plain"
    disabled: bool = False  # Where it can be pressed all the same, the answer says why not.


Rows = Sequence[Sequence[Button]]


class Audience(IntEnum):
    EVERYONE = 0
    CALLER = 1  # Private where the platform has private answers, and otherwise a reply.
    SECRET = 2  # Never shown to a group: a pop-up, or a message in the caller's private chat.


class Live(Struct, frozen=True, kw_only=True):
    """Marks the screen of a shared table, which changes when others move or time runs out."""

    chat: int
    community: int
    table: int
    revision: int  # Higher is newer.
    cards: tuple[int, ...]  # Differs between two revisions only if there are new cards to see.
    channel: int | None
    message: int | None  # The message last noted with Casino.pin.
    language: Language  # Of its message. The screen's own is the presser's.
    running: bool


class Screen(Struct):
    title: str
    parts: Sequence[Part]
    buttons: Rows = ()  # Shown in just these rows, which keep a double tap from staking chips.
    tone: Tone = "plain"
    audience: Audience = Audience.EVERYONE
    replaces: bool = False  # In answer to a press, it takes the place of the pressed message.
    brief: Sequence[str] = ()  # The gist, for the pop-up that answers a press.
    image: str | None = None  # A link to a GIF.
    draw: Callable[[], bytes] | None = None  # Makes `picture`, off the event loop.
    picture: bytes | None = None  # A PNG.
    files: Sequence[tuple[str, IO[bytes]]] = ()
    live: Live | None = None
    start_link: str = ""  # Opens the caller's private chat with the bot, with this payload.
    style: str = ""  # Of its cards. With "words", the whole screen is plain message text.
    language: Language = ENGLISH
    acted: bool = False  # This process carried the event out, and a second try would do it again.
    repeated: bool = False  # The event was acted on before. This shows what is stored now.

    @property
    def private(self) -> bool:
        return self.audience is not Audience.EVERYONE


class Facts(Protocol):
    """What a use case returns. Its screen is made after the commit, in the reader's language."""

    def screen(self) -> Screen: ...


class InLanguage(Struct):
    """An answer that many read, from an action whose other answers are for one."""

    facts: Facts
    language: Language

    def screen(self) -> Screen:
        with speaking(self.language):
            return self.facts.screen()


def render(facts: Facts, language: str = "en", style: str = "art") -> Screen:
    """`language` is any code, and `style` serves a screen that has none of its own."""
    with speaking(reader := serving(language)):
        screen = facts.screen()
    screen.language, screen.style = reader, screen.style or style
    return screen
