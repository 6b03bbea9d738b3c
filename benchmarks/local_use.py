"""The command line from start to exit, the terminal game's answers, and the engine as a library."""

import subprocess
import sys
import time
import timeit
from collections import defaultdict
from pathlib import Path
from random import random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.common import print_table, sized
from bot.commands import COMMANDS
from bot.solving import solved
from engine import PRESETS, FairDeck, Game, Player
from tests.support.command_line import COMMAND, bare_environment
from tests.support.terminal_game import Home

RUNS = sized(15, quick=1)
# The terminal game's commands that only show something.
ASIDES = sorted(
    {name for name in COMMANDS if COMMANDS[name].terminal} - {"deal", "train", "puzzle"}
)
CALLS = {
    "--help": ["--help"],
    "replay": ["replay", "--cards", "8S 6D 8H KC 3D 9H 10C 7S", "--moves", "split double stand"],
    "replay, seven seats": ["replay", "--secret", "ab" * 32, *["--seat", "10:word"] * 7],
    "odds": ["odds", "--hand", "10 6", "--dealer", "10"],
    "odds --chart": ["odds", "--chart"],
    "simulate --rounds 100000": ["simulate", "--rounds", "100000"],
    "play, then quit": ["play"],
}


def command_line(folder):
    commands = {"python -c pass": [sys.executable, "-c", "pass"]}
    commands |= {f"twentyone {name}": [*COMMAND, *call] for name, call in CALLS.items()}
    seconds, environment = defaultdict(list), bare_environment(XDG_DATA_HOME=folder)
    for _ in range(RUNS):
        for name, command in commands.items():
            began = time.perf_counter()
            subprocess.run(command, input=b"", capture_output=True, check=True, env=environment)
            seconds[name].append(time.perf_counter() - began)
    bare = median(seconds["python -c pass"])
    return [
        (name, f"{median(s) * 1000:.0f}", f"{median(s) / bare:.1f}") for name, s in seconds.items()
    ]


def terminal(folder):
    """Its database holds one person's games, so it has one size."""
    seconds = defaultdict(list)
    with Home(Path(folder)).terminal() as game:

        def typed(label, line):
            began = time.perf_counter()
            game.child.sendline(line)
            game.child.expect(rb"\n(\x1b\[1m)?> ")
            seconds[label].append(time.perf_counter() - began)
            return game.child.before

        typed("rules", "rules")
        for _ in range(RUNS * 3):
            shown = typed("a bet", "1")
            while b"Another round?" not in shown:
                typed("hint", "hint")
                shown = typed("a move", "n")
            for aside in ASIDES:
                typed(aside, aside)
    return [(label, f"{median(times) * 1000:.1f}") for label, times in seconds.items()]


def library():
    solution, secret = solved(PRESETS["casino"]), bytes(32)

    def round_of(seats, deck=lambda: None):
        Game([Player() for _ in range(seats)], deck=deck()).run(solution.best)

    dealt = next(game for game in iter(Game, None) if not game.finished)
    calls = {
        "a round, one seat": lambda: round_of(1),
        "a round, seven seats": lambda: round_of(7),
        "a round from a FairDeck": lambda: round_of(
            1, lambda: FairDeck(secret, [str(random())], 6)
        ),
        "card art for a hand": lambda: str(dealt.players[0]),
        "Solution.values": lambda: solution.values(dealt),
    }
    return [
        (name, f"{median(timeit.repeat(call, number=1000)) * 1000:.1f}")
        for name, call in calls.items()
    ]


def main():
    with TemporaryDirectory() as folder:
        print_table(("start to exit", "ms", "against python -c pass"), command_line(folder))
        print_table(("in the terminal game", "ms to the next prompt"), terminal(folder))
    print_table(("in the library", "microseconds"), library())
