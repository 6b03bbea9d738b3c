"""Sample databases, as each release wrote them. A sample is never changed.

`1-played.sql` was played on 1.0.0 and has every kind of row. `1-played.json` has buttons that were
on the screens at that moment, and each presser's chips after 1.0.0 itself had answered them.
"""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from bot import store
from bot.store import schema
from bot.store.address import read_address
from bot.store.records import DAY_SECONDS

FOLDER = Path(__file__).parent
PLAYED = json.loads((FOLDER / "1-played.json").read_text(encoding="utf-8"))

_AS_IF_JUST_PLAYED = """
UPDATE communities SET removed_at = removed_at + {seconds};
UPDATE accounts SET last_daily = last_daily + {days} WHERE last_daily > 0;
UPDATE tables SET deadline = deadline + {seconds}, closed_at = closed_at + {seconds};
UPDATE breaks SET ends = ends + {seconds};
UPDATE remnants SET ends = ends + {seconds}, last_daily = last_daily + {days};
UPDATE events SET at = at + {seconds};
"""


async def restore(name, url):
    """Put a sample in an empty database, in the sample's own format."""
    with closing(sqlite3.connect(":memory:")) as sample:
        sample.executescript((FOLDER / f"{name}.sql").read_text(encoding="utf-8"))
        if name == "1-played":
            now, then = int(time.time()), PLAYED["made_at"]
            days = now // DAY_SECONDS - then // DAY_SECONDS
            sample.executescript(_AS_IF_JUST_PLAYED.format(seconds=now - then, days=days))
        format = int(name.partition("-")[0])
        async with store.connect(read_address(url), "fill") as db, db.writing() as connection:
            await connection.script("".join(schema.MIGRATIONS[:format]))
            for table, columns in schema.layout(format).items():
                rows = sample.execute(f"SELECT {', '.join(columns)} FROM {table}").fetchall()
                await connection.load(table, columns, rows)
