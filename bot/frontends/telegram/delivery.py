"""Posts a screen as new messages: its picture, its text and its files."""

from collections.abc import Callable, Hashable

from msgspec.structs import replace

from bot.casino.caller import Caller
from bot.frontends.telegram import render
from bot.frontends.telegram.chat_queue import Place, Post
from bot.frontends.telegram.outbox import Outbox
from bot.screens import refusals
from bot.screens import telegram as text
from bot.screens.language import Message
from bot.screens.model import Audience, Screen


def is_for_private_chat(screen: Screen, caller: Caller) -> bool:
    """Files list players' ids and chips, so a group never gets one."""
    return bool(screen.files) or (screen.audience is Audience.SECRET and caller.overheard)


def post(
    outbox: Outbox,
    screen: Screen,
    place: Place,
    member: int,
    key: Hashable = None,
    then: Callable[[int | None], object] | None = None,
) -> None:
    """For a screen with no files. A later one with the same key takes its place in the queue."""
    for number, one in enumerate(_posts(screen, place, member)):
        one.then = then or one.then
        outbox.put(one, key and (key, number))


async def in_private(
    outbox: Outbox, screen: Screen, user: int, edits: int | None = None
) -> Message:
    """Send any screen to a user's private chat, and say whether all of it arrived."""
    try:
        if not outbox.has_room_for_press(user, user, edits):
            return refusals.BUSY
        posts = _posts(screen, Place(user), user)
        if edits and not screen.picture:
            outbox.put(
                Post(place=Place(user), screen=posts.pop(0).screen, member=user, edits=edits)
            )
        for one in posts:
            if not await outbox.deliver(one):
                return text.PRESS_START
        return text.SENT_PRIVATELY
    finally:
        for _, file in screen.files:
            file.close()


def _posts(screen: Screen, place: Place, member: int) -> list[Post]:
    screens = [screen]
    if screen.picture and not render.fits_a_caption(screen):
        screens = [Screen("", [], picture=screen.picture), replace(screen, picture=None)]
    return [
        *(Post(place=place, screen=one, member=member) for one in screens),
        *(Post(place=place, screen=screen, member=member, file=file) for file in screen.files),
    ]
