"""What the benchmarks share: running the load generator, and printing a table."""

import json
import subprocess
import sys
from statistics import median
from tempfile import TemporaryDirectory

from tests.support.command_line import ROOT
from tests.support.databases import ports_of

RIG = "tests.support.loopback_discord"
FLOOR_PYTHON = ROOT / ".venv-floor/bin/python"


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(map(str, row))} |")
    print(flush=True)


def _load(players, *arguments):
    command = [sys.executable, "-m", f"{RIG}.load", "--delay-ms", "50", "--option", "bet=10"]
    output = subprocess.check_output(
        [*command, "--players", *map(str, (players, *arguments))], cwd=ROOT
    )
    return json.loads(output)


def load_floor(players):
    floor_bot = ROOT / RIG.replace(".", "/") / "floor_bot.py"
    return _load(players, "--python", FLOOR_PYTHON, "--", floor_bot)


def load_bot(players, *arguments, url=None):
    """On a new SQLite file, unless `url` says otherwise."""
    with TemporaryDirectory() as folder:
        url = url or f"sqlite:///{folder}/load.db"
        ports = [f"--port={port}" for port in ports_of(url)]
        place = ["--cwd", folder, "--env", f"DATABASE_URL={url}", "--env", f"PYTHONPATH={ROOT}"]
        return _load(players, *arguments, *ports, *place, "--", "-m", "bot")


def median_of(runs, *keys):
    for key in keys:
        runs = [run[key] for run in runs]
    return median(runs)


def failures(run):
    """Interactions that went unanswered, were refused, or ended in an error."""
    problems = run["unacknowledged"] + run["no_result"] + run["refused"] + run["tracebacks"]
    return problems + sum(run["rejected_by_code"].values())
