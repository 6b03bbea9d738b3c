"""/house settings."""

from typing import Any

from bot.casino import admin_log, parsing, seasons
from bot.casino.caller import RoleChoice
from bot.casino.player import PlayerContext
from bot.casino.registry import Access, Option, command
from bot.casino.table_round import SECONDS
from bot.commands.preferences import language_code, suggest_languages
from bot.screens.admin import settings as text
from bot.screens.formatting import Moment
from bot.screens.language import Chips
from bot.screens.model import Facts
from bot.screens.notice import Notice, Refusal
from bot.screens.preferences import STYLES

_PLACES = ("here", "anywhere")
_SHORTEST_TABLE, _LONGEST_TABLE = 30, 600


@command(
    "house settings",
    text.ABOUT_SETTINGS,
    Option("language", text.ABOUT_LANGUAGE, suggest=suggest_languages),
    Option("style", text.ABOUT_STYLE, choices=STYLES),
    Option("channel", text.ABOUT_CHANNEL, choices=dict.fromkeys(_PLACES)),
    Option("seasons", text.ABOUT_SEASONS, choices=dict.fromkeys(seasons.LENGTHS)),
    Option("streak_bonus", text.ABOUT_STREAK_BONUS, "switch"),
    Option("table_seconds", text.ABOUT_TABLE_SECONDS),
    Option("moderators", text.ABOUT_MODERATORS, "role"),
    Option("champion", text.ABOUT_CHAMPION, "role"),
    access=Access.ADMIN,
    private=True,
)
async def settings(ctx: PlayerContext, **given: Any) -> Facts:
    community = ctx.community
    changes = {name: _read(ctx, name, value) for name, value in given.items()}
    community.change_settings(**changes)
    if "seasons" in changes:
        await seasons.choose_length(ctx, changes["seasons"])
        ctx.note_set_up_here()
    if changes:
        admin_log.note(ctx, "settings", **changes)
    return text.Settings(
        settings=community.settings,
        table_seconds=community.settings.table_seconds or int(SECONDS["play"]),
        season_ends=community.season_ends,
        has_roles=_has_roles(ctx),
        notes=_notes(ctx, given),
    )


def _has_roles(ctx: PlayerContext) -> bool:
    return ctx.caller.platform == "discord" and not ctx.community.direct


def _read(ctx: PlayerContext, name: str, value: str | RoleChoice) -> Any:
    if name in ("moderators", "champion") or not isinstance(value, str):
        if isinstance(value, str) or not _has_roles(ctx):
            raise Refusal(text.ROLES_ON_DISCORD)
        return value.id
    match name:
        case "language":
            return language_code(value)
        case "style":
            return parsing.one_of(value, STYLES)
        case "channel" if ctx.community.direct:
            raise Refusal(text.NO_CHANNELS)
        case "channel":
            return ctx.caller.channel if parsing.one_of(value, _PLACES) == "here" else None
        case "seasons":
            return parsing.one_of(value, seasons.LENGTHS)
        case "streak_bonus":
            return parsing.switch(value, ctx.language)
    digits = value.strip().removesuffix("s").strip()
    seconds = (
        int(digits[:9])
        if digits.isdecimal()
        else parsing.seconds(value, ctx.language, months=False)
    )
    if not _SHORTEST_TABLE <= seconds <= _LONGEST_TABLE:
        raise Refusal(text.BAD_SECONDS)
    return seconds


def _notes(ctx: PlayerContext, given: dict[str, Any]) -> list[Notice]:
    """What the admin should know about what they have just chosen."""
    community, notes = ctx.community, []
    if "seasons" in given and community.season_ends:
        when, starting = Moment(community.season_ends), Chips(community.starting)
        notes.append(Notice(text.WILL_RESET, when=when, starting=starting))
    if "moderators" in given and community.settings.moderators:
        notes.append(Notice(text.SHOW_HOUSE_TO_ROLE))
    if (champion := given.get("champion")) and champion.id and champion.obstacle:
        notes.append(Notice(text.ROLE_OBSTACLES[champion.obstacle]))
    return notes
