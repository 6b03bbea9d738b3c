"""`twentyone train`: the terminal game, beginning with the trainer."""

import argparse

from bot.cli import play


def run(args: argparse.Namespace) -> None:
    play.run(args, train=True)
