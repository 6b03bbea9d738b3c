"""/house import: the preview and the result."""

from collections.abc import Mapping, Sequence
from typing import IO, NamedTuple

from msgspec import Struct

from bot.screens import confirm
from bot.screens.balance_files import ONE_PAGE, Entry, Line
from bot.screens.formatting import Moment
from bot.screens.language import Chips, Message, _, plural
from bot.screens.markup import Name, bold
from bot.screens.model import Audience, Screen

ABOUT_IMPORT = Message("Set balances from a file, after a preview")
ABOUT_FILE = Message("A CSV or JSON file. Left out, the result of the last import")
ATTACH_A_FILE = Message(
    "Send a file with /house import: a table of user ids and balances, the export's standings, "
    "UnbelievaBoat's list of users, or Red's bank file."
)
NOT_IN_PRIVATE = Message("Use /house import in the server or group that the balances are for.")
PREVIEW_GONE = Message("That preview is no longer kept. Send the file again.")
ONE_AT_A_TIME = Message(
    "An import is still running here. /house import without a file shows its result."
)
STILL_RUNNING = Message(
    "The import is taking a long time, and goes on by itself. "
    "/house import without a file shows its result."
)
# Translators: Why a row of a file is skipped. It is vague on purpose.
NOT_NOW = Message("This balance cannot be set now. The player may be in a round.")


class ConfirmImport(confirm.Confirmation, frozen=True):
    VERB = "import"
    chat: int
    millisecond: int  # With `asked_at`, it names the preview.


class Reason(NamedTuple):
    why: Message
    facts: tuple[tuple[str, object], ...]

    def __format__(self, _: str) -> str:
        return self.why(**dict(self.facts))


class Preview(Struct, kw_only=True):
    players: int
    tenths: int
    largest: Sequence[tuple[str, int]]
    skipped: Sequence[tuple[Line | Entry, str, Reason]]  # The first few.
    skipped_for: Mapping[Reason, int]
    pages: int
    confirm: ConfirmImport | None = None

    def screen(self) -> Screen:
        parts, rows = self.lines(), []
        if self.confirm:
            effect = _(
                "Confirm replaces these players' chips, and gives you a file that undoes it. "
                "Nothing has changed yet."
            )
            parts += ["", effect]
            rows.append(confirm.buttons(self.confirm))
        return Screen(_("Import"), parts, rows, audience=Audience.SECRET)

    def lines(self) -> list[str]:
        lines = [
            plural(
                "This file sets the balance of **{count} player**. Chips in all: **{total}**",
                "This file sets the balances of **{count} players**. Chips in all: **{total}**",
                self.players,
                total=Chips(self.tenths),
            )
        ]
        if self.pages > 1:
            lines.append(ONE_PAGE(pages=self.pages))
        if self.largest:
            lines += ["", bold(_("Largest balances"))]
            lines += [f"{Name(name)} · {Chips(tenths)}" for name, tenths in self.largest]
        if skipped := sum(self.skipped_for.values()):
            lines += ["", bold(_rows_skipped(skipped))]
        for where, name, reason in self.skipped:
            lines.append(f"{where} · {Name(name)} · {reason}" if name else f"{where} · {reason}")
        if skipped > len(self.skipped):
            lines += ["", _("Only the first are listed. Skipped in all:")]
            for reason, count in self.skipped_for.items():
                lines.append(plural("{count} row", "{count} rows", count) + f" · {reason}")
        return lines


class Result(Struct, kw_only=True):
    began: int
    players: int
    skipped: int
    playing: Sequence[str]
    more_playing: int
    cut_short: bool
    files: Sequence[tuple[str, IO[bytes]]] = ()

    def screen(self) -> Screen:
        parts = self.lines()
        if self.files:
            undo = _(
                "The attached file holds the old balances. Import it to undo the change. "
                "If you undo it, players whom the import added keep their place, "
                "with the starting chips."
            )
            parts += ["", undo]
        return Screen(_("Import"), parts, audience=Audience.SECRET, replaces=True, files=self.files)

    def lines(self) -> list[str]:
        lines = [
            plural(
                "The import of {when} is done. It set **{count} balance**.",
                "The import of {when} is done. It set **{count} balances**.",
                self.players,
                when=Moment(self.began),
            )
        ]
        if self.cut_short:
            lines.append(
                _(
                    "A new season began meanwhile and reset everyone's chips, so the import "
                    "stopped there. Import the file again to use it in this season."
                )
            )
        if self.skipped:
            lines.append(_rows_skipped(self.skipped))
        if self.playing:
            names = ", ".join(f"{Name(name)}" for name in self.playing)
            lines.append(_("Skipped for a round in play: {names}", names=names))
        if self.more_playing:
            lines.append(
                plural(
                    "{count} more player had a round in play.",
                    "{count} more players had a round in play.",
                    self.more_playing,
                )
            )
        return lines


def _rows_skipped(count: int) -> str:
    return plural("{count} row is skipped.", "{count} rows are skipped.", count)
