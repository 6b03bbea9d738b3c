"""The coach's advice, before a move and after the round."""

from collections.abc import Sequence

from msgspec import Struct

from bot.screens.buttons import LABELS
from bot.screens.decision import Decision
from bot.screens.language import Message, _
from bot.screens.model import Audience, Screen

NO_HINTS = Message("There are no hints in a tournament.")
HAND_HAS_MOVED_ON = Message("That hand has moved on since this button was shown.")


class Advice(Struct, kw_only=True):
    decision: Decision
    bet: int
    betting: bool
    counts: bool  # For accuracy.
    style: str

    def screen(self) -> Screen:
        parts = [_("Best move: **{move}**", move=LABELS[self.decision.best])]
        return Screen(_("Hint"), parts, audience=Audience.CALLER, brief=parts)


class RoundReview(Struct, kw_only=True):
    decisions: Sequence[Decision]
    bet: int
    betting: bool
    style: str

    def screen(self) -> Screen:
        parts = [_("Best move: **{move}**", move=LABELS[made.best]) for made in self.decisions]
        return Screen(_("Review"), parts, audience=Audience.CALLER)
