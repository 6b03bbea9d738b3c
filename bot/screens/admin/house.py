"""The sentences of the /house commands for rules, chips, bans, resets and GIFs."""

from msgspec import Struct

from bot.screens.confirm import Confirmation
from bot.screens.language import Message, Plural, _
from bot.screens.model import Audience, Screen

ABOUT_HOUSE = Message("For admins: rules, chips, tournaments, settings and reports")
ABOUT_PRESET = Message("Choose the game for new rounds")
ABOUT_PRESET_NAME = Message("The game")
ABOUT_RULE = Message("Change one rule for new rounds")
ABOUT_FIELD = Message("The rule")
ABOUT_VALUE = Message("Its value")
UNKNOWN_RULE = Message("There is no such rule. The rules are: {rules}.")
BAD_VALUE = Message("`{rule}` must be one of: {values}.")
LIMITS_CROSS = Message("The minimum bet ({least}) cannot be above the maximum ({most}).")
OUT_OF_RANGE = Message("Give a number of chips from {least} to {most}.")

ABOUT_PLAYER = Message("Which player")
ABOUT_GIVE = Message("Give a player chips, or take some")
ABOUT_AMOUNT = Message("How many. A negative number takes them")
GIVE_SOMETHING = Message("Give more than 0 chips, or a negative number to take some.")
TOO_FEW_TO_TAKE = Plural(
    "That player has only {count} chip to take.", "That player has only {count} chips to take."
)
GAVE = Plural(
    "{name} gets {count} chip · **Balance {balance}**",
    "{name} gets {count} chips · **Balance {balance}**",
)
TOOK = Plural(
    "{name} loses {count} chip · **Balance {balance}**",
    "{name} loses {count} chips · **Balance {balance}**",
)

ABOUT_CHIPS = Message("Set the starting and daily chips")
ABOUT_STARTING = Message("A new player's chips")
ABOUT_DAILY = Message("What /daily gives")
AMOUNTS = Message("A new player starts with {starting}, and /daily gives {daily}.")
AMOUNTS_NO_DAILY = Message("A new player starts with {starting}, and /daily is off.")

ABOUT_BAN = Message("Keep a player out of play and off the boards")
ABOUT_LIFT = Message("Lift the ban")
BANNED = Message(
    "{name} is banned from play and off the boards, but can finish any round already begun. "
    "The same command with `lift` undoes this."
)
LIFTED = Message("{name} may play, and is back on the boards.")

ABOUT_RESET = Message("Start a new season, or reset one player")
ABOUT_RESET_PLAYER = Message("The one player to reset")
ABOUT_EVERYONE = Message("Start a new season for everyone")
NAME_WHO = Message(
    "Usage: `/house reset everyone` starts a new season. To reset one player, name them instead."
)
ONE_STARTS_OVER = Message("{name} starts over.")
ALL_START_OVER = Message("Everyone here starts a new season.")
RESET_EFFECT = Message(
    "Chips go back to {starting}, statistics are erased and unfinished rounds are called off. "
    "Bans, breaks, daily streaks and awards stay. This cannot be undone."
)
STARTED_OVER = Message("{name} has started over.")
SEASON_BEGUN = Message("Season {number} has begun.")

ABOUT_GIF = Message("Show a GIF with one kind of outcome")
ABOUT_OUTCOME = Message("When")
ABOUT_LINK = Message("An https link to the image. Without one, the GIF is removed")
BAD_LINK = Message(
    "The link must start with `https://`, lead straight to an image, hold no spaces, and be at "
    "most 500 characters long."
)
LINK_TO_A_PAGE = Message(
    "That link leads to a web page, which would show nothing. Open it, right-click or hold the GIF "
    "itself, and copy the image's address. It usually ends in `.gif`."
)


class ConfirmSeason(Confirmation, frozen=True):
    VERB = "season"
    season: int


class ConfirmReset(Confirmation, frozen=True):
    VERB = "reset"
    user: int
    last_reset: int


class Gif(Struct, kw_only=True):
    outcome: str
    link: str | None

    def screen(self) -> Screen:
        if self.link:
            line = _("The outcome `{outcome}` now shows this GIF.", outcome=self.outcome)
        else:
            line = _("The outcome `{outcome}` now shows no GIF.", outcome=self.outcome)
        return Screen("", [line], audience=Audience.CALLER, image=self.link)
