"""The Bot API's methods that the stand-in has, each with its refusals."""

import contextlib
import re
import time
from dataclasses import replace

from . import markup
from .world import BOT, BOT_USERNAME, Content, Message

START_LINK = re.compile(rf"https://t\.me/{BOT_USERNAME}\?start=([\w-]{{1,64}})", re.ASCII)


class ApiError(Exception):
    """`malformed` marks what no state of the world would have made acceptable."""

    def __init__(self, code, description, malformed=False, **parameters):
        super().__init__(description)
        self.code, self.malformed, self.parameters = code, malformed, parameters


def _require(condition, description):
    if not condition:
        raise ApiError(400, f"Bad Request: {description}", malformed=True)


class Methods:
    def __init__(self, world):
        self._world = world
        self._pollers = 0
        self.webhook = False
        self.interruptions = 0  # Raising it ends every long poll.

    async def getMe(self):
        return BOT

    async def deleteWebhook(self):
        self.webhook = False
        return True

    async def setMyCommands(self, commands, scope=None, language_code=""):
        _require(re.fullmatch("([a-z]{2})?", language_code), "invalid language code specified")
        for one in commands:
            _require(re.fullmatch(r"[a-z\d_]{1,32}", one["command"]), "BOT_COMMAND_INVALID")
            _require(0 < len(one["description"]) <= 256, "command description is invalid")
        menu = {one["command"]: one["description"] for one in commands}
        self._world.menus[scope["type"] if scope else "default", language_code] = menu
        return True

    async def getUpdates(self, offset=0, timeout=0, limit=100, allowed_updates=()):
        """Every kind is delivered, as it is for a while after `allowed_updates` changes."""
        if self.webhook:
            raise ApiError(409, "Conflict: can't use getUpdates method while webhook is active")
        world = self._world
        self._pollers += 1
        own, interruptions = self._pollers, self.interruptions
        world.changed("updates")
        world.updates[:] = [update for update in world.updates if update["update_id"] >= offset]

        def over():
            return world.updates or own != self._pollers or interruptions != self.interruptions

        with contextlib.suppress(TimeoutError):
            await world.until("updates", over, timeout)
        if own != self._pollers:
            raise ApiError(409, "Conflict: terminated by other getUpdates request")
        return world.updates[:limit]

    async def getChatAdministrators(self, chat_id):
        chat = self._chat(chat_id)
        _require(chat.type != "private", "there are no administrators in the private chat")
        return [{"status": "creator", "user": user, "is_anonymous": False} for user in chat.admins]

    async def answerCallbackQuery(self, callback_query_id, text="", show_alert=False, url=None):
        _require(markup.units(text) <= 200, "MESSAGE_TOO_LONG")
        _require(url is None or START_LINK.fullmatch(url), "URL_INVALID")
        world = self._world
        age = time.monotonic() - world.pressed_at.get(callback_query_id, 0)
        if world.answers.get(callback_query_id, "unknown") is not None or age > world.press_seconds:
            raise ApiError(400, "Bad Request: query is too old and response timeout expired")
        world.answers[callback_query_id] = {"text": text, "alert": show_alert, "url": url}
        world.changed(int(callback_query_id.partition("/")[0]))
        return True

    async def getFile(self, file_id):
        _require(file_id in self._world.files, "invalid file_id")
        if len(self._world.files[file_id]) > 20 * 2**20:
            raise ApiError(400, "Bad Request: file is too big")
        return {"file_id": file_id, "file_unique_id": file_id, "file_path": f"documents/{file_id}"}

    async def sendMessage(self, chat_id, message_thread_id=None, reply_parameters=None, **content):
        reply_to = (reply_parameters or {}).get("message_id")
        return self._post(chat_id, _content(**content), message_thread_id, reply_to)

    async def sendDocument(self, chat_id, document, message_thread_id=None):
        _require(document[1], "file must be non-empty")
        return self._post(chat_id, Content(document[0], file=document), message_thread_id, None)

    async def sendPhoto(
        self, chat_id, photo, message_thread_id=None, reply_parameters=None, caption=None, **more
    ):
        _require(photo[1].startswith(b"\x89PNG"), "IMAGE_PROCESS_FAILED")
        content = _content(caption, **more) if caption else Content("")
        _require(markup.units(content.text) <= 1024, "message caption is too long")
        reply_to = (reply_parameters or {}).get("message_id")
        return self._post(chat_id, replace(content, photo=photo[1]), message_thread_id, reply_to)

    async def editMessageText(self, chat_id, message_id, **content):
        message, content = self._chat(chat_id).messages.get(message_id), _content(**content)
        if message is None:
            raise ApiError(400, "Bad Request: message to edit not found")
        _require(not message.versions[-1].photo, "there is no text in the message to edit")
        if content == message.versions[-1]:
            raise ApiError(400, "Bad Request: message is not modified")
        message.versions.append(content)
        self._world.changed(chat_id)
        return message.wire()

    def _post(self, chat_id, content, topic, reply_to):
        chat = self._chat(chat_id)
        _require(not chat.direct_messages, "channel direct messages topic must be specified")
        message = Message(chat, next(chat.ids), [content], topic, reply_to)
        chat.messages[message.id] = message
        self._world.changed(chat_id)
        return message.wire()

    def _chat(self, chat_id):
        chat = self._world.chats.get(chat_id)
        if chat is None:
            raise ApiError(400, "Bad Request: chat not found")
        if chat.moved_to:
            upgraded = "Bad Request: group chat was upgraded to a supergroup chat"
            raise ApiError(400, upgraded, migrate_to_chat_id=chat.moved_to)
        if not chat.started:
            raise ApiError(403, "Forbidden: bot can't initiate conversation with a user")
        if chat.closed:
            raise ApiError(403, "Forbidden: bot can't write to this chat")
        return chat


def _content(text, parse_mode=None, reply_markup=None, link_preview_options=None):
    _require(parse_mode in (None, "HTML"), "the stand-in reads only HTML")
    try:
        text, entities = markup.parse(text) if parse_mode else (text, [])
    except ValueError as error:
        _require(False, f"can't parse entities: {error}")
    _require(text.strip(), "message text is empty")
    _require(markup.units(text) <= 4096, "message is too long")
    keyboard = (reply_markup or {}).get("inline_keyboard", [])
    for row in keyboard:
        _require(len(row) <= 8, "too many buttons in a row")
        for button in row:
            if "url" in button:
                _require(START_LINK.fullmatch(button["url"]), "BUTTON_URL_INVALID")
            else:
                _require(0 < len(button["callback_data"].encode()) <= 64, "BUTTON_DATA_INVALID")
            _require(button.get("style") in (None, "danger", "success", "primary"), "bad style")
    image = (link_preview_options or {}).get("url")
    if image and ".invalid/" in image:
        raise ApiError(400, "Bad Request: WEBPAGE_URL_INVALID")
    return Content(text, (*entities, *markup.found_in(text, entities)), keyboard, image)
