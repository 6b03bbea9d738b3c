"""The bot against the floor, a discord.py bot with no game and no database, in alternate runs."""

from functools import partial

from benchmarks.common import DATABASES, checkouts, print_table
from benchmarks.loads import CPU, RATE, alternate, failures, load_bot, load_floor, median_of

FLOOR = ("the floor", "none")


def main():
    for players, databases in ((500, DATABASES), (50, DATABASES[:1])):
        loads = {FLOOR: partial(load_floor, players)} | {
            (name, database): partial(load_bot, database, folder, players)
            for database in databases
            for name, folder in checkouts().items()
        }
        results = alternate(loads, times=5)
        print_table(
            (
                *(f"{players} players, medians", "database", "CPU a click (ms)"),
                *("against the floor", "clicks a second", "REST calls a click"),
                *("peak memory (MB)", "failures"),
            ),
            [
                (
                    *key,
                    f"{median_of(runs, CPU):.3f}",
                    f"{median_of(runs, CPU) / median_of(results[FLOOR], CPU):.2f}",
                    f"{median_of(runs, RATE):,.0f}",
                    f"{median_of(runs, 'rest_calls_per_interaction'):.2f}",
                    f"{median_of(runs, 'rss_mb', 'peak'):.0f}",
                    failures(runs),
                )
                for key, runs in results.items()
            ],
        )
