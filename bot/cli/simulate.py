"""`twentyone simulate`: play many rounds with the coach's moves, and measure the house edge."""

import argparse
import json
import secrets
import sys
from collections.abc import Iterator

from bot.cli.arguments import chosen_rules
from bot.cli.batches import Job, cores, playing
from bot.cli.odds import edge_in_words
from bot.solving import solved
from engine.odds.simulation import Tally


def run(args: argparse.Namespace) -> None:
    rules = chosen_rules(args)
    seed = secrets.randbits(32) if args.seed is None else args.seed
    solution = solved(rules)
    with playing(Job(rules, solution, args.rounds, seed), cores()) as batches:
        tally = _sum_in_view(batches, args.rounds) if sys.stderr.isatty() else sum(batches, Tally())
    error = tally.standard_error
    if args.json:
        report = {
            "rounds": tally.rounds,
            "house_edge_percent": 100 * tally.house_edge,
            "standard_error_percent": None if error is None else 100 * error,
            "exact_house_edge_percent": 100 * solution.house_edge,
            "seed": seed,
        }
        print(json.dumps(report))
        return
    print(f"Rounds          {tally.rounds:,}")
    print(f"House edge      {tally.house_edge:.4%}")
    if error is not None:
        print(f"Standard error  {error:.4%}")
    print(f"Exact edge      {edge_in_words(solution.house_edge)}")
    print(f"Seed            {seed}")


def _sum_in_view(batches: Iterator[Tally], rounds: int) -> Tally:
    from rich.console import Console  # Slow to import, and of no use to a pipe.
    from rich.progress import Progress

    tally = Tally()
    with Progress(console=Console(stderr=True), transient=True) as progress:
        bar = progress.add_task(f"Playing {rounds:,} rounds", total=rounds)
        for batch in batches:
            tally += batch
            progress.update(bar, completed=tally.rounds)
    return tally
