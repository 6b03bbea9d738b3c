"""Call the solver in this process, importing NumPy only now."""

import os

from engine import Rules
from engine.odds import Solution

_THREAD_SETTINGS = ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


def solved(rules: Rules) -> Solution:
    # The matrices are too small to gain from threads. NumPy reads these when first imported.
    for setting in _THREAD_SETTINGS:
        os.environ.setdefault(setting, "1")
    from engine.odds.solver import solve

    return solve(rules)
