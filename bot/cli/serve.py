"""`twentyone`: run the bot, after a guided set-up if it has no token yet."""

import argparse
import sys

from bot import logs, running, settings
from bot.cli import first_run


def run(_: argparse.Namespace) -> None:
    chosen = settings.load()
    if not chosen.platforms and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        chosen = first_run.guide(chosen)
    chosen.require_token()
    logs.start(chosen.secrets)
    running.run(chosen)
