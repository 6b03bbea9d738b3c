"""The terminal game: each set of rules is a community, and each name is a player in it."""

from pathlib import Path

from bot.frontends.console.link import connect
from bot.frontends.console.prompts import Prompts
from bot.frontends.console.window import Window
from engine import Rules


def play(database: Path, rules: Rules, name: str) -> None:
    """Returns when the player leaves."""
    with connect(database, rules, name) as link:
        Prompts(link, Window()).run()
