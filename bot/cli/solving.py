"""What `odds` and `simulate` share: calling the solver, and putting an edge into words."""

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


def edge_in_words(edge: float) -> str:
    return f"{edge:.4%}" + (" (these rules favour the player)" if edge < 0 else "")
