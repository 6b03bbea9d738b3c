"""Turn a command or a press into a Casino call, and its screen into a message, edit or pop-up."""

import hmac
from dataclasses import replace

from msgspec import structs
from telegram import Bot, CallbackQuery, MaybeInaccessibleMessage, Message, User
from telegram.error import TelegramError

from bot.casino import Caller, Casino
from bot.casino.catalogue import COMMANDS
from bot.casino.service import BUSY
from bot.errors import Refusal
from bot.frontends.telegram import incoming, menu, options, render
from bot.frontends.telegram.faults import describe, warn
from bot.frontends.telegram.live import LiveTables
from bot.frontends.telegram.outbox import Outbox, Place, Post
from bot.screens.model import Name, Screen, notice
from bot.screens.words import tidy_name

PLATFORM = "telegram"
# How many answers may wait in one chat. Presses get more room, so commands cannot stall a round.
MOST_BEFORE_A_COMMAND, MOST_BEFORE_A_PRESS = 12, 40
_ADMIN_BUTTONS = ("season:", "reset:")
_NOT_HERE = "That button is not on this message any more, so nothing has changed."
_HELD_UP = "Telegram limits how fast a chat changes. The answer follows in a moment."
_ANONYMOUS = "Chips belong to people. Send that as yourself, not anonymously or as a channel."
_UNKNOWN = "This game has no such command. /deal starts a round, and /help shows the rest."
_NO_ADMINS = "Telegram did not say who the admins are here. Nothing has changed: try again."
_EXPORTED = "The export is in your private chat with the bot."
_NOT_EXPORTED = (
    "An export goes to your private chat with the bot, and this one did not get there. "
    "Open that chat, press Start, and then ask here again."
)


