"""PostgreSQL behind a relay that adds 5 ms to each round trip, against SQLite."""

import asyncio
import subprocess
import sys
from functools import partial
from urllib.parse import urlsplit

import asyncpg

from benchmarks.common import checkouts, new_database, print_table
from benchmarks.loads import RATE, alternate, failures, load_at, load_bot, median_of
from tests.support.command_line import ROOT
from tests.support.databases import POSTGRES

PLAYERS = 500
_CONNECTIONS = """
SELECT count(*) FROM pg_stat_activity WHERE datname = $1 AND backend_type = 'client backend'
"""


async def load_distant(checkout):
    async with new_database("PostgreSQL") as url:
        relay = [sys.executable, "-m", "tests.support.relay", url, "0.005"]
        pipe = subprocess.PIPE
        with subprocess.Popen(relay, stdin=pipe, stdout=pipe, text=True, cwd=ROOT) as process:
            load = asyncio.create_task(
                load_at(process.stdout.readline().strip(), checkout, PLAYERS)
            )
            connections = await _most_connections(url, load)
        return load.result() | {"connections": connections}


async def _most_connections(url, load):
    server, most = await asyncpg.connect(POSTGRES), 0
    while not load.done():
        most = max(most, await server.fetchval(_CONNECTIONS, urlsplit(url).path[1:]))
        await asyncio.wait([load], timeout=0.25)
    await server.close()
    return most


def main():
    if not POSTGRES:
        return
    loads, rows = {}, []
    for name, folder in checkouts().items():
        loads[name, "SQLite"] = partial(load_bot, "SQLite", folder, PLAYERS)
        loads[name, "distant"] = partial(load_distant, folder)
    results = alternate(loads)
    for name in checkouts():
        runs = results[name, "distant"]
        near, far = median_of(results[name, "SQLite"], RATE), median_of(runs, RATE)
        most = max(run["connections"] for run in runs)
        rows.append(
            (name, f"{near:,.0f}", f"{far:,.0f}", f"{far / near:.2f}", most, failures(runs))
        )
    header = ("SQLite, clicks a second", "PostgreSQL 5 ms away", "ratio", "connections", "failures")
    print_table((f"{PLAYERS} players, medians", *header), rows)
