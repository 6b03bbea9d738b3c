"""What is said only on Telegram, where commands are typed out and a group sees every reply."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from bot.screens.admin.house import ABOUT_HOUSE
from bot.screens.language import Message, _, plural
from bot.screens.model import Audience, Screen

NOT_ON_THIS_MESSAGE = Message(
    "That button is not on this message any more, so nothing has changed."
)
HELD_UP = Message("Telegram limits how fast a chat changes. The answer follows in a moment.")
ANONYMOUS = Message(
    "Chips belong to people. Send that as yourself, not anonymously or as a channel."
)
UNKNOWN_COMMAND = Message(
    "This game has no such command. /deal starts a round, and /help shows the rest."
)
NOT_A_COMMAND = Message(
    "Play with the buttons under a round. /deal starts one, and /help shows the rest."
)
ADMINS_UNKNOWN = Message("Telegram did not say who the admins are. Nothing has changed: try again.")
NOW_A_SUPERGROUP = Message("That group has become a supergroup. Send the command again there.")
NOT_DOWNLOADED = Message(
    "Telegram did not hand over that file. Nothing has changed: send it again."
)
SENT_PRIVATELY = Message("The answer is in your private chat with the bot.")
# Translators: Start is the button that Telegram shows in a new chat with a bot.
PRESS_START = Message(
    "The bot cannot write to you privately yet. "
    "Open its chat, press Start, then send the command here again."
)
UNKNOWN_USERNAME = Message(
    "The bot has not seen that username here lately. "
    "Reply to one of that player's rounds, or give their numeric id."
)
# Translators: heads the answer to a button, since a group is not shown who pressed it.
FOR_PLAYER = Message("For {name}")
# Translators: heads an answer in an admin's private chat, to say which group it is about.
FOR_GROUP = Message("Group: {group}")
# Translators: a link to one topic of a group, as in "The game is played in the casino's topic."
THE_TOPIC = Message("the casino's topic")
# Translators: a link to a group's first topic, as in "The game is played in the General topic."
THE_GENERAL_TOPIC = Message("the General topic")

_NAMING_A_PLAYER = Message(
    "To name a player, send the command as a reply to one of their rounds, mention them, "
    "or give their numeric id."
)
_SENDING_A_FILE = Message(
    "Send the file with the command as its caption. In a group, send it as a reply to this "
    "message, or Telegram may not pass it on."
)
_A_SWITCH = Message("One of: `on`, `off`.")


def within(seconds: int) -> str:
    # Translators: stands for a countdown in an old app, as in "Time is up within 30 seconds."
    return plural("within {count} second", "within {count} seconds", seconds)


def _listed(values: Collection[str]) -> str:
    return ", ".join(f"`{value}`" for value in values)


class OptionUsage(Struct, kw_only=True):
    name: str
    summary: Message
    kind: str
    required: bool
    choices: Collection[str]
    examples: Collection[str]

    def line(self) -> str:
        sentences = [f"**{self.name}**: {self.summary}."]
        if self.choices:
            sentences.append(_("One of: {choices}.", choices=_listed(self.choices)))
        if self.examples:
            sentences.append(_("For example: {examples}.", examples=_listed(self.examples)))
        notes = {"player": _NAMING_A_PLAYER, "file": _SENDING_A_FILE, "switch": _A_SWITCH}
        if self.kind in notes:
            sentences.append(notes[self.kind]())
        return " ".join(sentences)


class Usage(Struct, kw_only=True):
    """How one command is typed."""

    name: str
    summary: Message
    options: Sequence[OptionUsage]

    @property
    def synopsis(self) -> str:
        options = [one.name if one.required else f"[{one.name}]" for one in self.options]
        return " ".join([f"/{self.name}", *options])

    def screen(self) -> Screen:
        parts = [_("Usage: `{command}`", command=self.synopsis), f"{self.summary}."]
        parts += [option.line() for option in self.options]
        return Screen("", parts, audience=Audience.CALLER)


class HouseCommands(Struct, kw_only=True):
    commands: Sequence[Usage]
    after_unknown: bool  # What was typed is none of them.

    def screen(self) -> Screen:
        parts = [f"`{command.synopsis}`\n{command.summary}." for command in self.commands]
        title = _("There is no such admin command.") if self.after_unknown else ABOUT_HOUSE()
        return Screen(title, [*parts, "", _NAMING_A_PLAYER()], audience=Audience.CALLER)
