"""The sentences of /break and /forget."""

from bot.screens.confirm import Confirmation
from bot.screens.language import Message

ABOUT_BREAK = Message("Lock yourself out of play for a time. No one can shorten it")
ABOUT_TIME = Message("Such as 12 hours, 3 days or 1 month")
ABOUT_FORGET = Message("Erase your data, here and in every other chat")

BAD_LENGTH = Message("A break lasts from 1 minute to 5 years.")
CANNOT_SHORTEN = Message("Your break lasts until {until}; it cannot be shortened.")
LONG_BREAK = Message("This locks you out of play until **{until}**. No one can shorten it.")
ON_A_BREAK = Message(
    "You are on a break wherever this bot deals on {platform}, and cannot play before {until}. "
    "No one can shorten it. A round that you have begun can still be finished, and your daily "
    "streak will wait."
)

ERASES = Message(
    "This erases your name, chips, statistics and history wherever this bot deals on {platform}."
)
WHAT_IS_KEPT = Message(
    "For 30 days, or until a longer break ends, the bot keeps a scrambled form of your id. It also "
    "keeps any break or ban, your last daily claim, puzzle and tournament entry, and your balance "
    "if it is below the starting chips. Erasing does not give you a fresh start."
)
# Translators: {kept} is a whole paragraph.
ERASED = Message("Your data is erased. {kept}")
UNFINISHED_HERE = Message("You have an unfinished round here. Finish it first.")
UNFINISHED_ELSEWHERE = Message(
    "You have an unfinished round in another chat or server. Finish it first, with /deal."
)


class ConfirmBreak(Confirmation, frozen=True):
    VERB = "break"
    ends: int


class ConfirmForget(Confirmation, frozen=True):
    VERB = "forget"
