"""A community's standings, chip history and admins' log as CSV, streamed into temporary files."""

import csv
import io
import tempfile
import time
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import IO, Any

import msgspec

from bot.casino.player import PlayerContext
from bot.casino.registry import Access, command
from bot.casino.runner import Runner, Slow
from bot.screens.admin.export import ABOUT_EXPORT, Export
from bot.screens.model import Facts
from bot.store import reports
from bot.store.records import Account, LogLine
from engine.people import TENTHS

PART_BYTES = 8_000_000  # Discord takes 10 MiB in one message.
_STANDINGS = "rank user_id name chips at_stake rounds wins losses pushes blackjacks net banned"
_HISTORY = "user_id name entry time kind amount chips_after admin_id"
_LOG = "number time action admin_id admin_name player_id player_name details"
_IN_TENTHS = ("amount", "starting", "daily", "prize")  # Among the details of a line in the log.


class _Sheet:
    """One CSV, in as many files as the size limit needs, each with the header."""

    def __init__(self, name: str, header: str) -> None:
        self._name, self._header = name, header.split()
        self.files: list[tuple[str, IO[bytes]]] = []
        self._start_file()

    def _start_file(self) -> None:
        part = f"-{len(self.files) + 1}" if self.files else ""
        file = tempfile.TemporaryFile()  # noqa: SIM115 (the front end closes it once it is sent)
        self.files.append((f"{self._name}{part}.csv", file))
        file.write(_csv([self._header]).encode("utf-8-sig"))  # Excel needs the mark to see UTF-8.

    def write(self, rows: Iterable[Sequence[object]]) -> None:
        if self.files[-1][1].tell() > PART_BYTES:
            self._start_file()
        self.files[-1][1].write(_csv(rows).encode())


def _csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _inert(name: str) -> str:
    """A spreadsheet takes a cell for a formula by its first character.

    One that expects semicolons starts a new cell at each, so those are guarded too.
    """
    cells = name.split(";")
    return ";".join(
        f"'{c}" if c.lstrip(' "').startswith(tuple("=+-@＝＋－＠")) else c for c in cells
    )


def _chips(tenths: int) -> str:
    return str(Decimal(tenths) / TENTHS)


def _time(at: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(at))


def _standing(rank: int, a: Account) -> Sequence[object]:
    return (
        *(rank, a.user_id, _inert(a.name), _chips(a.chips), _chips(a.staked), a.rounds),
        *(a.wins, a.losses, a.pushes, a.blackjacks, _chips(a.net), "yes" if a.banned else "no"),
    )


def _line(row: Sequence[Any]) -> Sequence[object]:
    user, name, number, at, kind, amount, after, admin = row
    return user, _inert(name), number, _time(at), kind, _chips(amount), _chips(after), admin


def _log_line(line: LogLine) -> Sequence[object]:
    details = " ".join(
        f"{name}={_chips(value) if name in _IN_TENTHS else value}"
        for name, value in msgspec.json.decode(line.details).items()
        if name != "question"
    )
    return (
        *(line.number, _time(line.at), line.action, line.admin, _inert(line.admin_name or "")),
        *(line.player, _inert(line.player_name or ""), _inert(details)),
    )


@command("house export", ABOUT_EXPORT, access=Access.ADMIN, private=True)
async def export(ctx: PlayerContext) -> Slow:
    community = ctx.community

    async def work(runner: Runner) -> Facts:
        standings, history = _Sheet("standings", _STANDINGS), _Sheet("history", _HISTORY)
        log, ranked = _Sheet("log", _LOG), 0
        async with runner.database.reading() as connection:
            async for accounts in reports.standings(connection, community):
                standings.write(_standing(*pair) for pair in enumerate(accounts, ranked + 1))
                ranked += len(accounts)
            async for rows in reports.chip_history(connection, community):
                history.write(map(_line, rows))
            async for lines in reports.whole_log(connection, community):
                log.write(map(_log_line, lines))
        files = standings.files + history.files + log.files
        for _, file in files:
            file.seek(0)
        return Export(players=ranked, files=files)

    return Slow(work, exclusive=True)
