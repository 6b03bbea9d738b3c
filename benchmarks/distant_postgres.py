"""PostgreSQL behind a relay that adds 5 ms to each round trip, against SQLite; and overload."""

import asyncio
import subprocess
import sys

from benchmarks.common import failures, load_bot, median_of, print_table
from tests.support.command_line import ROOT
from tests.support.databases import POSTGRES, audited, empty_postgres

RUNS = 3
RATE = "interactions_per_s"


async def load_distant(players):
    async with empty_postgres() as url:
        relay = [sys.executable, "-m", "tests.support.relay", url, "0.005"]
        pipe = subprocess.PIPE
        with subprocess.Popen(relay, stdin=pipe, stdout=pipe, text=True, cwd=ROOT) as process:
            run = load_bot(players, url=process.stdout.readline().strip())
        assert not (await audited(url)).faults
        return run


def main():
    overloads = [("SQLite, 3,000 players", load_bot(3000))]
    if POSTGRES:
        rows = []
        for players in (200, 500):
            pairs = [(load_bot(players), asyncio.run(load_distant(players))) for _ in range(RUNS)]
            near, far = zip(*pairs, strict=True)
            rates = [median_of(side, RATE) for side in (near, far)]
            shown = [f"{rate:,.0f}" for rate in rates]
            rows.append((players, *shown, f"{rates[1] / rates[0]:.2f}", sum(map(failures, far))))
        header = ("SQLite, clicks a second", "PostgreSQL", "ratio", "unanswered, refused or failed")
        print_table(("players", *header), rows)
        overloads.append(("PostgreSQL, 2,000 players", asyncio.run(load_distant(2000))))
    print_table(
        ("overload", "interactions", "told busy", "unanswered", "99th percentile", "peak memory"),
        [
            (
                label,
                f"{run['interactions']:,}",
                f"{run['refused']:,}",
                run["unacknowledged"] + run["no_result"],
                f"{run['visible_ms']['p99']:,.0f} ms",
                f"{run['rss_mb']['peak']} MB",
            )
            for label, run in overloads
        ],
    )
