"""`twentyone`: run the bot, after a guided set-up if it has no token yet."""

import argparse
import sys

from bot import logs, running, settings
from bot.cli import first_run
from bot.cli.check import NO_TOKEN
from bot.errors import UsageError


def run(_: argparse.Namespace) -> None:
    chosen = settings.load()
    if not chosen.platforms:
        if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
            raise UsageError(NO_TOKEN)
        chosen = first_run.guide(chosen)
    logs.start(chosen.secrets)
    running.run(chosen)
