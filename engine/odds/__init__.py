"""Exact expected values. Only `engine.odds.solver`, which makes a Solution, needs NumPy."""

from engine.odds.chances import Chances
from engine.odds.solution import Solution

__all__ = ["Chances", "Solution"]
