"""/house settings."""

from collections.abc import Sequence

from msgspec import Struct

from bot.screens import boards
from bot.screens.formatting import Moment
from bot.screens.language import Message, _, plural
from bot.screens.markup import Channel, Role
from bot.screens.model import Audience, Screen
from bot.screens.notice import Notice
from bot.screens.preferences import language_name
from bot.store.records.community import HouseSettings

ABOUT_SETTINGS = Message("Show the settings, or change those that you name")
ABOUT_LANGUAGE = Message("A code such as es or pt-BR, or auto for each player's own")
ABOUT_STYLE = Message("How cards look for players who have chosen no style")
ABOUT_CHANNEL = Message("Keep the game to this channel, or let it be played anywhere")
ABOUT_SEASONS = Message("Whether seasons end by themselves")
ABOUT_STREAK_BONUS = Message("Whether /daily grows with each day in a row")
ABOUT_TABLE_SECONDS = Message("The time to play at a table, from 30 to 600 seconds")
ABOUT_MODERATORS = Message("A role that may look players up and ban them. @everyone clears it")
ABOUT_CHAMPION = Message("A role for the winner of each season. @everyone clears it")

BAD_SECONDS = Message("The time to play is from 30 to 600 seconds.")
NO_CHANNELS = Message("This chat has no other channels or topics.")
ROLES_ON_DISCORD = Message("Roles exist only in Discord servers.")
WILL_RESET = Message(
    "On {when}, and at each season's end after that, everyone's chips go back to {starting} and "
    "statistics are erased. Open hands stand first. Podiums, daily streaks and awards are kept."
)
SHOW_HOUSE_TO_ROLE = Message(
    "Discord hides /house from that role until you show it: open Server Settings, then "
    "Integrations, choose this bot and /house, and add the role."
)
ROLE_OBSTACLES = {
    "not-a-member": Message(
        "The bot cannot give that role yet, because only its commands are installed here. "
        "Invite the bot itself, and give its role the permission Manage Roles."
    ),
    "no-permission": Message(
        "The bot cannot give that role yet. In Server Settings, under Roles, give the bot's role "
        "the permission Manage Roles, and drag it above the champion's."
    ),
    "too-high": Message(
        "The bot cannot give that role yet. In Server Settings, under Roles, drag the bot's role "
        "above it. A role that belongs to another bot or to boosters can never be given."
    ),
}
# Translators: what the language setting "auto" means.
_EACH_THEIR_OWN = Message("each player's own language")
_SEASONS = {
    "manual": Message("a season ends when an admin says so"),
    "weekly": Message("a season ends each Monday"),
    "monthly": Message("a season ends each month"),
}


class Settings(Struct, kw_only=True):
    settings: HouseSettings
    table_seconds: int
    season_ends: int | None
    has_roles: bool
    notes: Sequence[Notice]

    def screen(self) -> Screen:
        chosen = self.settings
        anywhere = chosen.channel is None
        values = {
            "language": language_name(chosen.language)
            if chosen.language
            else f"`auto`, {_EACH_THEIR_OWN}",
            "style": f"`{chosen.style}`",
            "channel": "`anywhere`" if anywhere else f"{Channel(chosen.channel or 0)}",
            "seasons": f"`{chosen.seasons}`, {_SEASONS[chosen.seasons]}",
            "streak_bonus": "`true`" if chosen.streak_bonus else "`false`",
            "table_seconds": plural("{count} second", "{count} seconds", self.table_seconds),
        }
        if self.has_roles:
            roles = {"moderators": chosen.moderators, "champion": chosen.champion}
            values |= {
                name: f"{Role(role)}" if role else _("no role") for name, role in roles.items()
            }
        parts = [f"`{name}`: {value}" for name, value in values.items()]
        if self.season_ends:
            parts.append(boards.SEASON_ENDS(when=Moment(self.season_ends)))
        for note in self.notes:
            parts += ["", note.message(**note.facts)]
        return Screen(_("Settings"), parts, audience=Audience.CALLER)
