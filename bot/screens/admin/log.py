"""/house log."""

from collections.abc import Sequence
from typing import Any

import msgspec

from bot.screens import buttons
from bot.screens.formatting import Moment
from bot.screens.language import Chips, Message, _, plural
from bot.screens.markup import Channel, Name, Role
from bot.screens.model import Audience, Press, Screen
from bot.store.records import LogLine

ABOUT_LOG = Message("What admins have done here")
# Translators: In the admins' log, it stands for an {admin} or {player} whose name is not kept.
_NO_NAME = Message("a former player")


class LogPage(Press, frozen=True):
    VERB = "log"
    chat: int
    page: int


class Log(msgspec.Struct, kw_only=True):
    chat: int
    lines: Sequence[LogLine]
    page: int
    more: bool

    def screen(self) -> Screen:
        parts = [f"{Moment(line.at)} · {_sentence(line)}" for line in self.lines]
        rows = buttons.pages(
            LogPage(self.chat, self.page - 1) if self.page else None,
            LogPage(self.chat, self.page + 1) if self.more else None,
        )
        parts = parts or [_("No admin has changed anything yet.")]
        return Screen(_("Admins' log"), parts, rows, audience=Audience.SECRET, replaces=True)


def _sentence(line: LogLine) -> str:
    details: dict[str, Any] = msgspec.json.decode(line.details)
    admin = Name(line.admin_name) if line.admin_name else _NO_NAME
    player = Name(line.player_name) if line.player_name else _NO_NAME
    return (
        _about_chips(line.action, details, admin=admin, player=player)
        or _about_play(line.action, details, admin=admin, player=player)
        or _about_the_house(line.action, details, admin=admin)
    )


def _about_chips(action: str, details: dict[str, Any], **who: object) -> str | None:
    match action, details:
        case "give", {"amount": amount} if amount > 0:
            return plural(
                "{admin} gave {player} {count} chip.",
                "{admin} gave {player} {count} chips.",
                Chips(amount),
                **who,
            )
        case "give", {"amount": amount}:
            return plural(
                "{admin} took {count} chip from {player}.",
                "{admin} took {count} chips from {player}.",
                Chips(-amount),
                **who,
            )
        case "rain", {"amount": amount}:
            return plural(
                "{admin} gave every player {count} chip.",
                "{admin} gave every player {count} chips.",
                Chips(amount),
                **who,
            )
        case "import", {"players": players, "amount": amount, "terminal": True}:
            return plural(
                "{count} balance was imported on the command line. Chips in all: {total}",
                "{count} balances were imported on the command line. Chips in all: {total}",
                players,
                total=Chips(amount),
            )
        case "import", {"players": players, "amount": amount}:
            return plural(
                "{admin} imported {count} balance. Chips in all: {total}",
                "{admin} imported {count} balances. Chips in all: {total}",
                players,
                total=Chips(amount),
                **who,
            )
        case "chips", {"starting": starting, "daily": daily}:
            return _(
                "{admin} set the starting chips to {starting} and the daily chips to {daily}.",
                starting=Chips(starting),
                daily=Chips(daily),
                **who,
            )
    return None


def _about_play(action: str, details: dict[str, Any], **who: object) -> str | None:
    match action, details:
        case "ban", {"lift": True}:
            return _("{admin} lifted the ban on {player}.", **who)
        case "ban", {}:
            return _("{admin} banned {player}.", **who)
        case "reset", {"season": season}:
            return _("{admin} reset everyone, and began season {number}.", number=season, **who)
        case "reset", {}:
            return _("{admin} reset {player}.", **who)
        case "tournament", {"event": "open", "hands": hands, "prize": 0, "ends": ends}:
            return plural(
                "{admin} opened a tournament of {count} hand, until {ends}.",
                "{admin} opened a tournament of {count} hands, until {ends}.",
                hands,
                ends=Moment(ends),
                **who,
            )
        case "tournament", {"event": "open", "hands": hands, "prize": prize, "ends": ends}:
            return plural(
                "{admin} opened a tournament of {count} hand, until {ends}. Prize: {prize}",
                "{admin} opened a tournament of {count} hands, until {ends}. Prize: {prize}",
                hands,
                ends=Moment(ends),
                prize=Chips(prize),
                **who,
            )
        case "tournament", {"event": "end"}:
            return _("{admin} ended the tournament early.", **who)
        case "tournament", {"event": "cancel"}:
            return _("{admin} called off the tournament.", **who)
    return None


def _about_the_house(action: str, details: dict[str, Any], **who: object) -> str:
    match action, details:
        case "preset", {"name": name}:
            return _("{admin} chose the preset `{name}`.", name=name, **who)
        case "rule", {"field": field, "value": value}:
            return _("{admin} set the rule `{rule}` to `{value}`.", rule=field, value=value, **who)
        case "gif", {"outcome": outcome, "shown": True}:
            return _("{admin} set a GIF for the outcome `{outcome}`.", outcome=outcome, **who)
        case "gif", {"outcome": outcome}:
            return _("{admin} removed the GIF for the outcome `{outcome}`.", outcome=outcome, **who)
        case "settings", {}:
            changes = ", ".join(f"`{name}` {_setting(name, to)}" for name, to in details.items())
            return _("{admin} changed the settings: {changes}", changes=changes, **who)
    return _("{admin} used `/house {command}`.", command=action, **who)


def _setting(name: str, value: Any) -> str:
    if name == "channel":
        return _("anywhere") if value is None else f"{Channel(value)}"
    if name in ("moderators", "champion"):
        return f"{Role(value)}" if value else _("no role")
    if isinstance(value, bool):
        return _("on") if value else _("off")
    return str(value or "auto")
