"""A crowd that arrives within one second: one that should all be served, and one too large."""

from functools import partial

from benchmarks.common import DATABASES, checkouts, print_table, sized
from benchmarks.loads import alternate, failures, load_bot


def main():
    apart = ("--guilds", sized(1000, quick=10), "--think-ms", 1200)
    crowds = (("1,000 in as many servers", 1000, apart), ("3,000 in one server", 3000, ()))
    loads = {
        (crowd, name): partial(load_bot, DATABASES[-1], folder, players, "--ramp", 1, *more)
        for crowd, players, more in crowds
        for name, folder in checkouts().items()
    }
    print_table(
        (
            *(f"players on {DATABASES[-1]}", "", "interactions", "told busy", "unanswered"),
            *("99th percentile (ms)", "peak memory (MB)", "failures"),
        ),
        [
            (
                *key,
                f"{run['interactions']:,}",
                sum(count for text, count in run["failures"].items() if "busy" in text),
                run["unacknowledged"] + run["no_result"],
                f"{run['visible_ms']['p99']:,.0f}",
                run["rss_mb"]["peak"],
                failures([run]),
            )
            for key, (run,) in alternate(loads, times=1).items()
        ],
    )
