"""The loopback Discord: one port serving REST and the gateway, and its controls."""

import time
from collections import Counter
from collections.abc import Sequence
from typing import Self

from aiohttp import web

from . import wire
from .player import User
from .reply import Reply
from .rest import Rest
from .world import Frame, World


class Discord:
    """Use as `async with Discord() as discord`. `delay` is in seconds per REST call."""

    def __init__(
        self,
        *,
        delay: float = 0.0,
        guilds: int = 1,
        shards: int = 1,
        application_id: str = wire.APP_ID,
    ) -> None:
        self.world = World(guilds, application_id)
        self.rest = Rest(self.world, shards, delay)
        self.port = 0
        self._user_ids: dict[str, str] = {}
        app = web.Application(client_max_size=25 << 20)
        app.add_routes([web.get("/", self.world.gateway.handle), *self.rest.routes()])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        self.port = self._runner.addresses[0][1]
        self.world.origin = f"http://127.0.0.1:{self.port}"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    @property
    def calls(self) -> Counter[str]:
        """REST calls so far, by method and route."""
        return self.rest.calls

    @property
    def rejected(self) -> list[str]:
        """Every error sent to the bot, other than injected ones, starting with its code."""
        return self.rest.rejected

    def guild(self, index: int = 0) -> wire.Guild:
        return list(self.world.guilds.values())[index]

    def user(
        self,
        name: str,
        *,
        permissions: int = 0,
        guild: int = 0,
        locale: str = "en-US",
        roles: Sequence[wire.Role] = (),
        bot: bool = False,
    ) -> User:
        """A member. Ids count up from FIRST_USER_ID; a name keeps its id across guilds."""
        user_id = self._user_ids.setdefault(name, str(wire.FIRST_USER_ID + len(self._user_ids)))
        home = self.guild(guild)
        home.members[user_id] = wire.member(wire.user(user_id, name, bot=bot), permissions)
        home.members[user_id]["roles"] = [role.id for role in roles]
        return User(self.world, home, user_id, locale=locale)

    def role(self, name: str, *, position: int = 1, guild: int = 0) -> wire.Role:
        """A new role. The bot's own is at position 10."""
        home, role = self.guild(guild), wire.Role(wire.snowflake(), name, position)
        home.roles[role.id] = role
        self._announce_role("GUILD_ROLE_CREATE", home, role)
        return role

    def permit_bot(self, permissions: int, *, guild: int = 0) -> None:
        """Set all that the bot may do in a server."""
        home = self.guild(guild)
        home.bot_permissions = permissions
        self._announce_role("GUILD_ROLE_UPDATE", home, home.bot_role)

    def _announce_role(self, event: str, guild: wire.Guild, role: wire.Role) -> None:
        if guild.has_bot:
            data = {"guild_id": guild.id, "role": role.payload()}
            self.world.gateway.dispatch(guild, event, data)

    def posts(self, guild: int = 0) -> list[Reply]:
        """The messages that the bot has sent to a server with no one asking, oldest first."""
        return [
            Reply(None, Frame(time.monotonic(), message.payload, message))
            for message in self.world.messages.values()
            if message.guild is self.guild(guild) and "interaction_metadata" not in message.payload
        ]

    def direct(self, user: User) -> User:
        """The same person, in their direct messages with the bot."""
        chat = wire.Guild(wire.snowflake(), {user.id: user.guild.members[user.id]}, direct=True)
        return User(self.world, chat, user.id, locale=user.locale)

    def lose_guild(self, guild: wire.Guild, *, outage: bool = False) -> None:
        """The bot is kicked from a server, or with `outage`, the server becomes unavailable."""
        event = {"id": guild.id} | ({"unavailable": True} if outage else {})
        self.world.gateway.dispatch(guild, "GUILD_DELETE", event)
        if not outage:
            del self.world.guilds[guild.id]

    def slow_next(self, *seconds: float) -> None:
        """Hold each of the next REST calls this much longer, so that they land out of order."""
        self.rest.holds.extend(seconds)

    def fail_next(self, count: int, status: int = 500, *, retry_after: float = 0.5) -> None:
        """Answer the next `count` REST calls with a 5xx or a 429, without applying them."""
        self.rest.failures.extend([(status, retry_after)] * count)

    def reset_next(self, count: int = 1, *, applied: bool = False) -> None:
        """Reset the connection of the next REST calls, before or after they take effect."""
        self.rest.resets.extend([applied] * count)

    def revoke_token(self) -> None:
        """As Reset Token in the portal does: REST answers 401, and the gateway closes with 4004."""
        self.world.gateway.token = "another-token"
        self.world.gateway.reconnect()

    def redeliver(self, reply: Reply) -> None:
        """Send the bot, once more, the interaction that `reply` answered."""
        sent = reply.interaction
        self.world.gateway.dispatch(sent.guild, "INTERACTION_CREATE", sent.event)

    def reconnect(self) -> None:
        """Make the bot drop its gateway connection and RESUME."""
        self.world.gateway.reconnect()
