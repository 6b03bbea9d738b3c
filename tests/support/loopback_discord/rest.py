"""The REST routes, with call counting, delay and injected failures."""

import asyncio
import json
from collections import Counter, deque
from collections.abc import Awaitable, Callable
from typing import Any

from aiohttp import web

from . import limits, wire
from .wire import ApiError, Guild, Json
from .world import Interaction, Message, World

Handler = Callable[[web.Request, Json], Any]

_TOKEN_SECONDS = 15 * 60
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
        self.logins_left = 1000
        self._world, self._shards = world, shards

    def routes(self) -> list[web.RouteDef]:
        hook, channel = "/webhooks/{app}/{token}", "/channels/{channel}"
        table: list[tuple[str, str, Handler]] = [
            ("POST", "/interactions/{id}/{token}/callback", self._callback),
            ("POST", hook, self._follow_up),
            ("GET PATCH DELETE", hook + "/messages/{message}", self._webhook_message),
            ("GET", channel, lambda request, _: self._guild(request).channel),
            ("POST", channel + "/messages", self._send),
            (
                "GET PATCH DELETE",
                channel + "/messages/{message}",
                self._channel_message,
            ),
            ("GET PUT", "/applications/{app}/commands", self._commands),
            ("GET PUT", "/applications/{app}/guilds/{guild}/commands", self._commands),
            ("GET", "/oauth2/applications/@me", lambda *_: wire.APPLICATION),
            ("GET", "/gateway/bot", self._gateway),
            ("GET", "/users/@me", _log_in),
            ("GET", "/users/{user}", lambda request, _: self._member(request)["user"]),
            (
                "GET",
                "/guilds/{guild}/members/{user}",
                lambda request, _: self._member(request),
            ),
            ("*", "/{unmodelled:.*}", _unmodelled),
        ]
        return [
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
                body = await _body(request)
            except ConnectionError:  # The bot was killed in mid-request.
                return web.Response(status=400)
            self._count(request, call)
            failure = self.failures.popleft() if self.failures else None
            self.bodies.append((call, body))
            if delay := self.delay + (self.holds.popleft() if self.holds else 0):
                await asyncio.sleep(delay)
            if failure:
                return _failure(*failure)
            try:
                result = handler(request, body)
            except ApiError as error:
                self.rejected.append(f"{error} ({call})")
                return _json({"code": error.code, "message": error.message}, error.status)
            if result is None:
                return web.Response(status=204, headers=_ROOMY_BUCKET)
            return _json(result, 200, _ROOMY_BUCKET)

        return serve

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
        if original and not original.deleted and original.payload["flags"] & wire.LOADING:
            return self._world.edit(original, body, interaction).payload
        return self._world.create(interaction.guild, body, interaction).payload

    def _webhook_message(self, request: web.Request, body: Json) -> Json | None:
        interaction, key = self._webhook(request), request.match_info["message"]
        message = interaction.original if key == "@original" else self._world.messages.get(key)
        return self._message(request.method, message, body, interaction)

    def _send(self, request: web.Request, body: Json) -> Json:
        return self._world.create(self._guild(request), body).payload

    def _channel_message(self, request: web.Request, body: Json) -> Json | None:
        guild = self._guild(request)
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
        guild_id = request.match_info.get("guild")
        if guild_id and guild_id not in self._world.guilds:
            raise ApiError(403, 50001, "Missing Access")
        if request.method == "PUT":
            base = {
                "application_id": wire.APP_ID,
                "type": 1,
                "version": "1",
                "description": "",
            }
            scope = {"guild_id": guild_id} if guild_id else {}
            synced = [base | command | scope | {"id": wire.snowflake()} for command in body]
            limits.check_commands([command for command in synced if command["type"] == 1])
            self._world.commands[guild_id] = synced
        return self._world.commands.get(guild_id, [])

    def _gateway(self, request: web.Request, _: Json) -> Json:
        limit = {
            "total": 1000,
            "remaining": self.logins_left,
            "reset_after": 3_600_000,
            "max_concurrency": 1,
        }
        url = f"ws://{request.host}/"
        return {"url": url, "shards": self._shards, "session_start_limit": limit}

    def _guild(self, request: web.Request) -> Guild:
        for guild in self._world.guilds.values():
            if guild.channel["id"] == request.match_info["channel"]:
                return guild
        raise ApiError(404, 10003, "Unknown Channel")

    def _member(self, request: web.Request) -> Json:
        for guild in self._world.guilds.values():
            member = guild.members.get(request.match_info["user"])
            if member and request.match_info.get("guild", guild.id) == guild.id:
                return member
        raise ApiError(404, 10007 if "guild" in request.match_info else 10013, "Unknown User")


def _log_in(request: web.Request, _: Json) -> Json:
    if request.headers.get("Authorization") != f"Bot {wire.TOKEN}":
        raise ApiError(401, 0, "401: Unauthorized")
    return wire.BOT_USER


def _unmodelled(request: web.Request, _: Json) -> None:
    raise ApiError(404, 0, f"Not modelled: {request.path}")


async def _body(request: web.Request) -> Any:
    if request.content_type.startswith("multipart/"):
        form = await request.post()
        body = json.loads(str(form.get("payload_json", "{}")))
        for attachment in body.get("data", body).get("attachments", []):
            content = form[f"files[{attachment['id']}]"].file.read()
            attachment |= {"size": len(content), "text": content.decode("utf-8-sig")}
        return body
    return json.loads(await request.read() or "{}")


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
