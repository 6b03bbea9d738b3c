"""What a file holds. It is packed into arrays, since a record for each row would take 50 MB."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from heapq import nlargest
from math import inf
from typing import Generic, TypeVar

from bot.casino.balance_files.ids import RoundingCheck
from bot.screens import balance_files as say
from bot.screens.language import Message
from bot.screens.markup import tidy_name
from bot.screens.notice import Refusal
from engine.people import TENTHS

MOST_ROWS = 200_000
MOST_CHIPS = 10**12

Amount = int | Decimal
Where = say.Line | say.Entry
Record = TypeVar("Record")

# A skipped row is stored with a negative amount: the first reason is ~0, the next ~1, and so on.
_REASONS = (say.DEBT, say.INFINITE, say.OVERSIZED, say.NO_BALANCE, say.NO_ID)
_SLOTS = 2 * MOST_ROWS
_BEYOND_ADDING = 10**24  # Arithmetic fails on infinity, and on the likes of 1e9999999.


@dataclass(frozen=True, slots=True, kw_only=True)
class Row:
    user_id: int
    tenths: int
    name: str  # Empty if the file gives none.
    where: Where


@dataclass(frozen=True, slots=True, kw_only=True)
class Skipped:
    user_id: int  # 0 if the row has none.
    name: str
    where: Where
    why: Message
    facts: dict[str, object]


class Records(Generic[Record]):
    """A list whose records are made only as they are asked for."""

    def __init__(self, record: Callable[[int], Record]) -> None:
        self._record = record
        self._numbers = array("i")

    def include(self, number: int) -> None:
        self._numbers.append(number)

    def __len__(self) -> int:
        return len(self._numbers)

    def __iter__(self) -> Iterator[Record]:
        return map(self._record, self._numbers)

    def __getitem__(self, part: slice) -> list[Record]:
        return [self._record(number) for number in self._numbers[part]]


@dataclass(frozen=True, kw_only=True)
class BalanceFile:
    """Each player once, in the file's order."""

    rows: Records[Row]
    skipped: Records[Skipped]
    total_tenths: int
    pages: int  # More than 1 if the file is only one page of a longer list.

    def largest(self, count: int) -> list[Row]:
        return nlargest(count, self.rows, key=lambda row: row.tenths)


class _Packed:
    """Every row of a file, by its number from 0."""

    def __init__(self) -> None:
        self.ids, self.tenths, self._places = array("q"), array("q"), array("i")
        self._names, self._name_bounds = bytearray(), array("i", [0])
        self._where: type[Where] = say.Line

    def append(self, user_id: int, tenths: int, name: str, where: Where) -> None:
        self.ids.append(user_id)
        self.tenths.append(tenths)
        self._places.append(where)
        self._where = type(where)
        self._names += name.encode()
        self._name_bounds.append(len(self._names))

    def where(self, number: int) -> Where:
        return self._where(self._places[number])

    def row(self, number: int) -> Row:
        name = self._names[self._name_bounds[number] : self._name_bounds[number + 1]].decode()
        where = self.where(number)
        return Row(user_id=self.ids[number], tenths=self.tenths[number], name=name, where=where)

    def skipped(self, number: int) -> Skipped:
        row = self.row(number)
        why = _REASONS[~row.tenths]
        facts: dict[str, object] = {"most": MOST_CHIPS} if why is say.OVERSIZED else {}
        return Skipped(user_id=row.user_id, name=row.name, where=row.where, why=why, facts=facts)


class Collector:
    """Takes the rows of any format, and makes the checks that need the whole file."""

    def __init__(self) -> None:
        self._packed = _Packed()
        self.rounding = RoundingCheck()

    def add(self, user_id: int, parts: Sequence[Amount], name: str, where: Where) -> None:
        """`user_id` is 0 if the row has none. The balance is in parts, such as cash and bank."""
        if len(self._packed.ids) == MOST_ROWS:
            raise Refusal(say.TOO_MANY_ROWS, most=MOST_ROWS)
        tenths = _tenths(parts) if user_id else ~_REASONS.index(say.NO_ID)
        self._packed.append(user_id, tenths, tidy_name(name) if name.strip() else "", where)

    def finish(self, pages: int = 1) -> BalanceFile:
        packed = self._packed
        if not any(packed.ids):
            raise Refusal(say.EMPTY)
        self.rounding.judge()  # First, because rounding also makes ids repeat.
        rows, skipped, total = Records(packed.row), Records(packed.skipped), 0
        for number in self._without_repeats():
            if packed.tenths[number] < 0:
                skipped.include(number)
            else:
                rows.include(number)
                total += packed.tenths[number]
        return BalanceFile(rows=rows, skipped=skipped, total_tenths=total, pages=pages)

    def _without_repeats(self) -> Iterator[int]:
        packed = self._packed
        first_rows = array("i", [-1]) * _SLOTS  # A hash table, in a tenth of a dict's memory.
        for number, user_id in enumerate(packed.ids):
            slot = hash(str(user_id)) % _SLOTS  # An int is its own hash, and ids come in runs.
            while (first := first_rows[slot]) >= 0 and packed.ids[first] != user_id:
                slot = (slot + 1) % _SLOTS
            if first < 0 or not user_id:
                first_rows[slot] = number
                yield number
            elif packed.tenths[first] != packed.tenths[number]:
                earlier, where = packed.where(first), packed.where(number)
                raise Refusal(say.TWO_BALANCES, user=str(user_id), earlier=earlier, where=where)


def _tenths(parts: Sequence[Amount]) -> int:
    if not parts:
        return ~_REASONS.index(say.NO_BALANCE)
    extreme = [part for part in parts if not -_BEYOND_ADDING < part < _BEYOND_ADDING]
    amount = max(extreme) if extreme else sum(parts)
    if 0 <= amount <= MOST_CHIPS:
        return int(amount * TENTHS)
    why = say.DEBT if amount < 0 else say.INFINITE if amount == inf else say.OVERSIZED
    return ~_REASONS.index(why)
