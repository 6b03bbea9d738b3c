"""What a front end says about who is acting, and about what they named."""

from collections.abc import Awaitable, Callable, Collection
from typing import Literal, NamedTuple

from msgspec import Struct


class Caller(Struct, frozen=True, kw_only=True, gc=False):
    platform: str
    chat: int  # In a direct message, the user's own id.
    user: int
    name: str
    event: str  # The platform's id for this command or press; the same if it is sent again.
    admin: bool = False
    roles: Collection[int] = ()
    channel: int = 0
    locale: str = ""  # The language of their app.
    bot: int = 1  # This application's id, or 0 in a server that installed only its commands.
    chat_name: str = ""
    overheard: bool = False  # The whole group sees any reply here, as in a Telegram group.
    crowded: bool = False  # Messages to this chat are waiting their turn.


class Person(NamedTuple):
    """A player named in a command. `name` is empty if the platform does not say."""

    user: int
    name: str
    is_bot: bool = False


class RoleChoice(NamedTuple):
    id: int | None  # None for @everyone.
    # What would keep the bot from giving the role to someone.
    obstacle: Literal["", "not-a-member", "no-permission", "too-high"] = ""


class Upload(NamedTuple):
    """A file sent with a command. Look at its size before calling `read`, which downloads it."""

    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]
