"""The routes that change the application itself: its commands and its emoji."""

import base64
import re
from typing import Any

from aiohttp import web

from . import limits, wire
from .wire import ApiError, Json
from .world import World

_ENTRY_POINT = 4


def commands(world: World, request: web.Request, body: Any) -> list[Json]:
    guild_id = request.match_info.get("guild")
    if guild_id and guild_id not in world.guilds:
        raise ApiError(403, 50001, "Missing Access")
    if request.method == "PUT":
        settings = world.application
        base = {"application_id": settings["id"], "type": 1, "version": "1", "description": ""}
        scope = {"guild_id": guild_id} if guild_id else {}
        synced = [base | command | scope | {"id": wire.snowflake()} for command in body]
        if settings["flags"] & wire.ACTIVITIES and _ENTRY_POINT not in [c["type"] for c in synced]:
            raise ApiError(400, 50240, "You cannot remove this app's Entry Point command")
        installs = {str(kind) for c in synced for kind in c.get("integration_types") or []}
        limits.require(installs <= settings["integration_types_config"].keys(), "install type")
        limits.check_commands([command for command in synced if command["type"] == 1])
        world.commands[guild_id] = synced
    return world.commands.get(guild_id, [])


def emoji(world: World, request: web.Request, body: Json) -> Json:
    if request.method == "GET":
        return {"items": list(world.emoji.values())}
    name, image = body["name"], base64.b64decode(body["image"].partition("base64,")[2])
    limits.require(re.fullmatch(r"\w{2,32}", name, re.ASCII), "emoji name")
    limits.require(name not in world.emoji, "emoji name is already taken")
    limits.require(image.startswith(b"\x89PNG") and len(image) <= 256 << 10, "emoji image")
    limits.require(len(world.emoji) < 2000, "too many emoji")
    key = world.store(wire.File(name, image))["id"]
    world.emoji[name] = {"id": key, "name": name, "roles": [], "user": wire.BOT_USER}
    return world.emoji[name]
