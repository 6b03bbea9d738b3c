"""Run the load generator against a checkout, or against the floor: a bot with no game."""

import asyncio
import json
import sys
from collections import Counter, defaultdict
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.common import new_database, sized
from tests.support.command_line import ROOT
from tests.support.databases import ports_of

CPU, RATE = "bot_cpu_ms_per_interaction", "interactions_per_s"
_RIG = "tests.support.loopback_discord"
_FLOOR_PYTHON = ROOT / ".venv-floor/bin/python"


async def _load(players, *arguments):
    usual = ("--delay-ms", 50, "--option", "bet=10", "--seconds", sized(6, quick=1))
    usual += ("--settle", sized(2.5, quick=0.5), "--players", sized(players, quick=10))
    process = await asyncio.create_subprocess_exec(
        *map(str, (sys.executable, "-m", f"{_RIG}.load", *usual, *arguments)),
        cwd=ROOT,
        stdout=asyncio.subprocess.PIPE,
    )
    output, _ = await process.communicate()
    if process.returncode:
        sys.exit("The load did not finish.")
    return json.loads(output)


async def load_floor(players):
    python = _FLOOR_PYTHON if _FLOOR_PYTHON.exists() else sys.executable
    if python != _FLOOR_PYTHON:
        print("  The floor runs with orjson, and so is too fast. `make bench` sets it up rightly.")
    floor_bot = ROOT / _RIG.replace(".", "/") / "floor_bot.py"
    return await _load(players, "--python", python, "--", floor_bot)


async def load_at(url, checkout, players, *arguments):
    with TemporaryDirectory() as folder:
        ports = [f"--port={port}" for port in ports_of(url)]
        env = ["--env", f"DATABASE_URL={url}", "--env", f"PYTHONPATH={checkout}"]
        return await _load(players, *arguments, *ports, "--cwd", folder, *env, "--", "-m", "bot")


async def load_bot(database, checkout, players, *arguments):
    async with new_database(database) as url:
        return await load_at(url, checkout, players, *arguments)


def alternate(loads, times=3):
    """Take turns at these loads, keyed by tuples of words, and give the runs of each."""
    runs = defaultdict(list)
    for _ in range(sized(times, quick=1)):
        for key, load in loads.items():
            runs[key].append(run := asyncio.run(load()))
            figures = f"{run[CPU]:.2f} ms a click, {run[RATE]:,.0f} a second"
            print(f"  {', '.join(map(str, key))}: {figures}; failures: {failures([run])}")
    return dict(runs)


def median_of(runs, *keys):
    for key in keys:
        runs = [run[key] for run in runs]
    return median(runs)


def failures(runs):
    """Each kind of failure, by what the player saw, and how often it came."""
    counts = Counter()
    for run in runs:
        counts += Counter(run["failures"]) + Counter({"a traceback in the log": run["tracebacks"]})
    return named(counts)


def named(counts):
    kinds = (f"{count:,} × “{' '.join(text.split())[:70]}”" for text, count in counts.most_common())
    return "; ".join(kinds) or "none"
