"""The REST routes, with call counting, delay and injected failures."""

import asyncio
import json
import socket
import struct
from collections import Counter, deque
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from aiohttp import web

from . import application, wire
from .wire import ApiError, Guild, Json
from .world import Interaction, Message, World

Handler = Callable[[web.Request, Json], Any]

_TOKEN_SECONDS = 15 * 60
_BAN_PAGE = "<!doctype html>\n<html><title>Access denied</title>Error 1015</html>"
# Without these, discord.py sends one request at a time per route.
_ROOMY_BUCKET = {
    "X-RateLimit-Limit": "10000",
    "X-RateLimit-Remaining": "9999",
    "X-RateLimit-Reset-After": "1",
}


class Rest:
    def __init__(self, world: World, shards: int, delay: float) -> None:
        self.delay = delay
        self.calls: Counter[str] = Counter()
        self.rejected: list[str] = []
        self.failures: deque[tuple[int, float]] = deque()
        self.holds: deque[float] = deque()
        self.bodies: deque[tuple[str, Any]] = deque(maxlen=500)
        self.resets: deque[bool] = deque()  # For each, whether the call takes effect first.
        self.banned = False
        self.outage = False
        self.failing_syncs = 0
        self.logins_left = 1000
        self._world, self._shards = world, shards

    def routes(self) -> list[web.RouteDef]:
        hook, channel = "/webhooks/{app}/{token}", "/channels/{channel}"
        world, member = self._world, "/guilds/{guild}/members/{user}"
        table: list[tuple[str, str, Handler]] = [
            ("POST", "/interactions/{id}/{token}/callback", self._callback),
            ("POST", hook, self._follow_up),
            ("GET PATCH DELETE", hook + "/messages/{message}", self._webhook_message),
            ("GET", channel, lambda request, _: self._channel(request)[1]),
            ("POST", channel + "/messages", self._send),
            (
                "GET PATCH DELETE",
                channel + "/messages/{message}",
                self._channel_message,
            ),
            ("GET PUT", "/applications/{app}/commands", self._commands),
            ("GET PUT", "/applications/{app}/guilds/{guild}/commands", self._commands),
            ("GET POST", "/applications/{app}/emojis", partial(application.emoji, world)),
            ("GET", "/oauth2/applications/@me", lambda *_: world.application),
            ("GET", "/gateway", lambda request, _: {"url": f"ws://{request.host}/"}),
            ("GET", "/gateway/bot", self._gateway),
            ("GET", "/users/@me", lambda *_: wire.BOT_USER),
            ("GET", "/users/{user}", lambda request, _: self._member(request)["user"]),
            ("GET", member, lambda request, _: self._member(request)),
            ("PUT DELETE", member + "/roles/{role}", self._role),
            ("*", "/{unmodelled:.*}", _unmodelled),
        ]
        return [web.get("/cdn/attachments/{id}", self._download)] + [
            web.route(method, "/api/v10" + path, self._serve(path, handler))
            for methods, path, handler in table
            for method in methods.split()
        ]

    def _serve(
        self, path: str, handler: Handler
    ) -> Callable[[web.Request], Awaitable[web.Response]]:
        async def serve(request: web.Request) -> web.Response:
            call = f"{request.method} {path}"
            try:
                body = await self._body(request)
            except ConnectionError:  # The bot was killed in mid-request.
                return web.Response(status=400)
            self._count(request, call)
            failure = self.failures.popleft() if self.failures else None
            self.bodies.append((call, body))
            if delay := self.delay + (self.holds.popleft() if self.holds else 0):
                await asyncio.sleep(delay)
            if self.banned:
                return web.Response(status=429, text=_BAN_PAGE, content_type="text/html")
            if failure or self.outage:
                return _failure(*failure or (503, 0))
            if self.resets:
                if self.resets.popleft():
                    handler(request, body)
                return _reset(request)
            try:
                self._authorise(request, path)
                result = handler(request, body)
            except ApiError as error:
                self.rejected.append(f"{error} ({call})")
                return _json({"code": error.code, "message": error.message}, error.status)
            if result is None:
                return web.Response(status=204, headers=_ROOMY_BUCKET)
            return _json(result, 200, _ROOMY_BUCKET)

        return serve

    def _authorise(self, request: web.Request, path: str) -> None:
        if "{token}" in path or path == "/gateway":
            return
        if request.headers.get("Authorization") != f"Bot {self._world.gateway.token}":
            raise ApiError(401, 0, "401: Unauthorized")

    async def _body(self, request: web.Request) -> Any:
        if not request.content_type.startswith("multipart/"):
            return json.loads(await request.read() or "{}")
        form = await request.post()
        body = json.loads(str(form.get("payload_json", "{}")))
        for attachment in body.get("data", body).get("attachments", []):
            upload = form[f"files[{attachment['id']}]"]
            name = attachment.get("filename", upload.filename)
            attachment |= self._world.store(wire.File(name, upload.file.read()))
            upload.file.close()
        return body

    async def _download(self, request: web.Request) -> web.Response:
        self.calls["GET /cdn/attachments/{id}"] += 1
        content = self._world.files.get(request.match_info["id"])
        return web.Response(body=content, status=404 if content is None else 200)

    def _count(self, request: web.Request, call: str) -> None:
        self.calls[call] += 1
        interaction = self._world.interactions.get(request.match_info.get("token", ""))
        message = self._world.messages.get(request.match_info.get("message", ""))
        if interaction is None and message and message.watchers:
            interaction = message.watchers[-1]
        if interaction:
            interaction.calls.append(call)

    def _callback(self, request: web.Request, body: Json) -> Json | None:
        interaction = self._world.interactions.get(request.match_info["token"])
        if interaction is None:
            raise ApiError(404, 10062, "Unknown interaction")
        message = self._world.acknowledge(interaction, body["type"], body.get("data") or {})
        if request.query.get("with_response", "").lower() not in ("1", "true"):
            return None
        summary: Json = {"id": interaction.id, "type": interaction.type}
        resource: Json = {"type": body["type"]}
        if message:
            summary["response_message_id"] = message.payload["id"]
            summary["response_message_loading"] = bool(message.payload["flags"] & wire.LOADING)
            summary["response_message_ephemeral"] = message.viewer is not None
            if interaction.frames:
                resource["message"] = message.payload
        return {"interaction": summary, "resource": resource}

    def _webhook(self, request: web.Request) -> Interaction:
        interaction = self._world.interactions.get(request.match_info["token"])
        if interaction is None or not interaction.acked:
            raise ApiError(404, 10015, "Unknown Webhook")
        if interaction.age > _TOKEN_SECONDS:
            raise ApiError(401, 50027, "Invalid Webhook Token")
        return interaction

    def _follow_up(self, request: web.Request, body: Json) -> Json:
        interaction = self._webhook(request)
        original = interaction.original
        if original and original.payload["flags"] & wire.LOADING:
            # The first follow-up takes the place of "thinking", even if that has been deleted.
            return self._world.edit(original, body, interaction).payload
        return self._world.create(interaction.guild, interaction.channel, body, interaction).payload

    def _webhook_message(self, request: web.Request, body: Json) -> Json | None:
        interaction, key = self._webhook(request), request.match_info["message"]
        message = interaction.original if key == "@original" else self._world.messages.get(key)
        return self._message(request.method, message, body, interaction)

    def _send(self, request: web.Request, body: Json) -> Json:
        guild, channel = self._channel(request)
        if not guild.bot_permissions & wire.SEND_MESSAGES:
            raise ApiError(403, 50013, "Missing Permissions")
        return self._world.create(guild, channel, body).payload

    def _channel_message(self, request: web.Request, body: Json) -> Json | None:
        guild, _ = self._channel(request)
        message = self._world.messages.get(request.match_info["message"])
        reachable = message and message.guild is guild and message.viewer is None
        return self._message(request.method, message if reachable else None, body, None)

    def _message(
        self,
        method: str,
        message: Message | None,
        body: Json,
        cause: Interaction | None,
    ) -> Json | None:
        if message is None or message.deleted:
            raise ApiError(404, 10008, "Unknown Message")
        if method == "DELETE":
            self._world.delete(message)
            return None
        if method == "PATCH":
            self._world.edit(message, body, cause)
        return message.payload

    def _commands(self, request: web.Request, body: Any) -> list[Json]:
        if request.method == "PUT" and self.failing_syncs:
            self.failing_syncs -= 1
            raise ApiError(503, 0, "Service Unavailable")
        return application.commands(self._world, request, body)

    def _gateway(self, request: web.Request, _: Json) -> Json:
        limit = {
            "total": 1000,
            "remaining": self.logins_left,
            "reset_after": 3_600_000,
            "max_concurrency": 1,
        }
        url = f"ws://{request.host}/"
        return {"url": url, "shards": self._shards, "session_start_limit": limit}

    def _channel(self, request: web.Request) -> tuple[Guild, Json]:
        for guild in self._world.guilds.values():
            for channel in guild.channels:
                if channel["id"] == request.match_info["channel"]:
                    return _with_bot(guild), channel
        raise ApiError(404, 10003, "Unknown Channel")

    def _role(self, request: web.Request, _: Json) -> None:
        member = self._member(request)
        guild = _with_bot(self._world.guilds[request.match_info["guild"]])
        role = guild.roles.get(request.match_info["role"])
        if role is None:
            raise ApiError(404, 10011, "Unknown Role")
        allowed = guild.bot_permissions & (wire.MANAGE_ROLES | wire.ADMINISTRATOR)
        if not allowed or role.managed or role.position >= guild.bot_role.position:
            raise ApiError(403, 50013, "Missing Permissions")
        others = [held for held in member["roles"] if held != role.id]
        member["roles"] = [*others, role.id] if request.method == "PUT" else others

    def _member(self, request: web.Request) -> Json:
        for guild in self._world.guilds.values():
            member = guild.members.get(request.match_info["user"])
            if member and request.match_info.get("guild", guild.id) == guild.id:
                return member
        raise ApiError(404, 10007 if "guild" in request.match_info else 10013, "Unknown User")


