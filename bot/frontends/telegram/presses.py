"""Turns a press into a Casino call, and its screen into a pop-up and an edit or a message."""

import re
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from telegram import CallbackQuery, MaybeInaccessibleMessage, Message
from telegram.error import TelegramError

from bot.casino import registry
from bot.casino.caller import Caller
from bot.frontends.telegram import delivery, incoming, render
from bot.frontends.telegram.callers import admins_of
from bot.frontends.telegram.chat_queue import Place, Post
from bot.frontends.telegram.errors import describe, warn
from bot.frontends.telegram.handler import Handler
from bot.screens import refusals
from bot.screens import telegram as text
from bot.screens.language import Message as Sentence
from bot.screens.language import speaking
from bot.screens.markup import Name
from bot.screens.model import Press, Screen
from bot.screens.notice import Refusal
from bot.screens.private_chat import OwnChips

_FIRST_NUMBER = re.compile(r"[a-z]+:(-?[0-9]+)")


class PopUp(NamedTuple):
    """The answer to a press, which no limit on messages holds up. A toast, unless `alert`."""

    text: str = ""
    alert: bool = False
    url: str | None = None


class Presses(Handler):
    async def answer(self, query: CallbackQuery, again: bool) -> None:
        """`again` marks a press that this process has had before, and has shown the result of."""
        pop_up = PopUp() if again or not query.message else await self._act(query, query.message)
        try:
            await query.answer(pop_up.text or None, pop_up.alert or None, pop_up.url)
        except TelegramError as error:
            if "query is too old" not in error.message.lower():
                warn("Telegram did not take the answer to a press: %s", describe(error))

    async def _act(self, query: CallbackQuery, message: MaybeInaccessibleMessage) -> PopUp:
        place, data = incoming.place(message), query.data or ""
        caller = self._caller(query.from_user, message, event=query.id)
        press, action = registry.read(data) or (None, None)
        by_admin = action is not None and action.access is not registry.Access.PLAYER
        has_room = self._outbox.has_room_for_press(place.chat, caller.user, message.message_id)
        try:
            if not _offers(message, data):
                raise Refusal(text.NOT_ON_THIS_MESSAGE)
            # Moves at a table share its one edit, so no traffic is a reason to refuse them.
            if not (has_room or self._tables.knows(place.chat, getattr(press, "table", 0))):
                raise Refusal(refusals.BUSY)
            with self._outbox.expecting(place.chat, caller.user):
                if press and by_admin:
                    caller = await self._as_admin(caller, press)
                elif caller.overheard and self._outbox.is_held_up(place.chat):
                    caller = replace(caller, crowded=True)
                screen = await self._casino.press(caller, data)
        except Refusal as refusal:
            screen = await self._casino.show(caller, refusal)
        # Nothing is awaited before an edit is queued, so edits go in the order of their moves.
        if screen.start_link:
            return PopUp(url=f"{self._bot.link}?start={screen.start_link}")
        if whole := _as_pop_up(screen, caller):
            return PopUp(whole, alert=True)
        for_private_chat = delivery.is_for_private_chat(screen, caller)
        if by_admin and (for_private_chat or not caller.overheard):
            screen = self._groups.named_in(screen, caller.chat)
        if for_private_chat:
            return await self._show_in_private(screen, caller, message.message_id)
        if not (has_room or screen.live):
            return PopUp(_said(screen, refusals.BUSY), alert=True)
        self._show(screen, caller, place, message.message_id, data)
        if screen.brief:
            alert = screen.private and caller.overheard and not screen.replaces
            return PopUp(render.shortened(screen, screen.brief), alert)
        return PopUp(_said(screen, text.HELD_UP) if caller.crowded else "")

    async def _as_admin(self, caller: Caller, press: Press) -> Caller:
        """A button in an admin's private chat can act on a group, if they are still its admin."""
        chat = getattr(press, "chat", None) or caller.chat
        if chat != caller.chat and (caller.overheard or chat > 0):
            raise Refusal(text.NOT_ON_THIS_MESSAGE)
        admin = any(one.id == caller.user for one in await admins_of(self._bot, chat))
        return replace(caller, chat=chat, admin=admin)

    def _show(self, screen: Screen, caller: Caller, place: Place, pressed: int, data: str) -> None:
        if screen.live and screen.replaces:
            self._tables.pressed(screen, pressed, caller.user)
        elif screen.live:
            self._tables.post(screen, place, caller.user)
        elif screen.replaces and not screen.picture:
            self._outbox.put(Post(place=place, screen=screen, member=caller.user, edits=pressed))
        else:
            if caller.overheard:  # The whole group sees it, but not who pressed.
                whose = _said(screen, text.FOR_PLAYER, name=Name(caller.name))
                screen = replace(screen, parts=[whose, *screen.parts])
            note = partial(self._players.note_message, place.chat, caller.user)
            delivery.post(self._outbox, screen, place, caller.user, (caller.user, data), note)

    async def _show_in_private(self, screen: Screen, caller: Caller, pressed: int) -> PopUp:
        edits = pressed if screen.replaces and not caller.overheard else None
        outcome = await delivery.in_private(self._outbox, screen, caller.user, edits)
        return PopUp(_said(screen, outcome), alert=True) if caller.overheard else PopUp()


def _as_pop_up(screen: Screen, caller: Caller) -> str:
    """The text of a private answer that needs no message. The title only repeats the button."""
    if not screen.private or screen.picture or screen.files or screen.image:
        return ""
    if caller.overheard and screen.parts == screen.brief:
        return render.shortened(screen, screen.brief)  # Its buttons are not worth a public message.
    # The message that was pressed has the way back to one's own chips already.
    buttons = [one for row in screen.buttons for one in row if not isinstance(one.press, OwnChips)]
    if buttons or (screen.replaces and not delivery.is_for_private_chat(screen, caller)):
        return ""
    return render.pop_up(screen, screen.parts) or render.pop_up(screen, screen.brief)


def _said(screen: Screen, sentence: Sentence, **facts: object) -> str:
    with speaking(screen.language):
        return sentence(**facts)


def _offers(message: MaybeInaccessibleMessage, data: str) -> bool:
    """Whether a button could have been on this message, if only a moment ago.

    Its first number is its owner or its table. Without this check, forged data for a screen of
    one's own would overwrite someone else's message.
    """
    if not isinstance(message, Message):
        return True
    return _subject(data) in map(_subject, incoming.buttons(message))


def _subject(data: str) -> int | str:
    number = _FIRST_NUMBER.match(data)
    return int(number[1]) if number else data
