import json
import os
import signal
import statistics
import subprocess
import sys
from dataclasses import replace

import pexpect
import psutil
import pytest

from bot.cli.batches import BATCH_ROUNDS, Job, cores, playing
from bot.solving import solved
from engine import PRESETS
from engine.odds.simulation import Tally, play_rounds
from tests.support.command_line import COMMAND, bare_environment, twentyone
from tests.support.processes import has_ended
from tests.support.reading import eventually

ENDLESS = ["simulate", "--preset", "charlie", "--rounds", "1,000,000,000,000"]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a pseudo-terminal")


def simulate(*args):
    done = twentyone("simulate", *args)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize(
    "call",
    [
        "--preset casino",
        "--preset twenty-one",
        "--preset charlie --rule both_bust_push=on --rule max_hands=4 --rule double_on=any",
    ],
)
def test_the_real_game_agrees_with_the_solver(call):
    report = json.loads(simulate(*call.split(), "--rounds", 150_001, "--seed", 21, "--json"))
    assert report["rounds"] == 150_001
    assert 0.2 < report["standard_error_percent"] < 0.4
    gap = report["house_edge_percent"] - report["exact_house_edge_percent"]
    assert abs(gap) < 3.5 * report["standard_error_percent"]


def test_a_seed_gives_the_same_result_on_any_number_of_cores():
    rules = PRESETS["charlie"]
    job = Job(rules, solved(rules), 3 * BATCH_ROUNDS + 7, seed=1)
    with playing(job, 1) as alone, playing(job, 3) as shared:
        batches = list(alone)
        assert list(shared) == batches
    assert len(set(batches)) == 4
    assert replace(job, seed=2).play(0) != batches[0]


def test_the_seed_that_is_printed_repeats_the_run():
    call = ("--preset", "friendly", "--rounds", 2000)
    first = simulate(*call)
    assert simulate(*call, "--seed", first.split()[-1]) == first


def test_the_edge_and_its_error_are_the_usual_statistics():
    nets = [10, -10, 15, -20, 0, -10]
    tally = sum((Tally(1, net, net * net) for net in nets), Tally())
    assert tally.house_edge == pytest.approx(-statistics.mean(nets) / 10)
    assert tally.standard_error == pytest.approx(statistics.stdev(nets) / 10 / len(nets) ** 0.5)
    assert Tally(1, 10, 100).standard_error is None


def test_each_round_has_a_full_shoe_and_no_card_twice():
    seen = set()

    def stand(game, seat):
        cards = [*game.players[0].hand.cards, *game.dealer.hand.cards]
        assert len({(card.value, card.suit) for card in cards}) == 4
        assert len(game.dealer.deck) == 48
        seen.add(cards[0].code)
        return "stand"

    play_rounds(PRESETS["charlie"], stand, 1000, "seed")
    assert len(seen) == 52


@posix
async def test_a_terminal_shows_progress_and_ctrl_c_leaves_nothing_behind():
    environment = bare_environment(TERM="xterm")
    with pexpect.spawn(COMMAND[0], COMMAND[1:] + ENDLESS, env=environment, timeout=60) as terminal:
        terminal.expect(r"Playing 1,000,000,000,000 rounds.*\d+:\d\d:\d\d")
        children = psutil.Process(terminal.pid).children()
        terminal.sendintr()
        terminal.expect(pexpect.EOF)
    assert b"Traceback" not in terminal.before
    assert terminal.exitstatus == 130
    await all_end(children)


@posix
@pytest.mark.skipif(cores() < 2, reason="one core needs no workers")
@pytest.mark.parametrize(("victim", "status"), [("parent", -signal.SIGTERM), ("worker", 2)])
async def test_when_one_process_is_ended_the_others_stop(victim, status):
    options = {"env": bare_environment(), "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(COMMAND + ENDLESS, **options) as parent:
        try:
            workers = await eventually(lambda: all_at_work(parent.pid), 60)
            os.kill(parent.pid if victim == "parent" else workers[0].pid, signal.SIGTERM)
            _, complaint = parent.communicate(timeout=60)
        finally:
            parent.kill()
    assert parent.returncode == status
    assert "Traceback" not in complaint
    await all_end(workers)


def all_at_work(pid):
    busy = [child for child in psutil.Process(pid).children() if child.cpu_times().user > 0.2]
    return len(busy) == cores() and busy


async def all_end(processes):
    try:
        await eventually(lambda: all(map(has_ended, processes)), 60)
    finally:
        for process in processes:
            if not has_ended(process):
                process.kill()
