"""The rows of the database. Every module in this folder is read, so a new one needs no listing."""

import importlib
import pkgutil

from bot.store.records.base import DAY_SECONDS, Record, columns, counters, to_json
from bot.store.records.community import Activity, ChipTotal, Community, Job, LogLine, RankBucket
from bot.store.records.player import (
    Account,
    Break,
    Entry,
    HandledEvent,
    PrivateLink,
    Table,
    Tombstone,
)

for _module in pkgutil.iter_modules(__path__, f"{__name__}."):
    importlib.import_module(_module.name)

RECORDS = Record.__subclasses__()
# All that goes with a community. A tombstone is its player's, and has its own time.
COMMUNITY_RECORDS = [
    kind for kind in RECORDS if "community" in kind.__struct_fields__ and kind is not Tombstone
]

__all__ = [
    "COMMUNITY_RECORDS",
    "DAY_SECONDS",
    "RECORDS",
    "Account",
    "Activity",
    "Break",
    "ChipTotal",
    "Community",
    "Entry",
    "HandledEvent",
    "Job",
    "LogLine",
    "PrivateLink",
    "RankBucket",
    "Record",
    "Table",
    "Tombstone",
    "columns",
    "counters",
    "to_json",
]
