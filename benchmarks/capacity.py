"""The bot against the floor, a discord.py bot with no game and no database, in alternate runs."""

from benchmarks.common import failures, load_bot, load_floor, median_of, print_table

RUNS = 5
CPU = "bot_cpu_ms_per_interaction"


def main():
    few, many = (
        list(zip(*[(load_floor(players), load_bot(players)) for _ in range(RUNS)], strict=True))
        for players in (50, 500)
    )

    def compared(label, runs, *keys, digits=2):
        floor, ours = (median_of(side, *keys) for side in runs)
        return label, f"{floor:,.{digits}f}", f"{ours:,.{digits}f}", f"{ours / floor:.2f}"

    print_table(
        (f"medians of {RUNS}", "floor", "Twenty-One", "ratio"),
        [
            compared("CPU a click, 500 players (ms)", many, CPU),
            compared("clicks a second, 500 players", many, "interactions_per_s", digits=0),
            compared("CPU a click, 50 players (ms)", few, CPU),
            compared("REST calls an interaction", many, "rest_calls_per_interaction"),
            compared("peak memory, 500 players (MB)", many, "rss_mb", "peak", digits=0),
            (
                "unanswered, refused or failed, all runs",
                *(sum(map(failures, side)) for side in many),
                "",
            ),
        ],
    )
