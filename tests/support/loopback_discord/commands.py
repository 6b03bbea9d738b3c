"""Turn what a user types into interaction data, using the commands the bot synced."""

from typing import Any

from . import wire
from .wire import Guild, Json

_SUBCOMMAND, _GROUP, _STRING, _INTEGER, _BOOLEAN, _USER, _CHANNEL, _ROLE = range(1, 9)
_NUMBER, _ATTACHMENT = 10, 11


class Refused(Exception):
    """Discord itself would not let the user do this, so the bot never hears of it."""


def resolve(
    commands: list[Json],
    path: str,
    values: Json,
    guild: Guild,
    permissions: int,
    *,
    strict: bool,
) -> Json:
    """Build the data of `/path`. `strict` applies ranges, choices and default permissions."""
    name, *subcommands = path.split()
    command = _named([c for c in commands if c["type"] == 1], name)
    if strict and not _allowed(command.get("default_member_permissions"), permissions):
        raise Refused(f"/{name} is hidden from this member")
    data: Json = {key: command[key] for key in ("id", "name", "type", "guild_id") if key in command}
    spec, leaf = command, data
    for word in subcommands:
        spec = _named(spec.get("options", []), word)
        leaf["options"] = [{"name": word, "type": spec["type"]}]
        leaf = leaf["options"][0]
    options = spec.get("options", [])
    for option in options:
        if option["type"] in (_SUBCOMMAND, _GROUP):
            raise Refused(f"/{path} needs a subcommand")
        if strict and option.get("required") and option["name"] not in values:
            raise Refused(f"{option['name']} is required")
    leaf["options"] = []
    for key, typed in values.items():
        option = _named(options, key)
        value = _convert(option, typed, guild, data)
        if strict:
            _check_bounds(option, value)
        leaf["options"].append({"name": key, "type": option["type"], "value": value})
    return data


def _named(specs: list[Json], name: str) -> Json:
    for spec in specs:
        if spec["name"] == name:
            return spec
    raise Refused(f"{name!r} is not one of {[spec['name'] for spec in specs]}")


def _allowed(needed: str | int | None, held: int) -> bool:
    if needed is None or held & wire.ADMINISTRATOR:
        return True
    return int(needed) != 0 and held & int(needed) == int(needed)


def _convert(option: Json, typed: Any, guild: Guild, data: Json) -> Any:
    for choice in option.get("choices", []):
        if choice["name"] == typed:
            return choice["value"]
    kind, text = option["type"], str(getattr(typed, "id", typed))
    try:
        if kind == _STRING:
            return text
        if kind == _BOOLEAN:
            return {"true": True, "false": False}[text.lower()]
        if kind in (_INTEGER, _NUMBER):
            number = int(text) if kind == _INTEGER else float(text)
            if not abs(number) <= 2**53:
                raise ValueError
            return number
        if kind == _USER:
            member = dict(guild.members[text])
            resolved = data.setdefault("resolved", {})
            resolved.setdefault("users", {})[text] = member.pop("user")
            resolved.setdefault("members", {})[text] = member
            return text
        if kind == _CHANNEL and text == guild.channel["id"]:
            channel = guild.channel | {"permissions": str(wire.EVERYONE)}
            data.setdefault("resolved", {})["channels"] = {text: channel}
            return text
        if kind == _ROLE and isinstance(typed, wire.Role):
            data.setdefault("resolved", {}).setdefault("roles", {})[text] = typed.payload()
            return text
        if kind == _ATTACHMENT and isinstance(typed, dict):
            data.setdefault("resolved", {}).setdefault("attachments", {})[typed["id"]] = typed
            return typed["id"]
    except (KeyError, ValueError):
        pass
    raise Refused(f"{typed!r} is not valid for {option['name']} (option type {kind})")


def _check_bounds(option: Json, value: Any) -> None:
    if option.get("choices") and value not in [choice["value"] for choice in option["choices"]]:
        raise Refused(f"{value!r} is not a choice of {option['name']}")
    size, unit = (len(value), "length") if isinstance(value, str) else (value, "value")
    least, most = option.get(f"min_{unit}"), option.get(f"max_{unit}")
    if (least is not None and size < least) or (most is not None and size > most):
        raise Refused(f"{option['name']} {unit} must be within [{least}, {most}]")
