"""Discord's constants and payload shapes."""

import itertools
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

Json = dict[str, Any]

TOKEN = "loopback-token"
APP_ID = "900000000000000001"
FIRST_GUILD_ID = 800000000000000000
FIRST_USER_ID = 700000000000000000

ADMINISTRATOR, MANAGE_GUILD, MANAGE_ROLES = 1 << 3, 1 << 5, 1 << 28
SEND_MESSAGES = 1 << 11
ACTIVITIES = 1 << 17  # A flag of the application.
# React, view, send, embed, attach, read history, use application commands.
EVERYONE = sum(1 << bit for bit in (6, 10, 11, 14, 15, 16, 31))

EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15
COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
ROW, BUTTON, TEXT_INPUT, TEXT_DISPLAY, LABEL = 1, 2, 4, 10, 18
SELECTS = (3, 5, 6, 7, 8)

_EPOCH_MS = 1420070400000
_JOINED = "2024-01-01T00:00:00+00:00"
_increment = itertools.count()


class ApiError(Exception):
    """An error response, with Discord's HTTP status and JSON error code."""

    def __init__(self, status: int, code: int, message: str) -> None:
        super().__init__(f"{code} {message}")
        self.status, self.code, self.message = status, code, message


def snowflake() -> str:
    return str((int(time.time() * 1000) - _EPOCH_MS) << 22 | next(_increment) % (1 << 22))


def now() -> str:
    return datetime.now(UTC).isoformat()


def user(user_id: str, name: str, *, bot: bool = False) -> Json:
    names = {"username": name, "global_name": name, "discriminator": "0"}
    return {"id": user_id, **names, "avatar": None, "bot": bot, "public_flags": 0}


def member(account: Json, permissions: int = 0) -> Json:
    return {
        "user": account,
        "permissions": str(
            (1 << 51) - 1 if permissions & ADMINISTRATOR else EVERYONE | permissions
        ),
        "roles": [],
        "joined_at": _JOINED,
        "nick": None,
        "flags": 0,
        "deaf": False,
        "mute": False,
    }


BOT_USER = user(APP_ID, "bot", bot=True)
OWNER = user("900000000000000002", "owner")
APPLICATION: Json = {
    "id": APP_ID,
    "name": "bot",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": OWNER,
    "verify_key": "",
    "flags": 0,
    "integration_types_config": {"0": {}},
}


@dataclass(frozen=True)
class File:
    """What a user attaches to a command. `size` overrides the size that Discord reports."""

    name: str
    content: bytes
    size: int | None = None


@dataclass(frozen=True)
class Role:
    id: str
    name: str
    position: int
    permissions: int = 0
    managed: bool = False

    def payload(self) -> Json:
        colors = {"primary_color": 0, "secondary_color": None, "tertiary_color": None}
        return vars(self) | {"permissions": str(self.permissions), "color": 0, "colors": colors}


@dataclass
class Guild:
    """A server with two text channels, or (`direct`) a user's DMs."""

    id: str
    members: dict[str, Json] = field(default_factory=lambda: {APP_ID: member(BOT_USER)})
    direct: bool = False
    locale: str = "en-US"
    has_bot: bool = True  # False where only the commands were installed.
    bot_permissions: int = EVERYONE
    roles: dict[str, Role] = field(default_factory=dict)  # Other than @everyone and the bot's.

    @cached_property
    def channels(self) -> list[Json]:
        shared = {"guild_id": self.id, "type": 0, "permission_overwrites": []}
        return [
            shared | {"id": str(int(self.id) + 1 + place), "name": name, "position": place}
            for place, name in enumerate(["general", "games"])
        ]

    @property
    def channel(self) -> Json:
        return self.channels[0]

    @property
    def everyone(self) -> Role:
        return Role(self.id, "@everyone", position=0, permissions=EVERYONE)

    @property
    def bot_role(self) -> Role:
        role_id = str(int(self.id) + 9)
        return Role(role_id, "bot", position=10, permissions=self.bot_permissions, managed=True)

    def holders(self, role: Role) -> list[str]:
        return [key for key, member in self.members.items() if role.id in member["roles"]]

    def payload(self) -> Json:
        roles = [self.everyone, self.bot_role, *self.roles.values()]
        return {
            "id": self.id,
            "name": "Loopback",
            "owner_id": OWNER["id"],
            "unavailable": False,
            "joined_at": _JOINED,
            "preferred_locale": self.locale,
            "member_count": len(self.members),
            "members": [self.members[APP_ID] | {"roles": [self.bot_role.id]}],
            "roles": [role.payload() for role in roles],
            "channels": self.channels,
        }


def walk(components: list[Json]) -> Iterator[Json]:
    """Every component, however deeply nested, in display order."""
    for component in components:
        yield component
        yield from walk(component.get("components", []))
        yield from walk([component[k] for k in ("accessory", "component") if k in component])


def embed_texts(embed: Json) -> Iterator[tuple[str, str]]:
    """An embed's visible strings in display order, each with the name of its part."""
    yield "author.name", (embed.get("author") or {}).get("name") or ""
    yield "title", embed.get("title") or ""
    yield "description", embed.get("description") or ""
    for entry in embed.get("fields") or []:
        yield "field.name", entry.get("name") or ""
        yield "field.value", entry.get("value") or ""
    yield "footer.text", (embed.get("footer") or {}).get("text") or ""
