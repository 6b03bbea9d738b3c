"""`twentyone --version`."""

import argparse
from importlib.metadata import version


def run(_: argparse.Namespace) -> None:
    print(f"twentyone {version('twentyone-bot')}")
