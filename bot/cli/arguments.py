"""What may be typed after `twentyone`."""

import argparse
import re
from typing import NoReturn

from bot.errors import UsageError
from engine import PRESETS, Rules
from engine.rules import FIELDS, preset_named


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # argparse quotes what it did not expect, which may be a database URL or a token.
        message = re.sub(r"\S*://.*|\S{40,}", "[hidden]", message)
        raise UsageError(f"{message}. See {self.prog} --help.")


def parser() -> argparse.ArgumentParser:
    top = _Parser(
        prog="twentyone",
        description="Blackjack for Discord, Telegram and the terminal. "
        "With no command, runs the bot.",
    )
    top.add_argument("--version", action="store_true", help="print the version")
    commands = top.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str, *options: _Parser) -> _Parser:
        return commands.add_parser(name, help=summary, description=summary, parents=options)

    rules = _Parser(add_help=False)
    rules.add_argument("--preset", default="casino", help=f"{', '.join(PRESETS)} (default: casino)")
    rules.add_argument(
        "--rule",
        action="append",
        default=[],
        metavar="FIELD=VALUE",
        help=f"change one rule; may be repeated. Fields: {', '.join(FIELDS)}",
    )
    json = _Parser(add_help=False)
    json.add_argument("--json", action="store_true", help="print one JSON object")
    name = _Parser(add_help=False)
    name.add_argument("--name", help="who is playing; each name has its own chips")

    command("play", "play in the terminal", rules, name)
    command("train", "practise the best moves, one position after another", rules, name)

    command("check", "try the settings, tokens and database, and print the invite link")

    replay = command("replay", "play a round from given cards or a revealed secret", rules, json)
    source = replay.add_mutually_exclusive_group(required=True)
    source.add_argument("--cards", help='in the order dealt, as "8S 6D 8H KC"')
    source.add_argument("--secret", metavar="HEX", help="the 64 hex digits on a receipt")
    add = replay.add_argument
    add("--phrase", help="the player's phrase on a receipt")
    add("--bet", type=whole_number, help="default: 1")
    add("--seat", action="append", metavar="BET:PHRASE", help="once for each seat of a table")
    add("--moves", default="", help='as "hit stand", or at a table "2:hit 1:stand"')

    add = command("odds", "a hand's values, the house edge or the chart", rules, json).add_argument
    add("--hand", help='ranks without suits, as "10 6"')
    add("--dealer", metavar="RANK", help="the dealer's upcard")
    add("--chart", action="store_true", help="print the strategy chart")

    add = command("simulate", "play many rounds with the coach's moves", rules, json).add_argument
    add("--rounds", type=whole_number, required=True, metavar="N")
    add("--seed", type=int, help="the same seed gives the same result")

    importing = command("import", "set a community's balances from a file, after a preview", json)
    place = importing.add_mutually_exclusive_group(required=True)
    place.add_argument("--discord", type=_server_id, metavar="SERVER_ID")
    place.add_argument("--telegram", type=_group_id, metavar="CHAT_ID", help="as -1001234567890")
    add = importing.add_argument
    add("file", metavar="FILE", help="a table of ids and balances, or another bot's JSON")
    add("--yes", action="store_true", help="carry it out; without this, nothing is changed")

    add = command("copy", "copy one database to another: backup, restore or move").add_argument
    add("source", metavar="FROM", help="sqlite:///twentyone.db or postgres://...")
    add("target", metavar="TO", help="a database that holds no data yet")
    return top


def whole_number(text: str) -> int:
    if not re.fullmatch(r"[1-9]\d{0,14}|[1-9]\d{0,2}([,_]\d{3}){1,4}", text.strip()):
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a whole number of 1 or more")
    return int(text.replace(",", ""))


def _server_id(text: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,18}", text.strip()) or int(text) >= 2**63:
        raise argparse.ArgumentTypeError(f"{text[:30]!r} is not a server's id, which is all digits")
    return int(text)


def _group_id(text: str) -> int:
    if not re.fullmatch(r"-[1-9][0-9]{0,15}", text.strip()):
        raise argparse.ArgumentTypeError(f"{text[:30]!r} is not a group's id, which starts with -")
    return int(text)


def words(text: str) -> list[str]:
    """The items of a list typed with spaces or commas between them."""
    return text.replace(",", " ").split()


def chosen_rules(args: argparse.Namespace) -> Rules:
    changes = {}
    for rule in args.rule:
        field, equals, value = rule.partition("=")
        if not equals:
            raise UsageError(f"--rule takes FIELD=VALUE, as in decks=2, not {rule!r}.")
        changes[field] = value
    return PRESETS[preset_named(args.preset)].changed(changes)
