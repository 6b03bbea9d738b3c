"""Playing for a group's chips from a private chat."""

from msgspec import Struct

from bot.screens.language import Message, _
from bot.screens.model import Audience, Press, Screen

PLAY_PRIVATELY = Message("Play in private")
MY_OWN_CHIPS = Message("My own chips")
GOES_ON_IN_PRIVATE = Message(
    "Training and the puzzle are played in your private chat with the bot."
)
ONLY_FROM_A_GROUP = Message("That button works only in a group.")
NO_SUCH_LINK = Message(
    "That link was made for someone else, or has lapsed. In the group, press Play in private."
)
LAPSED = Message(
    "Your day of playing for the chips of {group} is over, so that did nothing. "
    "From now on this chat uses your own chips."
)
BACK_TO_OWN = Message("This chat now uses your own chips.")
# Translators: a button that goes back to playing for them.
GROUPS_CHIPS = Message("The group's chips")
OWN_CHIPS = Message("Playing for your own chips.")
OWN_HOUSE = Message("This is your own game. To manage a group's, send the command in that group.")


class PlayPrivately(Press, frozen=True):
    VERB = "private"
    command: str = "deal"  # What to go on with there.


class OwnChips(Press, frozen=True):
    VERB = "own"


class GroupsChips(Press, frozen=True):
    VERB = "group"
    community: int


class LinkMade(Struct):
    payload: str

    def screen(self) -> Screen:
        parts = [_("Go on in your private chat with the bot.")]
        return Screen("", parts, audience=Audience.CALLER, start_link=self.payload)