class Answers:
    def __init__(self, bot: Bot, casino: Casino, outbox: Outbox, tables: LiveTables) -> None:
        self._bot = bot
        self._casino = casino
        self._outbox = outbox
        self._tables = tables

    async def message(self, message: Message) -> None:
        typed = incoming.command(message, self._bot.username)
        if not typed or not (typed.addressed or _is_ours(typed.name)):
            return
        place, user = incoming.place(message), incoming.author(message)
        if user and user.is_bot:
            return
        if not self._outbox.has_room(place.chat, MOST_BEFORE_A_COMMAND):
            self._outbox.put(Post(place, notice(BUSY)), key=BUSY)
            return
        with self._outbox.expecting(place.chat):
            try:
                screen = await self._run(typed, message, user) if user else notice(_ANONYMOUS)
            except Refusal as refusal:
                screen = notice(str(refusal))
            if screen and screen.files and user:
                await self._send_files(screen, place, user)
            elif screen and screen.live:
                self._tables.post(screen, place)
            elif screen:
                self._outbox.put(Post(place, screen))

    async def press(self, query: CallbackQuery) -> None:
        pop_up, held_up = None, False
        try:
            if not query.message or not _offers(query.message, query.data or ""):
                raise Refusal(_NOT_HERE)
            pop_up = await self._press(query, query.message, query.data or "")
            held_up = self._outbox.is_held_up(query.message.chat.id)
        except Refusal as refusal:
            pop_up = str(refusal)
        try:
            await query.answer(pop_up or (_HELD_UP if held_up else None), bool(pop_up) or None)
        except TelegramError as error:
            if "query is too old" not in error.message.lower():
                warn("Telegram did not take the answer to a press: %s", describe(error))

    async def _run(self, typed: incoming.Typed, message: Message, user: User) -> Screen | None:
        name, place = typed.name, incoming.place(message)
        if name not in COMMANDS:
            return menu.house() if _is_ours(name) else notice(_UNKNOWN)
        earlier = incoming.replied_to(message)
        given = options.read(name, typed.words, typed.mentioned, incoming.person(earlier))
        if given is None:
            return menu.usage(name)
        for_admins = name.startswith("house ")
        admins = await self._admins(place.chat) if for_admins else []
        if isinstance(username := given.get("player"), str):
            player = incoming.with_username(username, [user, earlier, *admins])
            if not (player or for_admins):
                player = incoming.with_username(username, await self._admins(place.chat))
            if not player:
                raise Refusal(f"Telegram lets no bot look up a username. {menu.NAMING_A_PLAYER}")
            given["player"] = player
        caller = self._caller(place, user, f"{place.chat}:{message.id}", admins)
        return await self._casino.command(caller, name, **given)

    async def _press(
        self, query: CallbackQuery, message: MaybeInaccessibleMessage, data: str
    ) -> str | None:
        """Returns the pop-up, if that is the answer."""
        place, user = incoming.place(message), query.from_user
        if not self._outbox.has_room(place.chat, MOST_BEFORE_A_PRESS):
            raise Refusal(BUSY)
        with self._outbox.expecting(place.chat):
            admins = await self._admins(place.chat) if data.startswith(_ADMIN_BUTTONS) else []
            screen = await self._casino.press(self._caller(place, user, query.id, admins), data)
        # Nothing is awaited from here on, so edits are queued in the order of their moves.
        if screen is None:
            return None
        if screen.live:
            self._tables.edit(screen, message.message_id)
        elif screen.replaces:
            self._outbox.put(Post(place, screen, edits=message.message_id))
        elif screen.private and (pop_up := render.pop_up(screen)):
            return pop_up
        else:
            if place.chat != user.id:  # The whole group sees it, but not who pressed.
                whose = ("For ", Name(tidy_name(user.full_name)))
                screen = structs.replace(screen, parts=[whose, *screen.parts])
            self._outbox.put(Post(place, screen), key=(user.id, data))
        return None

    async def _send_files(self, screen: Screen, asked_at: Place, user: User) -> None:
        """An export lists every player's id and chips, so it goes to the admin alone."""
        direct = asked_at if asked_at.chat == user.id else Place(user.id)
        about = Post(direct, screen)
        try:
            if direct != asked_at and not self._outbox.has_room(user.id, MOST_BEFORE_A_COMMAND):
                self._outbox.put(Post(asked_at, notice(BUSY)), key=BUSY)
                return
            for post in [about, *(replace(about, file=file) for file in screen.files)]:
                if not await self._outbox.deliver(post):
                    self._outbox.put(Post(asked_at, notice(_NOT_EXPORTED)))
                    return
            if direct != asked_at:
                self._outbox.put(Post(asked_at, notice(_EXPORTED)))
        finally:
            for _, file in screen.files:
                file.close()

    async def _admins(self, chat: int) -> list[User]:
        """Asked for each time, so that someone who has just been demoted is not one."""
        if chat > 0:
            return []
        try:
            return [member.user for member in await self._bot.get_chat_administrators(chat)]
        except TelegramError:
            raise Refusal(_NO_ADMINS) from None

    def _caller(self, place: Place, user: User, event: str, admins: list[User]) -> Caller:
        # Events are stored for a while, and Telegram's ids for them can give away a user's.
        hidden = hmac.digest(self._bot.token.encode(), event.encode(), "sha256")[:12].hex()
        return Caller(
            *(PLATFORM, place.chat, user.id, user.full_name, f"{PLATFORM}:{hidden}"),
            admin=user in admins,
            channel=place.topic or 0,
        )


def _is_ours(name: str) -> bool:
    return name in COMMANDS or name.partition(" ")[0] == "house"


def _offers(message: MaybeInaccessibleMessage, data: str) -> bool:
    """Whether a button could have been on this message, if only a moment ago.

    Its first number is its owner or its table. Without this check, forged data for a screen of
    one's own would overwrite someone else's message.
    """
    if not isinstance(message, Message):
        return True
    rows = message.reply_markup.inline_keyboard if message.reply_markup else ()
    owner = data.split(":")[1:2]
    return any(str(button.callback_data).split(":")[1:2] == owner for row in rows for button in row)
