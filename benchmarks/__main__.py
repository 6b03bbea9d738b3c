"""Measure the bot. With no part named, those that play through Discord's stand-in are run."""

import argparse
import importlib
import sys
import time
from pathlib import Path

from benchmarks.common import options
from tests.support.databases import POSTGRES

USUAL = (
    "capacity",
    "distant_postgres",
    "bursts",
    "languages",
    "solver_ratio",
    "sizes",
    "whole_community",
    "upgrade",
    "endurance",
    "free_host",
)
ON_REQUEST = ("local_use", "solver", "simulate", "telegram_press", "telegram_crowd")


def main():
    parts = USUAL + ON_REQUEST
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--against", type=Path, help="another checkout, to run side by side")
    parser.add_argument("--quick", action="store_true", help="tiny sizes, only to see that it runs")
    parser.parse_args(namespace=options)
    if unknown := set(options.parts) - set(parts):
        parser.error(f"No such part: {', '.join(unknown)}. The parts are: {', '.join(parts)}.")
    if options.against and not (options.against / "bot/__main__.py").is_file():
        parser.error(f"{options.against} is not a checkout of Twenty-One.")
    sys.stdout.reconfigure(line_buffering=True)
    if not POSTGRES:
        print("PostgreSQL is left out. To include it: .ci/with-postgres make bench")
    for part in options.parts or USUAL:
        print(f"\n## {part}\n")
        began = time.monotonic()
        importlib.import_module(f"benchmarks.{part}").main()
        print(f"({part} took {time.monotonic() - began:.0f} s)")


if __name__ == "__main__":
    main()
