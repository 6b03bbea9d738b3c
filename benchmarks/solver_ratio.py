"""The time to solve the casino game in each checkout, in alternate runs on one thread."""

import subprocess
import sys
from statistics import median

from benchmarks.common import checkouts, print_table, sized
from tests.support.command_line import bare_environment

_CHILD = """
import time
from engine import PRESETS
from engine.odds.solver import solve
began = time.perf_counter()
solve(PRESETS["casino"])
print(time.perf_counter() - began)
"""


def _solve_in(folder):
    env = bare_environment(PYTHONPATH=str(folder), OPENBLAS_NUM_THREADS="1")
    return float(subprocess.check_output([sys.executable, "-c", _CHILD], cwd=folder, env=env))


def main():
    turns = [[*map(_solve_in, checkouts().values())] for _ in range(sized(7, quick=1))]
    medians = [median(times) for times in zip(*turns, strict=True)]
    print_table(
        ("solving the casino game", "seconds", "against the last row"),
        [
            (name, f"{seconds:.3f}", f"{seconds / medians[-1]:.2f}")
            for name, seconds in zip(checkouts(), medians, strict=True)
        ],
    )
