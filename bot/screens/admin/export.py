"""/house export."""

from collections.abc import Sequence
from typing import IO

from msgspec import Struct

from bot.screens.language import Message, _, plural
from bot.screens.model import Audience, Screen
from bot.store.ledger import ENTRIES_KEPT

ABOUT_EXPORT = Message("The standings, the chip history and the admins' log as CSV")


class Export(Struct, kw_only=True):
    players: int
    files: Sequence[tuple[str, IO[bytes]]]

    def screen(self) -> Screen:
        about = plural(
            "The standings of {count} player, the last {kept} changes to their chips, and the "
            "admins' log.",
            "The standings of {count} players, the last {kept} changes to each one's chips, and "
            "the admins' log.",
            self.players,
            kept=ENTRIES_KEPT,
        )
        return Screen(_("Export"), [about], audience=Audience.SECRET, files=self.files)
