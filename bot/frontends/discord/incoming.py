"""Who is acting and what they named, read from an interaction in the casino's terms."""

import asyncio
import copy
from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

import discord
from discord import Interaction

from bot.casino.caller import Caller, Person, RoleChoice, Upload
from bot.casino.registry import Access, Command, Option

PLATFORM = "discord"
_DOWNLOAD_SECONDS = 60
_ADMIN = discord.Permissions(manage_guild=True, administrator=True).value
_ANY_ROLE: Any = SimpleNamespace(get_role=int, default_role=None)


def caller(interaction: Interaction, access: Access) -> Caller:
    user, server = interaction.user, interaction.guild_id
    only_commands = server and not interaction.client.get_guild(server)
    return Caller(
        platform=PLATFORM,
        chat=server or user.id,
        user=user.id,
        name=user.display_name,
        event=str(interaction.id),
        # Admins can show /house to anyone, so its default permission proves nothing.
        admin=bool(interaction.permissions.value & _ADMIN),
        roles=_role_ids(user) if access is Access.MODERATOR else (),
        channel=interaction.channel_id or 0,
        locale=interaction.locale.value,
        bot=0 if only_commands else interaction.application_id,
    )


def _role_ids(user: discord.User | discord.Member) -> list[Any]:
    """`Member.roles` leaves out each role that its guild cannot look up.

    Where only the commands are installed that is all of them, so a copy of the member is given a
    guild that answers with the id.
    """
    if not isinstance(user, discord.Member):
        return []
    member = copy.copy(user)
    member.guild = _ANY_ROLE
    return member.roles


def options(
    interaction: Interaction, command: Command, given: Mapping[str, Any]
) -> dict[str, object]:
    return {
        option.name: _value(interaction, option, given[option.name])
        for option in command.options
        if given[option.name] is not None
    }


def _value(interaction: Interaction, option: Option, value: Any) -> object:
    match option.kind:
        case "player":
            return Person(user=value.id, name=value.display_name, is_bot=value.bot)
        case "switch":
            return str(value).lower()
        case "role":
            return _role_choice(interaction.client.get_guild(value.guild.id), value)
        case "file":
            return _upload(value)
    return value


def _role_choice(guild: discord.Guild | None, role: discord.Role) -> RoleChoice:
    if role.is_default():
        return RoleChoice(id=None)
    if guild is None:
        return RoleChoice(id=role.id, obstacle="not-a-member")
    if not guild.me.guild_permissions.manage_roles:
        return RoleChoice(id=role.id, obstacle="no-permission")
    return RoleChoice(id=role.id, obstacle="" if role.is_assignable() else "too-high")


def _upload(attachment: discord.Attachment) -> Upload:
    async def read() -> bytes:
        return await asyncio.wait_for(attachment.read(), _DOWNLOAD_SECONDS)

    return Upload(name=attachment.filename, size=attachment.size, read=read)
