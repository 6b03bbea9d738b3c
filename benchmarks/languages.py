"""A click in Russian against one in English."""

from functools import partial

from benchmarks.common import print_table
from benchmarks.loads import CPU, alternate, failures, load_bot, median_of
from bot.screens.buttons import LABELS
from bot.screens.language import serving, speaking
from engine import Move
from tests.support.command_line import ROOT

PLAYERS = 500


def _load_in(code):
    with speaking(serving(code)):
        hit, stand, decline = (LABELS[move]() for move in (Move.HIT, Move.STAND, Move.DECLINE))
    labels = ("--hit", hit, "--stand", stand, "--decline", decline)
    return partial(load_bot, "SQLite", ROOT, PLAYERS, "--locale", code, *labels)


def main():
    if serving("ru").code != "ru":
        print("There is no Russian catalogue, so both loads are answered in English.")
    results = alternate({("English",): _load_in("en-US"), ("Russian",): _load_in("ru")})
    english = median_of(results["English",], CPU)
    print_table(
        (f"{PLAYERS} players, medians", "CPU a click (ms)", "against English", "failures"),
        [
            (*key, f"{(cpu := median_of(runs, CPU)):.3f}", f"{cpu / english:.2f}", failures(runs))
            for key, runs in results.items()
        ],
    )
