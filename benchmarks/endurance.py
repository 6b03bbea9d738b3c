"""Memory over 200,000 clicks in 1,000 servers, and the storage that their rounds take."""

import asyncio
from tempfile import TemporaryDirectory

from benchmarks.common import failures, load_bot, print_table
from tests.support.databases import POSTGRES, empty_postgres, query

LOAD = ("--guilds", 1000, "--interactions", 200_000, "--seconds", 900, "--think-ms", 700)
SIZES = {
    "SQLite": "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()",
    "PostgreSQL": "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables",
}


async def measure(kind, url, *load):
    run = load_bot(1000, *LOAD, *load, url=url)
    ((size,),) = await query(url, SIZES[kind])
    ((rounds,),) = await query(url, "SELECT count(*) FROM ledger WHERE kind = 'round'")
    memory = ", ".join(f"{megabytes:.0f}" for megabytes in run["rss_mb"]["by_tenths"])
    return kind, memory, f"{rounds:,}", f"{size / rounds:.0f}", failures(run)


async def measure_all():
    with TemporaryDirectory() as folder:
        rows = [await measure("SQLite", f"sqlite:///{folder}/long.db")]
    if POSTGRES:
        async with empty_postgres() as url:
            rows.append(await measure("PostgreSQL", url, "--think-ms", 1200))
    return rows


def main():
    header = ("database", "MB at each tenth of the run", "rounds", "bytes a round", "failures")
    print_table(header, asyncio.run(measure_all()))
