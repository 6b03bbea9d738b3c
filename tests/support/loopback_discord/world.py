"""What Discord remembers: commands, messages and the life of each interaction."""

from __future__ import annotations

import asyncio
import time
from dataclasses import dataclass, field

from . import limits, wire
from .gateway import GUILD_MESSAGES_INTENT, Gateway
from .wire import ApiError, Guild, Json

ACK_SECONDS = 3.0
_REPLY, _DEFER, _DEFER_UPDATE, _UPDATE, _CHOICES, _MODAL = 4, 5, 6, 7, 8, 9


@dataclass(eq=False)
class Message:
    guild: Guild
    payload: Json  # Replaced, never mutated, so that frames stay as they were seen.
    viewer: str | None  # The only user who can see it, if it is ephemeral.
    watchers: list[Interaction]  # Interactions that count an edit of it as their result.
    files: dict[str, bytes]  # Every upload, by attachment id.
    deleted: bool = False


@dataclass(frozen=True)
class Frame:
    """One thing a user saw: a version of a message, or (without one) a modal."""

    at: float
    payload: Json
    message: Message | None


@dataclass(eq=False)
class Interaction:
    type: int
    guild: Guild
    channel: Json
    user: Json
    source: Message | None
    id: str = field(default_factory=wire.snowflake)
    sent_at: float = field(default_factory=time.monotonic)
    event: Json = field(default_factory=dict)
    acked: bool = False
    original: Message | None = None
    frames: list[Frame] = field(default_factory=list)
    calls: list[str] = field(default_factory=list)
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def age(self) -> float:
        return time.monotonic() - self.sent_at

    def show(self, payload: Json, message: Message | None) -> None:
        self.frames.append(Frame(time.monotonic(), payload, message))
        self.changed.set()


