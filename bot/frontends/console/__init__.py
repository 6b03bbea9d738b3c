"""The terminal game: each set of rules is a community, and each name is a player in it."""

from pathlib import Path

from bot.frontends.console.client import connect
from bot.frontends.console.prompts import Prompts
from bot.frontends.console.window import Window
from engine import Rules


def play(database: Path, rules: Rules, name: str, locale: str, *, train: bool = False) -> None:
    """Returns when the player leaves. `locale` serves a player who has chosen no language."""
    with connect(database, rules, name, locale) as client:
        Prompts(client, Window()).run(train=train)
