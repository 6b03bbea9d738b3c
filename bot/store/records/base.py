"""What every kind of row declares about itself. Chips are whole tenths; times are Unix seconds."""

from collections.abc import Mapping
from functools import cache
from typing import ClassVar

import msgspec

from bot.store.database import Counters

DAY_SECONDS = 86_400


class Record(msgspec.Struct, gc=False):
    """One row, with a field for each column. A field named `version` guards every change to it.

    `copy`, `check`, /forget and the clean-up all work from these declarations.
    """

    TABLE: ClassVar[str]
    KEY: ClassVar[tuple[str, ...]]
    # The column that says whose row it is. /forget deletes the row along with that account.
    OWNER: ClassVar[str] = ""
    # Each column that can hold another player's id, and what /forget sets to NULL along with it.
    MENTIONS: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    # The condition, with the time as $1, on which the clean-up deletes it. It needs an index.
    EXPIRED: ClassVar[str] = ""
    # For `check`: a fault in words, and a query for the community and player of each case.
    CHECKS: ClassVar[Mapping[str, str]] = {}


@cache
def columns(kind: type[Record], alias: str = "") -> str:
    return ", ".join(f"{alias}.{name}" if alias else name for name in kind.__struct_fields__)


def counters(kind: type[Record]) -> Counters:
    """For a table whose other columns are sums, to which many players add at once."""
    sums = tuple(name for name in kind.__struct_fields__ if name not in kind.KEY)
    return Counters(kind.TABLE, kind.KEY, sums)


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
