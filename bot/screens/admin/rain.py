"""/house rain."""

from bot.screens.confirm import Confirmation
from bot.screens.language import Message, Plural

ABOUT_RAIN = Message("Give chips to every player here")
ABOUT_CHIPS = Message("How many each player gets")
WILL_GIVE = Plural(
    "Every player here who is not banned gets {count} chip. This cannot be undone.",
    "Every player here who is not banned gets {count} chips. This cannot be undone.",
)
GIVEN = Plural(
    "Every player here who is not banned has been given {count} chip.",
    "Every player here who is not banned has been given {count} chips.",
)
CUT_SHORT = Message(
    "A new season began meanwhile and reset everyone's chips, so no one keeps this gift. "
    "Use /house rain again to give it in this season."
)
STILL_GIVING = Message("The chips are still being given out. This goes on by itself.")


class ConfirmRain(Confirmation, frozen=True):
    VERB = "rain"
    chips: int
    question: int  # Random, to tell a second press from a second rain.
