"""What only the Discord front end says."""

from bot.screens.language import Message

COMMAND_CHANGED = Message("That command has changed. Reload Discord and try again.")
