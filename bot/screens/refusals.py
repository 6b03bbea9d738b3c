"""What any command or button can be answered with."""

from bot.screens.language import Message

BUSY = Message("The dealer is busy. Nothing has changed: try again in a moment.")
COACH_BUSY = Message("The coach is busy with other rules. Try again in a moment.")
ALREADY_AT_WORK = Message("An export or an import is already under way here. Wait for that one.")
FAULT = Message(
    "Something went wrong on our side, and that may not have gone through. "
    "Your chips are safe: try again, or use /deal to see your round."
)
ALREADY_DONE = Message("That has been done already. /balance shows where you stand.")
NOT_A_BUTTON = Message("That is not one of this game's buttons, so nothing has changed.")
NOT_YOURS = Message("That button belongs to someone else. Use the command to get your own.")
NO_SUCH_PAGE = Message("There is no such page.")

ADMINS_ONLY = Message("Only admins can do that.")
NEEDS_MANAGE_SERVER = Message("Only admins can do that. On Discord it takes Manage Server.")
NO_ADMIN_BY_LINK = Message("You are playing for a group's chips. Send /house in the group itself.")
A_BOT = Message("That is a bot, and bots do not play.")
NO_ONE_ELSE = Message("No one else plays in your direct messages. Try that in a group.")
NEVER_PLAYED = Message("No one with the id {id} has played here.")

ON_A_BREAK = Message("You are on a break until {until}.")
BANNED = Message("An admin has banned you from playing here.")
SEASON_CLOSING = Message("The season is just ending. Try again in a moment, in the new one.")
ELSEWHERE = Message("The game is played in {channel}. Come and play there.")
