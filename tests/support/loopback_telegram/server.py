"""The HTTP server, and what a test can do to Telegram as a whole."""

import asyncio
import contextlib
import inspect
import json
import time
from typing import NamedTuple

from aiohttp import web

from . import spec
from .methods import ApiError, Methods
from .player import User
from .world import BOT, Chat, World

TOKEN = f"{BOT['id']}:made-up-token-for-the-stand-in"
_TEXT_FIELDS = (
    "text",
    "callback_query_id",
    "parse_mode",
    "language_code",
    "url",
    "caption",
    "file_id",
)


class Call(NamedTuple):
    method: str
    fields: dict
    at: float


class Telegram:
    """Use with `async with`. `delay` is spent before each call but getUpdates takes effect."""

    def __init__(self, delay=0.0):
        self.delay, self.token = delay, TOKEN
        self.world = World()
        self.methods = Methods(self.world)
        self.calls: list[Call] = []
        self.malformed: list[str] = []  # Calls that Telegram would never accept.
        self.group = self.new_group()
        self._outage = None
        self._failures: dict[str, list[ApiError]] = {}
        self._stalls: dict[str, asyncio.Event] = {}

    async def __aenter__(self):
        app = web.Application(client_max_size=50 * 2**20)
        app.router.add_post("/bot{token}/{method}", self._handle)
        app.router.add_get("/file/bot{token}/documents/{file_id}", self._download)
        self._runner = web.AppRunner(
            app, access_log=None, shutdown_timeout=0.01, handler_cancellation=True
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def new_group(self, kind="supergroup", title="Card club", direct_messages=False):
        number = -next(self.world.numbers) - 10**12 * (kind == "supergroup")
        return self.world.add_chat(Chat(number, kind, title=title, direct_messages=direct_messages))

    def user(self, name, *, chat=None, admin=False, username=None, language=None, id=None):
        """A member of `chat`, by default of `self.group`."""
        wire = {"id": id or 2**51 + next(self.world.numbers), "is_bot": False, "first_name": name}
        wire |= {"username": username} if username else {}
        wire |= {"language_code": language} if language else {}
        chat = chat or self.group
        chat.admins += [wire] * admin
        self.world.add_chat(Chat(wire["id"], "private", started=False))
        return User(self.world, wire, chat)

    def called(self, *methods, chat=None):
        calls = [call for call in self.calls if call.method in methods]
        return [call for call in calls if chat is None or call.fields.get("chat_id") == chat.id]

    def redeliver(self, update):
        """Send `reply.update` again, as Telegram does to a bot that died before confirming it."""
        ((kind, payload),) = [item for item in update.items() if item[0] != "update_id"]
        if kind == "callback_query":
            self.world.answers[payload["id"]] = None
            self.world.pressed_at[payload["id"]] = time.monotonic()
        self.world.push(kind, payload)

    def upgrade(self, group, announce=True):
        """Make a group a supergroup, and return that. Move members with `user.at(supergroup)`."""
        new = self.new_group(title=group.title)
        group.moved_to, new.admins = new.id, group.admins
        if announce:
            self.announce_upgrade(group)
        return new

    def announce_upgrade(self, group):
        new = self.world.chats[group.moved_to]
        for chat, news in ((group, "migrate_to_chat_id"), (new, "migrate_from_chat_id")):
            message = {"message_id": next(chat.ids), "date": int(time.time()), "chat": chat.wire}
            self.world.push("message", message | {news: new.id + group.id - chat.id})

    def set_member(self, chat, present):
        """Add the bot to a chat, or kick it (in a private chat: block it)."""
        chat.closed = not present
        states = [
            {"status": "kicked", "user": BOT, "until_date": 0},
            {"status": "member", "user": BOT},
        ]
        change = {"chat": chat.wire, "from": BOT, "date": int(time.time())}
        change |= {"old_chat_member": states[not present], "new_chat_member": states[present]}
        self.world.push("my_chat_member", change)

    def fail_next(self, method, code, description="failed", times=1, **parameters):
        error = ApiError(code, description, **parameters)
        self._failures.setdefault(method, []).extend([error] * times)
        if method == "getUpdates":
            self.interrupt_poll()

    def revoke_token(self):
        self.token = f"{BOT['id']}:the-token-that-takes-its-place"
        self.interrupt_poll()

    def interrupt_poll(self):
        self.methods.interruptions += 1
        self.world.changed("updates")

    @contextlib.contextmanager
    def outage(self, status=502):
        """Every call gets a proxy's error page, which quotes its address."""
        self._outage = status
        self.interrupt_poll()
        try:
            yield
        finally:
            self._outage = None

    @contextlib.contextmanager
    def stalled(self, *methods):
        """Calls of these methods hang until the block is left."""
        over = asyncio.Event()
        self._stalls |= dict.fromkeys(methods, over)
        try:
            yield
        finally:
            over.set()

    async def _handle(self, request):
        method, fields = request.match_info["method"], _fields(await request.post())
        self.calls.append(Call(method, fields, time.monotonic()))
        if self._outage:
            return web.Response(status=self._outage, text=f"<html>No {request.path}</html>")
        try:
            if request.match_info["token"] != self.token:
                raise ApiError(401, "Unauthorized")
            return web.json_response({"ok": True, "result": await self._call(method, fields)})
        except ApiError as error:
            self.malformed += [f"{method}: {error}"] * error.malformed
            body = {"ok": False, "error_code": error.code, "description": str(error)}
            body |= {"parameters": error.parameters} if error.parameters else {}
            return web.json_response(body, status=error.code)

    async def _download(self, request):
        self.calls.append(Call("download", dict(request.match_info), time.monotonic()))
        if self._outage or request.match_info["token"] != self.token:
            return web.Response(status=self._outage or 404)
        return web.Response(body=self.world.files[request.match_info["file_id"]])

    async def _call(self, method, fields):
        if faults := spec.faults_in_call(method, fields):
            raise ApiError(400, f"Bad Request: {faults}", malformed=True)
        try:
            inspect.signature(run := getattr(self.methods, method)).bind(**fields)
        except (AttributeError, TypeError) as error:
            raise ApiError(404, f"Not in the stand-in: {error}", malformed=True) from None
        if method in self._stalls:
            await self._stalls[method].wait()
        if self.delay and method != "getUpdates":
            await asyncio.sleep(self.delay)
        if self._failures.get(method):
            raise self._failures[method].pop(0)
        return await run(**fields)


def _fields(form):
    fields = {}
    for name, value in form.items():
        if isinstance(value, web.FileField):
            with value.file:
                fields[name] = (value.filename, value.file.read())
        else:
            fields[name] = value if name in _TEXT_FIELDS else json.loads(value)
    return fields
