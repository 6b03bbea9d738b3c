"""The Confirm button that stands before whatever cannot be undone."""

from collections.abc import Sequence

from msgspec import Struct

from bot.screens.language import Message, _
from bot.screens.model import Audience, Button, Press, Screen
from bot.screens.notice import Notice

TOO_OLD = Message("That question is more than five minutes old. Run the command again.")
CANCELLED = Message("Cancelled. Nothing was changed.")


class Confirmation(Press, frozen=True):
    """It is good for five minutes. Its use case must make a second press harmless."""

    owner: int
    asked_at: int


class Cancel(Press, frozen=True):
    VERB = "cancel"
    owner: int


class AreYouSure(Struct, kw_only=True):
    lines: Sequence[Notice]
    confirm: Confirmation

    def screen(self) -> Screen:
        parts = [line.message(**line.facts) for line in self.lines]
        rows = [buttons(self.confirm)]
        return Screen(_("Are you sure?"), parts, rows, tone="bad", audience=Audience.CALLER)


def buttons(confirm: Confirmation) -> list[Button]:
    return [Button(_("Confirm"), confirm, "danger"), Button(_("Cancel"), Cancel(confirm.owner))]
