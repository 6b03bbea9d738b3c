"""`twentyone play`: the terminal game, on a database of its own in the user's data folder."""

import argparse
import ctypes
import getpass
import io
import locale
import logging
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs

from bot.cli.arguments import chosen_rules
from bot.errors import UsageError
from bot.frontends import console
from bot.screens import language


def run(args: argparse.Namespace, *, train: bool = False) -> None:
    rules, folder = chosen_rules(args), _data_folder()
    # A fault's details would wreck the frame. The file is made only if there is one.
    log = logging.FileHandler(folder / "play.log", encoding="utf-8", delay=True)
    logging.basicConfig(handlers=[log], format="%(asctime)s %(levelname)s %(message)s")
    logging.captureWarnings(True)
    logging.raiseExceptions = False  # The disk may be too full for the log as well.
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    with suppress(KeyboardInterrupt):
        signal.signal(signal.SIGINT, _interrupt_once)
        name = args.name or _login_name()
        console.play(folder / "play.db", rules, name, _system_language(), train=train)
        signal.signal(signal.SIGINT, signal.SIG_IGN)


def _interrupt_once(*_: object) -> None:
    """A second Ctrl-C must not cut short the closing of the database."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    raise KeyboardInterrupt


def _data_folder() -> Path:
    folder = platformdirs.user_data_path("twentyone", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(
            f"The game cannot keep your chips in {folder}: {error.strerror}."
        ) from None
    return folder


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError, ImportError):  # As in a container whose user has no name.
        return "Player"


def _system_language() -> str:
    """The first that the game speaks of those that the system asks for, or else ""."""
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    wanted = next(filter(None, settings), "")
    if not wanted and sys.platform == "win32":
        wanted = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return next(filter(None, map(language.find, wanted.split(":"))), "")