class World:
    def __init__(self, guilds: int, application_id: str) -> None:
        ids = [str(wire.FIRST_GUILD_ID + (index << 22)) for index in range(guilds)]
        self.guilds = {guild_id: Guild(guild_id) for guild_id in ids}
        self.application = wire.APPLICATION | {"id": application_id}
        self.gateway = Gateway(self.guilds, self.application)
        self.origin = ""  # The server's address, once it has one.
        self.files: dict[str, bytes] = {}  # By attachment id.
        self.emoji: dict[str, Json] = {}  # The application's, by name.
        self.commands: dict[str | None, list[Json]] = {}  # By guild id; None is global.
        self.messages: dict[str, Message] = {}
        self.interactions: dict[str, Interaction] = {}  # By id, which is also the token.

    def store(self, file: wire.File) -> Json:
        """Keep a file, and describe it as an attachment."""
        key = wire.snowflake()
        self.files[key] = file.content
        url = f"{self.origin}/cdn/attachments/{key}"
        size = len(file.content) if file.size is None else file.size
        return {"id": key, "filename": file.name, "size": size, "url": url, "proxy_url": url}

    def interact(
        self,
        kind: int,
        guild: Guild,
        member: Json,
        data: Json,
        source: Message | None,
        *,
        channel: Json,
        locale: str,
    ) -> Interaction:
        """Send a user's action to the bot."""
        interaction = Interaction(kind, guild, channel, member["user"], source)
        self.interactions[interaction.id] = interaction
        event = interaction.event = {
            "id": interaction.id,
            "token": interaction.id,
            "application_id": self.application["id"],
            "type": kind,
            "version": 1,
            "data": data,
            "member": member,
            "guild_id": guild.id,
            "guild": {"id": guild.id, "locale": guild.locale, "features": []},
            "channel_id": channel["id"],
            "channel": channel,
            "app_permissions": str(guild.bot_permissions),
            "locale": locale,
            "guild_locale": guild.locale,
            "context": 0,
            "entitlements": [],
            "authorizing_integration_owners": {"0": guild.id},
            "attachment_size_limit": 10 << 20,
        }
        if guild.direct:
            for key in ("member", "guild_id", "guild", "guild_locale"):
                del event[key]
            channel = {"id": event["channel_id"], "type": 1, "recipients": [member["user"]]}
            event |= {"user": member["user"], "channel": channel, "context": 1}
        if source:
            event["message"] = source.payload
            source.watchers = [w for w in source.watchers if not w.frames] + [interaction]
        if not self.application.get("interactions_endpoint_url"):
            self.gateway.dispatch(guild, "INTERACTION_CREATE", event)
        return interaction

    def acknowledge(self, interaction: Interaction, kind: int, data: Json) -> Message | None:
        """Apply an interaction callback. A rejected body leaves it unacknowledged."""
        if interaction.acked:
            raise ApiError(400, 40060, "Interaction has already been acknowledged.")
        if interaction.age > ACK_SECONDS:
            raise ApiError(404, 10062, "Unknown interaction")
        if kind in (_REPLY, _DEFER):
            loading = wire.LOADING if kind == _DEFER else 0
            body = data | {"flags": (data.get("flags") or 0) | loading}
            interaction.original = self.create(
                interaction.guild, interaction.channel, body, interaction
            )
        elif kind in (_UPDATE, _DEFER_UPDATE) and interaction.source:
            if kind == _UPDATE:
                self.edit(interaction.source, data, interaction)
            interaction.original = interaction.source
        elif kind == _CHOICES and interaction.type == wire.AUTOCOMPLETE:
            limits.require(len(data["choices"]) <= 25, "too many choices")
            interaction.show(data, None)
        else:
            allowed = kind == _MODAL and interaction.type != wire.MODAL_SUBMIT
            limits.require(allowed, f"callback type {kind} cannot answer this interaction")
            limits.check_modal(data)
            interaction.show(data, None)
        interaction.acked = True
        interaction.changed.set()
        return interaction.original

    def create(
        self, guild: Guild, channel: Json, body: Json, cause: Interaction | None = None
    ) -> Message:
        flags = body.get("flags") or 0
        payload = {
            "id": wire.snowflake(),
            "type": 20 if cause else 0,
            "channel_id": channel["id"],
            "author": wire.BOT_USER,
            "timestamp": wire.now(),
            "edited_timestamp": None,
            "flags": flags if cause else flags & ~wire.EPHEMERAL,
            "tts": False,
            "pinned": False,
            "mention_everyone": False,
            "mentions": [],
            "mention_roles": [],
            **_visible(body, {}),
        }
        if cause:
            payload["application_id"] = payload["webhook_id"] = self.application["id"]
            payload["interaction_metadata"] = {
                "id": cause.id,
                "type": cause.type,
                "user": cause.user,
                "authorizing_integration_owners": {"0": guild.id},
            }
        if not flags & wire.LOADING:
            limits.check_message(payload)
        viewer = cause.user["id"] if cause and flags & wire.EPHEMERAL else None
        message = Message(guild, payload, viewer, [cause] if cause else [], self.files)
        self.messages[payload["id"]] = message
        if cause and not flags & wire.LOADING:
            cause.show(payload, message)
        self._announce("MESSAGE_CREATE", message)
        return message

    def edit(self, message: Message, body: Json, cause: Interaction | None = None) -> Message:
        if message.deleted:
            raise ApiError(404, 10008, "Unknown Message")
        old = message.payload
        flags = old["flags"] & ~wire.LOADING | (body.get("flags") or 0) & wire.COMPONENTS_V2
        payload = old | _visible(body, old) | {"flags": flags, "edited_timestamp": wire.now()}
        limits.check_message(payload)
        message.payload = payload
        for interaction in {cause, *(w for w in message.watchers if w.acked)}:
            if interaction:
                interaction.show(payload, message)
        self._announce("MESSAGE_UPDATE", message)
        return message

    def delete(self, message: Message) -> None:
        message.deleted = True
        del self.messages[message.payload["id"]]
        self._announce("MESSAGE_DELETE", message)

    def _announce(self, event: str, message: Message) -> None:
        """A bot with the guild messages intent hears, and pays for, its own messages."""
        if message.viewer is None:
            data = message.payload | {"guild_id": message.guild.id}
            self.gateway.dispatch(message.guild, event, data, GUILD_MESSAGES_INTENT)


def _visible(body: Json, old: Json) -> Json:
    """The visible parts after a write: an absent key keeps its value and null clears it."""
    blank: Json = {"content": "", "embeds": [], "components": [], "attachments": []}
    return {key: body.get(key, old.get(key)) or empty for key, empty in blank.items()}
