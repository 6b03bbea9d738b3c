"""Every screen of the game, played once and then rendered in any language.

`python -m tests.locales.tour CODE` prints them for a reader, and then each message they left out.
"""

import argparse
import asyncio
import re
import tempfile
from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

from msgspec import Struct
from msgspec.structs import replace

from bot.commands import COMMANDS
from bot.frontends.console.commands import usages
from bot.frontends.telegram import menu
from bot.screens import language, markup, terminal
from bot.screens.admin.house import ABOUT_HOUSE
from bot.screens.balance_files import Line
from bot.screens.buttons import LABELS
from bot.screens.formatting import Moment, Percent
from bot.screens.language import _, plural, speaking
from bot.screens.model import Screen
from engine import PRESETS, Move
from tests.locales import route
from tests.locales.recording import Stop, recorded_lounge
from tools import locales

# For a message that is shown out of its screen. Any other placeholder becomes a number.
_SAMPLES = {
    name: value
    for names, value in {
        "name admin player group": "Ann",
        "when until date ends": Moment(1_900_000_000),
        "rate chance share": Percent(0.42),
        "card cards hand": "10♧ 6♡",
        "more why how kept choices": "[…]",
        "own dealer total": 17,
        "number right asked hands seat season rank": 3,
        "where": Line(4),
        "move best": LABELS[Move.STAND],
        "other moves": LABELS[Move.HIT],
        "command": "history",
        "hash": "0f" * 32,
    }.items()
    for name in names.split()
}


@cache
def recorded():
    """The Recorder of one whole tour."""

    async def play(folder):
        async with recorded_lounge(f"sqlite:///{folder}/tour.db") as lounge:
            for leg in route.LEGS:
                await leg(lounge)
        return lounge.casino

    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(play(folder))


def chat_stops():
    usage = [menu.house(), *map(menu.usage, COMMANDS.values())]
    return [*recorded().stops, *(Stop("a command typed wrongly", facts) for facts in usage)]


class Questions(Struct):
    standing: terminal.Standing

    def screen(self):
        standing, casino = self.standing, self.standing.rules
        asked = [
            terminal.bet_question(standing),
            terminal.move_question(casino, list(terminal.MOVES)),
            terminal.move_question(casino, [Move.INSURE, Move.DECLINE]),
            terminal.move_question(PRESETS["even-money"], [Move.HIT, Move.STAND]),
            terminal.next_question(),
            terminal.again_question(standing),
            terminal.again_question(replace(standing, can_bet_usual=False)),
            terminal.practice_question(standing),
            terminal.practice_question(replace(standing, broke=True)),
            terminal.broke_question(replace(standing, balance=0)),
            terminal.broke_question(replace(standing, balance=0, daily="claimed")),
        ]
        # The letters of the moves are the same in every language.
        lines = [re.sub(r"\[\w]", r"`\g<0>`", " ".join(question)) for question in asked]
        return Screen("", [*lines, terminal.goodbye("ann", playing=True)])


def terminal_stops():
    standing = terminal.Standing(
        rules=PRESETS["casino"],
        language=language.ENGLISH,
        balance=12345,
        usual_bet=50,
        can_bet_usual=True,
        broke=False,
        playing=False,
        practising=False,
        daily="waiting",
    )
    screens = [
        *(terminal.Opening(rules=rules, name="ann") for rules in PRESETS.values()),
        terminal.HowToPlay(rules=standing.rules, commands=usages(betting=True)),
        Questions(standing),
    ]
    return [Stop("the terminal", facts) for facts in screens]


def descriptions(code):
    """What the menus say: each command, option and choice, with its line."""
    with speaking(language.load(code)):
        found = [("/house", "", ABOUT_HOUSE())]
        for name, command in COMMANDS.items():
            found.append((f"/{name}", "", command.summary()))
            for option in command.options:
                found.append((f"/{name} {option.name}", "", option.summary()))
                values = option.suggest("", {}) if option.suggest else option.choices
                found += [
                    (f"/{name} {option.name}", v, line()) for v, line in values.items() if line
                ]
    return found


def with_samples(english, count=2):
    """A message, given as its English forms, in the current language."""
    facts = {name: _SAMPLES.get(name, 1250) for name in re.findall(r"{(\w+)", "".join(english))}
    return plural(*english, **facts | {"count": count}) if english[1:] else _(*english, **facts)


@contextmanager
def messages_used(code):
    """A set that gains the English of each message that is looked up."""
    used, catalogue = set(), language.load(code).catalogue

    def noting(look_up):
        return lambda english, *more: used.add(english) or look_up(english, *more)

    with patch.multiple(
        catalogue, gettext=noting(catalogue.gettext), ngettext=noting(catalogue.ngettext)
    ):
        yield used


def printed(screen):
    lines = [screen.title] * bool(screen.title) + [str(part) for part in screen.parts]
    lines += [" ".join(f"[ {button.label} ]" for button in row) for row in screen.buttons]
    if not set(screen.brief) <= set(lines):
        lines.append(f"(pop-up) {' '.join(screen.brief)}")
    text = markup.NAME.sub(r"\1", "\n".join(lines))
    return re.sub(r"<t:\d+:R>", '<countdown, as "in 30 seconds">', text)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.locales.tour")
    parser.add_argument("code", choices=language.codes())
    code, stops, seen = parser.parse_args().code, chat_stops() + terminal_stops(), set()
    with messages_used(code) as used:
        print("=== the command menus")
        for where, value, line in descriptions(code):
            print(f"{where} {value}".strip(), "→", line)
        for stop in stops:
            seen |= used
            screen = stop.screen(code)
            if used - seen:  # Many screens differ only in their cards.
                print(f"\n=== {stop.cause}\n{printed(screen)}")
    print("\n=== other messages, with made-up values")
    with speaking(language.load(code)):
        for entry in locales.extract():
            if entry.id and (english := locales.forms(entry.id))[0] not in used:
                counts = (1, 2, 5, 21) if entry.pluralizable else (2,)
                filled = " | ".join(with_samples(english, count) for count in counts)
                print(f"({entry.locations[0][0].removeprefix('bot/screens/')}) {filled}")


if __name__ == "__main__":
    main()
