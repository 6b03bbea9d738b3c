"""Turns a typed command into a Casino call, and its screen into a reply."""

from functools import partial

from msgspec.structs import replace
from telegram import Document, Message, User
from telegram.error import TelegramError

from bot.casino.caller import Caller, Person, Upload
from bot.casino.registry import Access, Command
from bot.frontends.telegram import delivery, incoming, menu, options
from bot.frontends.telegram.callers import admins_of
from bot.frontends.telegram.chat_queue import Place
from bot.frontends.telegram.handler import Handler
from bot.screens import refusals
from bot.screens import telegram as text
from bot.screens.model import Screen, render
from bot.screens.notice import Notice, Refusal

_START = "start"


class Commands(Handler):
    async def answer(self, message: Message, user: User) -> None:
        typed = incoming.command(message, self._bot.username)
        if typed is None or (user.is_bot and incoming.author(message)):
            return
        command, words = menu.find(typed.name, typed.words)
        if not (command or typed.addressed or typed.name in (_START, menu.HOUSE)):
            return
        place, typed = incoming.place(message), typed._replace(words=words)
        caller = self._caller(user, message, event=f"{place.chat}:{message.id}")
        if not self._outbox.has_room_for_command(place.chat, user.id):
            busy = await self._casino.show(caller, Notice(refusals.BUSY))
            delivery.post(self._outbox, busy, place, user.id, key=refusals.BUSY)
            return
        with self._outbox.expecting(place.chat, user.id):
            try:
                screen, about = await self._run(command, typed, message, caller)
            except Refusal as refusal:
                screen, about = await self._casino.show(caller, refusal), None
            if delivery.is_for_private_chat(screen, caller):
                await self._show_in_private(screen, command, place, user.id)
            elif screen.live:
                self._tables.post(screen, place, user.id)
            else:
                note = partial(self._players.note_message, place.chat, about)
                delivery.post(self._outbox, screen, place, user.id, then=note)

    async def _run(
        self, command: Command | None, typed: incoming.Typed, message: Message, caller: Caller
    ) -> tuple[Screen, int | None]:
        """The answer, and the player whom it is about."""
        casino = self._casino
        if not incoming.author(message):
            raise Refusal(text.ANONYMOUS)
        if typed.name == _START:
            return await casino.start(caller, "" if caller.overheard else typed.words), caller.user
        if command is None:
            facts = menu.instead_of_a_command(typed.name, typed.words)
            return await casino.show(caller, facts), None
        about, admins = caller.user, None
        if command.access is not Access.PLAYER:
            about, admins = 0, await admins_of(self._bot, caller.chat)
        is_admin = any(admin.id == caller.user for admin in admins or ())
        if admins is not None and caller.overheard and not is_admin:
            raise Refusal(refusals.ADMINS_ONLY)  # Before any advice on how to type it.
        if (given := self._options(command, typed, message)) is None:
            return await casino.show(caller, menu.usage(command)), None
        for name in (option.name for option in command.options if option.kind == "player"):
            if isinstance(player := given.get(name), str):
                player = given[name] = await self._look_up(player, message, admins)
            if isinstance(player, Person):
                about = player.user
        caller = replace(
            caller,
            admin=is_admin,
            crowded=caller.overheard and self._outbox.is_held_up(caller.chat),
        )
        return await casino.command(caller, command.name, **given), about

    def _options(
        self, command: Command, typed: incoming.Typed, message: Message
    ) -> dict[str, object] | None:
        """None if the command needs its usage."""
        replied_to = self._players.replied_to(message, self._bot.id)
        words = "" if command.name == "help" else typed.words
        given = options.read(command.options, words, typed.mentioned, replied_to)
        earlier = incoming.replied_to(message)
        document = message.document or (earlier.document if earlier else None)
        for option in command.options:
            if given is not None and option.kind == "file":
                if document:
                    given[option.name] = _upload(document)
                elif option.required:
                    return None
        return given

    async def _look_up(self, username: str, message: Message, admins: list[User] | None) -> Person:
        chat, earlier = message.chat.id, incoming.replied_to(message)
        at_hand = [message.from_user, incoming.author(earlier) if earlier else None, self._bot.bot]
        if admins is None:
            admins = await admins_of(self._bot, chat)
        if player := self._players.with_username(chat, username, [*at_hand, *admins]):
            return player
        raise Refusal(text.UNKNOWN_USERNAME)

    async def _show_in_private(
        self, screen: Screen, command: Command | None, asked_at: Place, user: int
    ) -> None:
        by_admin = command is not None and command.access is not Access.PLAYER
        if not (by_admin or screen.files):
            # After /deal, even saying where the answer went would tell the group of a break.
            if self._outbox.has_room_for_command(user, user):
                delivery.post(self._outbox, screen, Place(user), user)
            return
        if by_admin:
            screen = self._groups.named_in(screen, asked_at.chat)
        outcome = await delivery.in_private(self._outbox, screen, user)
        if asked_at.chat != user:
            notice = render(Notice(outcome), screen.language.code)
            delivery.post(self._outbox, notice, asked_at, user)


def _upload(document: Document) -> Upload:
    async def read() -> bytes:
        try:
            return bytes(await (await document.get_file()).download_as_bytearray())
        except TelegramError:
            raise Refusal(text.NOT_DOWNLOADED) from None

    return Upload(name=document.file_name or "", size=document.file_size or 0, read=read)