def _with_bot(guild: Guild) -> Guild:
    if not guild.has_bot:
        raise ApiError(403, 50001, "Missing Access")
    return guild


def _unmodelled(request: web.Request, _: Json) -> None:
    raise ApiError(404, 0, f"Not modelled: {request.path}")


def _reset(request: web.Request) -> web.Response:
    """Closing with no time to linger sends a TCP reset."""
    if transport := request.transport:
        no_linger = struct.pack("ii", 1, 0)
        transport.get_extra_info("socket").setsockopt(
            socket.SOL_SOCKET, socket.SO_LINGER, no_linger
        )
        transport.abort()
    return web.Response()


def _json(data: object, status: int, headers: dict[str, str] | None = None) -> web.Response:
    # discord.py parses only an exact "application/json", with no charset.
    body = json.dumps(data).encode()
    return web.Response(body=body, status=status, headers=headers, content_type="application/json")


def _failure(status: int, retry_after: float) -> web.Response:
    if status != 429:
        return _json({"code": 0, "message": "Internal Server Error"}, status)
    body = {
        "message": "You are being rate limited.",
        "retry_after": retry_after,
        "global": False,
    }
    # discord.py takes a 429 without Via for a Cloudflare ban and does not retry it.
    return _json(body, 429, {"Via": "1.1 loopback", "Retry-After": str(retry_after)})
