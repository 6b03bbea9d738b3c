"""The gateway websocket: identify, heartbeat, resume and event delivery per shard."""

import asyncio
import contextlib
import json
import zlib
from collections import deque
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from . import wire
from .wire import Guild, Json

GUILDS_INTENT, GUILD_MESSAGES_INTENT = 1 << 0, 1 << 9
_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _RECONNECT = 0, 1, 2, 6, 7
_REQUEST_MEMBERS, _INVALID, _HELLO, _HEARTBEAT_ACK = 8, 9, 10, 11

Outbox = asyncio.Queue[Json]


@dataclass
class Shard:
    """One IDENTIFY. It outlives its socket so that missed events can be replayed."""

    index: int
    intents: int
    outbox: Outbox | None
    id: str = field(default_factory=wire.snowflake)
    sequence: int = 0
    backlog: deque[Json] = field(default_factory=lambda: deque(maxlen=2000))

    def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        frame = {"op": _DISPATCH, "t": event, "s": self.sequence, "d": data}
        self.backlog.append(frame)
        if self.outbox:
            self.outbox.put_nowait(frame)


class Gateway:
    def __init__(self, guilds: dict[str, Guild], application: Json) -> None:
        self.identifies = 0
        self.token = wire.TOKEN
        self.down = False  # While set, no connection is accepted.
        self._application = application
        self._guilds = guilds
        self._shards: list[Shard] = []  # Overlapping processes share an index.
        self._shard_count = 1

    @property
    def connected(self) -> bool:
        return len({s.index for s in self._shards if s.outbox}) == self._shard_count

    @property
    def intents(self) -> set[int]:
        return {shard.intents for shard in self._shards}

    def dispatch(self, guild: Guild, event: str, data: Json, intent: int = 0) -> None:
        index = self._shard_of(guild)
        for shard in self._shards:
            if shard.index == index and shard.intents & intent == intent:
                shard.dispatch(event, data)

    def reconnect(self) -> None:
        """Ask every shard to reconnect; events from now on reach it only through RESUME."""
        for shard in self._shards:
            if shard.outbox:
                shard.outbox.put_nowait({"op": _RECONNECT, "d": None})
                shard.outbox = None

    async def handle(self, request: web.Request) -> web.WebSocketResponse:
        if self.down:
            raise web.HTTPBadGateway
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        outbox: Outbox = asyncio.Queue()
        outbox.put_nowait({"op": _HELLO, "d": {"heartbeat_interval": 41250}})
        compress = request.query.get("compress") == "zlib-stream"
        sender = asyncio.create_task(_send(socket, outbox, compress=compress))
        try:
            async for message in socket:
                if message.type is not WSMsgType.TEXT:
                    continue
                frame = message.json()
                op, data = frame["op"], frame.get("d")
                if op == _HEARTBEAT:
                    outbox.put_nowait({"op": _HEARTBEAT_ACK})
                elif op in (_IDENTIFY, _RESUME) and data["token"] != self.token:
                    await socket.close(code=4004)
                elif op == _IDENTIFY:
                    self._identify(data, outbox, f"ws://{request.host}/")
                elif op == _RESUME:
                    self._resume(data, outbox)
                elif op == _REQUEST_MEMBERS:
                    self._send_members(data)
        finally:
            sender.cancel()
            for shard in self._shards:
                if shard.outbox is outbox:
                    shard.outbox = None
        return socket

    def _shard_of(self, guild: Guild) -> int:
        return 0 if guild.direct else (int(guild.id) >> 22) % self._shard_count

    def _identify(self, data: Json, outbox: Outbox, url: str) -> None:
        index, self._shard_count = data.get("shard") or (0, 1)
        shard = Shard(index, data.get("intents", 0), outbox)
        self._shards = [s for s in self._shards if s.outbox or s.index != index]
        self._shards.append(shard)
        self.identifies += 1
        guilds = [g for g in self._guilds.values() if g.has_bot and self._shard_of(g) == index]
        ready = {
            "v": 10,
            "user": wire.BOT_USER,
            "application": {key: self._application[key] for key in ("id", "flags")},
            "guilds": [{"id": guild.id, "unavailable": True} for guild in guilds],
            "session_id": shard.id,
            "resume_gateway_url": url,
            "shard": [index, self._shard_count],
        }
        shard.dispatch("READY", ready)
        if shard.intents & GUILDS_INTENT:
            for guild in guilds:
                shard.dispatch("GUILD_CREATE", guild.payload())

    def _resume(self, data: Json, outbox: Outbox) -> None:
        shard = next((s for s in self._shards if s.id == data["session_id"]), None)
        if shard is None or data["seq"] < shard.backlog[0]["s"] - 1:
            outbox.put_nowait({"op": _INVALID, "d": False})
            return
        for frame in shard.backlog:
            if frame["s"] > data["seq"]:
                outbox.put_nowait(frame)
        shard.outbox = outbox
        shard.dispatch("RESUMED", {})

    def _send_members(self, data: Json) -> None:
        guild = self._guilds[str(data["guild_id"])]
        wanted = {str(user_id) for user_id in data.get("user_ids") or guild.members}
        chunk = {
            "guild_id": guild.id,
            "members": [member for key, member in guild.members.items() if key in wanted],
            "chunk_index": 0,
            "chunk_count": 1,
            "nonce": data.get("nonce"),
        }
        self.dispatch(guild, "GUILD_MEMBERS_CHUNK", chunk)


async def _send(socket: web.WebSocketResponse, outbox: Outbox, *, compress: bool) -> None:
    stream = zlib.compressobj(1)
    with contextlib.suppress(ConnectionError):
        while True:
            text = json.dumps(await outbox.get())
            if compress:
                packed = stream.compress(text.encode()) + stream.flush(zlib.Z_SYNC_FLUSH)
                await socket.send_bytes(packed)
            else:
                await socket.send_str(text)
