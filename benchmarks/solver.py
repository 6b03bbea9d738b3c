"""The time and memory of one whole solution, each in a new process with one BLAS thread."""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import median

from engine import PRESETS

RUNS = 5

_CHILD = """
import json, pickle, resource, sys, time
start = time.perf_counter()
from engine import PRESETS
from engine.odds.solver import solve
imported = time.perf_counter()
solution = solve(PRESETS[sys.argv[1]])
end = time.perf_counter()
if sys.platform == "linux":  # Here getrusage may give the parent's peak.
    peak = 1024 * int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
else:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(json.dumps([end - imported, end - start, peak / 1e6, len(pickle.dumps(solution)) / 1e6]))
"""


def measure(preset):
    threads = {"OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1"}
    output = subprocess.check_output(
        [sys.executable, "-c", _CHILD, preset],
        cwd=Path(__file__).parents[1],
        env=os.environ | threads,
    )
    return json.loads(output)


def main():
    print(f"| rules | solve, median of {RUNS} | with imports | peak memory | solution, pickled |")
    print("|---|---|---|---|---|")
    for preset in PRESETS:
        solve, whole, peak, size = map(median, zip(*map(measure, [preset] * RUNS), strict=True))
        print(f"| {preset} | {solve:.3f} s | {whole:.3f} s | {peak:.1f} MB | {size:.2f} MB |")


if __name__ == "__main__":
    main()
