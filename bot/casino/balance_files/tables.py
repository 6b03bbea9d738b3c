"""Tables of ids and balances, as spreadsheets, databases and people save them."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import TextIO

from bot.casino.balance_files import columns, ids
from bot.casino.balance_files.amounts import AmountReader
from bot.casino.balance_files.balances import MOST_ROWS, BalanceFile, Collector
from bot.casino.balance_files.columns import Columns
from bot.screens import balance_files as say
from bot.screens.balance_files import Line
from bot.screens.language import Language
from bot.screens.notice import Refusal

_DELIMITERS = "\t;|,"  # The comma is last, since amounts hold commas too.
_MOST_TITLE_LINES = 50
_LONGEST_LINE = 10_000
_SHORTEST_ID = 6  # In digits. Without a header, a shorter number is never taken for an id.
_DIGIT = re.compile(r"\d")
_LONG_NUMBER = re.compile(rf"\d{{{_SHORTEST_ID}}}")
_GUARD = re.compile(r"""(?:^|(?<=;))'(?=[ "]*[-=+@＝＋－＠])""")  # What our export adds to a name.


@dataclass(frozen=True, kw_only=True)
class _Layout:
    delimiter: str
    first_line: int  # Of the rows.
    columns: Columns


def read(text: TextIO, chat: int, language: Language) -> BalanceFile:
    layout = _layout(text)
    _check_length(text, layout.first_line)
    collector, amounts = Collector(), AmountReader(language)
    at = layout.columns
    for where, cells in _rows(text, layout.delimiter, layout.first_line):
        _check_width(cells, layout, where)
        cells += [""] * (len(at.titles) - len(cells))
        name = "" if at.name is None else _GUARD.sub("", cells[at.name])
        id_cell, amount_cells = cells[at.user_id], [cells[column] for column in at.amounts]
        if not _DIGIT.search(id_cell):
            if not any(amount_cells) or columns.titles(cells) == at.titles:
                continue  # A note, or the header of a second file joined to the first.
            if columns.titles([id_cell])[0] in ("", "total", "sum"):
                collector.add(0, [], name, where)
                continue
        user_id = ids.user_id(id_cell, chat, where)
        lost_digits = len(str(user_id)) - ids.SPREADSHEET_DIGITS
        as_text = not id_cell[0].isdecimal()
        collector.rounding.note(user_id, where, lost_digits=lost_digits, as_text=as_text)
        collector.add(user_id, [amounts.read(c, where) for c in amount_cells if c], name, where)
    amounts.judge()
    return collector.finish()


def _lines(text: TextIO, first: int = 1) -> Iterator[str]:
    text.seek(0)
    for number, line in enumerate(iter(partial(text.readline, _LONGEST_LINE), ""), 1):
        if len(line) == _LONGEST_LINE:
            raise Refusal(say.BROKEN_ROW, where=Line(number))
        if number >= first:
            yield line.removeprefix("\ufeff")


def _check_length(text: TextIO, first_line: int) -> None:
    rows = (line for line in _lines(text, first_line) if _LONG_NUMBER.search(line))
    if any(islice(rows, MOST_ROWS, None)):
        raise Refusal(say.TOO_MANY_ROWS, most=MOST_ROWS)


def _rows(text: TextIO, delimiter: str, first_line: int) -> Iterator[tuple[Line, list[str]]]:
    """The cells of each row that has any."""
    reader = csv.reader(_lines(text, first_line), delimiter=delimiter, skipinitialspace=True)
    line = first_line
    try:
        for cells in reader:
            following = first_line + reader.line_num
            # A stray quote in a name makes one cell of the rows that follow.
            if following > line + 1 and any("\n" in c and _LONG_NUMBER.search(c) for c in cells):
                raise Refusal(say.BROKEN_ROW, where=Line(line))
            if any(cells := [cell.strip() for cell in cells]):
                yield Line(line), cells
            line = following
    except csv.Error:
        raise Refusal(say.BROKEN_ROW, where=Line(line)) from None


def _check_width(cells: list[str], layout: _Layout, where: Line) -> None:
    """An unquoted 1,200 is two cells, and the second may land in a column that was empty."""
    titles, after = layout.columns.titles, max(layout.columns.amounts) + 1
    split = False
    if layout.delimiter == "," and after < len(cells) and cells[after].isdecimal():
        stray_name = after == layout.columns.name and len(cells[after - 1]) <= 3 == len(
            cells[after]
        )
        split = len(cells) > len(titles) or not titles[after] or stray_name
    if split or any(cells[len(titles) :]):
        raise Refusal(say.EXTRA_CELLS, where=where)


def _layout(text: TextIO) -> _Layout:
    """The header is the first line to name both ids and balances. Above it may be a title."""
    filled = (pair for pair in enumerate(_lines(text), 1) if pair[1].strip(_DELIMITERS + ' "\n'))
    top = [
        (Line(number), delimiter, cells)
        for number, line in islice(filled, _MOST_TITLE_LINES)
        for delimiter in _DELIMITERS
        if len(cells := next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))) > 1
    ]
    if not top:
        raise Refusal(say.NO_COLUMNS if any(map(str.strip, _lines(text))) else say.EMPTY)
    for where, delimiter, cells in top:
        if _is_row(cells):
            break
        if found := columns.from_header(cells, where):
            return _Layout(delimiter=delimiter, first_line=where + 1, columns=found)
    for where, delimiter, cells in top:
        if any(map(ids.digits_of, cells)):
            return _without_header(text, delimiter, where)
        if columns.names_the_ids(cells):
            raise Refusal(say.NO_BALANCE_COLUMN, where=where)
        if columns.names_only_players(cells):
            raise Refusal(say.NO_ID_COLUMN)
    raise Refusal(say.NO_COLUMNS)


def _is_row(cells: list[str]) -> bool:
    figures = [cell for cell in cells if re.fullmatch(r"\W*\d[\d\W]*\w?", cell)]
    return len(figures) > 1 and max(map(ids.digits_of, figures)) >= _SHORTEST_ID


def _without_header(text: TextIO, delimiter: str, first_line: Line) -> _Layout:
    """Two columns. The ids are the one that looks more like ids wherever the two differ."""
    id_column = None
    for where, cells in islice(_rows(text, delimiter, first_line), MOST_ROWS):
        if any(cells[2:]):
            split = delimiter == "," and all(map(_DIGIT.match, filter(None, cells)))
            raise Refusal(say.EXTRA_CELLS, where=where) if split else Refusal(say.NO_COLUMNS)
        left, right = map(_likeness_to_an_id, [*cells, ""][:2])
        if left != right and all(cells[:2]):
            if id_column not in (None, int(right > left)):
                raise Refusal(say.EITHER_WAY_ROUND, where=where)
            id_column = int(right > left)
    if id_column is None:
        raise Refusal(say.EITHER_WAY_ROUND, where=first_line)
    found = Columns(user_id=id_column, amounts=(1 - id_column,), titles=("column", "column"))
    return _Layout(delimiter=delimiter, first_line=first_line, columns=found)


def _likeness_to_an_id(cell: str) -> int:
    """2 for a number as long as Discord's ids, 1 for one as long as Telegram's, or else 0."""
    digits = ids.digits_of(cell)
    return (digits >= _SHORTEST_ID) + (digits > ids.SPREADSHEET_DIGITS)
