import json
from pathlib import Path

import pytest

from tests.support.command_line import twentyone

CASES = json.loads((Path(__file__).parents[1] / "cases/rounds.json").read_text())["cases"]


def picked(actual, expected):
    """`actual` with only the keys that `expected` has, at every depth."""
    if isinstance(expected, dict):
        return {key: picked(actual[key], value) for key, value in expected.items()}
    if isinstance(expected, list):
        return [picked(*pair) for pair in zip(actual, expected, strict=True)]
    return actual


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_round(case):
    rules = [f"--rule={field}={value}" for field, value in case["rules"].items()]
    done = twentyone(
        *("replay", "--json", "--preset", case["preset"], *rules, "--bet", case["bet"]),
        *("--cards", " ".join(case["cards"]), "--moves", " ".join(case["moves"])),
    )
    assert picked(json.loads(done.stdout), case["expect"]) == case["expect"]
