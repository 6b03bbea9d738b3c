"""Memory over a long run in 1,000 servers, and the storage that its rounds take."""

from functools import partial

from benchmarks.common import DATABASES, checkouts, new_database, print_table, sized
from benchmarks.loads import alternate, failures, load_at
from tests.support.databases import query

_SIZES = {
    "SQLite": "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()",
    "PostgreSQL": "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables",
}
_THINK_MS = {"SQLite": 700, "PostgreSQL": 1000}


async def _measure(database, checkout):
    load = ("--guilds", sized(1000, quick=5), "--interactions", sized(50_000, quick=30))
    load += ("--seconds", 900, "--think-ms", _THINK_MS[database])
    async with new_database(database) as url:
        run = await load_at(url, checkout, 1000, *load)
        ((size,),) = await query(url, _SIZES[database])
        ((rounds,),) = await query(url, "SELECT count(*) FROM ledger WHERE kind = 'round'")
    return run | {"stored_rounds": rounds, "bytes": size}


def main():
    loads = {
        (database, name): partial(_measure, database, folder)
        for database in DATABASES
        for name, folder in checkouts().items()
    }
    print_table(
        ("database", "", "MB at each tenth of the run", "rounds", "bytes a round", "failures"),
        [
            (
                *key,
                ", ".join(f"{megabytes:.0f}" for megabytes in run["rss_mb"]["by_tenths"]),
                f"{run['stored_rounds']:,}",
                f"{run['bytes'] / run['stored_rounds']:.0f}",
                failures([run]),
            )
            for key, (run,) in alternate(loads, times=1).items()
        ],
    )
