"""`twentyone play` as a real process, through pipes and through a pseudo-terminal."""

import os
import re
import subprocess

import pytest

from bot.frontends.console import presses
from bot.frontends.console.client import connect
from bot.frontends.console.plain_text import encodable
from bot.screens import language
from bot.screens.cards import SUIT_EMOJI
from bot.screens.language import speaking
from bot.screens.terminal import NOT_UNDERSTOOD
from engine import PRESETS, Move, Outcome
from tests.support.command_line import COMMAND, bare_environment, twentyone
from tests.support.reading import eventually, number_after, replayed
from tests.support.terminal_game import Home


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)


def unwrapped(text):
    return " ".join(text.split())


def test_twenty_one_has_no_bets_and_wins_at_once(home):
    game = home.arrange("twenty-one", "hit", Outcome.TWENTY_ONE)
    out = home.pipe(["maybe", "", "daily", "Y", "stats", "n", "rules"], "--preset", "twenty-one")
    before, _, after = out.rpartition("Another card? y or n")
    assert "Welcome, Ann!" in before and "Any 21 wins at once." in before
    assert before.count("not one of the choices") == 2 and "This game has no chips." in before
    assert "│?  │" in before and game.dealer.hand.cards[1].name not in before
    assert "21 wins at once." in after and "Win percentage 100% (1 of 1)" in after
    assert all(card.name in after for card in game.players[0].hand.cards + game.dealer.hand.cards)
    assert "Accuracy" in after, "statistics wait for the round to be graded"
    assert not re.search("Your bet|Balance|Stake|Luck|House edge", out)


def test_charlie_checks_the_bet_and_takes_only_y_and_n(home):
    home.arrange("charlie", "hit hit hit", Outcome.CHARLIE)
    out = home.pipe(["9", "1001", "lots", "-5", "20", "y", "y", "y"], "--preset", "charlie")
    for refusal in ("minimum bet is 10", "only 1,000 chips", "not a bet"):
        assert refusal in out
    assert out.count("Your bet?") == 5 and out.count("Another card? y or n") == 3
    assert "Charlie!" in out and "You won 20" in out and "Stake 20 · Balance 1,020" in out


def test_friendly_ties_when_both_bust(home):
    home.arrange("friendly", "hit", Outcome.BOTH_BUST)
    out = home.pipe(["yes", "50", ""], "--preset", "friendly")
    result, _, later = out.partition("Another round?")
    assert "but so does the dealer" in result and "Win percentage 0% (0 of 1)" in result
    assert "not one of the choices" in later and later.count("Dealer ·") == 1


def test_a_broke_player_claims_the_daily_chips_once(home):
    home.arrange("even-money", "stand", Outcome.LOWER)
    out = home.pipe(["all", "n", "y"], "--preset", "even-money")
    assert "You have 0 chips, and the minimum is 1. Claim the daily chips?" in out
    assert "Your bet? You have 500 chips" in out and "Enter bets 1,000" not in out
    home.arrange("even-money", "stand", Outcome.LOWER)
    out = home.pipe(["all", "n", "y"], "--preset", "even-money")
    assert "Claim" not in out and "after midnight UTC" in out and "already claimed" in out


@pytest.mark.parametrize(
    ("moves", "typed"),
    [
        ("split double stand", ["P", "r", "d", "Stand"]),
        ("decline surrender", ["", "r"]),
        ("insure hit stand", ["y", "h", "S"]),
    ],
)
def test_casino_moves(home, moves, typed):
    home.arrange("casino", moves)
    out = home.pipe(["25", *typed, "receipt", "y", ""])
    assert f'--bet 25 --moves "{moves}"' in out
    assert ("does not allow Surrender" in out) == ("split" in moves)
    assert "Stake " in out.rpartition("Enter bets 25.")[2]


def test_commands_work_at_the_prompts_with_or_without_a_slash(home):
    home.arrange("casino", "hit stand", Outcome.HIGHER)
    during = ["/help", "review", "hint", "", "/HINT", "style words", "h", "s"]
    after = ["review", "/stats", "rules", "history", "history 2", "fair MyPhrase", "/daily"]
    out = home.pipe(during + after)
    for expected in (
        *("How to play", "Finish a round first.", "A hint needs a hand", "Best move: "),
        *("a hidden card", "after a hint", "Accuracy", "House edge 0.33%"),
        *("1) won 10 · bet 10", "no such page", "Your phrase: MyPhrase", "Balance 1,510"),
    ):
        assert expected in unwrapped(out)
    assert not re.search("/(table|leaderboard|break|forget|house)|unfinished round[.] Here", out)
    assert replayed(out)["net"] == 10


def test_history_reaches_the_rounds_of_earlier_runs(home):
    home.database.parent.mkdir()
    with connect(home.database, PRESETS["even-money"], "Ann") as client:
        for bet in range(1, 8):
            shown = client.command("deal", bet=str(bet))
            if stand := presses.moves(shown).get(Move.STAND):
                client.press(stand)
    out = home.pipe(["history", "history 2", "receipt 6", "receipt 8"], "--preset", "even-money")
    assert "Type history 2" in out and "Type history 3" not in out
    assert re.search(r"7\) .* · bet 1 ", out) and "--bet 2" in out
    assert "no such round" in out


def test_each_name_and_each_set_of_rules_has_its_own_chips(home):
    def chips(*args):
        return number_after("You have", home.pipe([], *args))

    (home.path / ".env").write_text("DATABASE_URL=nonsense\n")
    elsewhere = {"DATABASE_URL": f"sqlite:///{home.path}/bot.db"}
    twentyone("play", cwd=home.path, env=home.env | elsewhere, input="daily\n")
    assert chips("--name", "ANN", "--rule", "decks=6") == 1500
    assert chips("--name", "Bob") == chips("--rule", "decks=2") == 1000
    assert not (home.path / "bot.db").exists()


def test_ascii_console_hostile_name_and_undecodable_input(home):
    name = "Zoë🂡 [/b]:smile:\x1b[2J\udcff"
    game = home.arrange("friendly", "stand", name=name)
    done = subprocess.run(
        [*COMMAND, "play", "--preset", "friendly", "--name", name],
        env=bare_environment(**home.env, PYTHONIOENCODING="ascii"),
        input=b"\xff\xfe\x00\nn\r\nhistory\nstyle line\n",
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    out = done.stdout.decode("ascii")
    assert "Welcome, Zo?? [/b]:smile: [2J!" in out and "\x1b" not in out
    cards = game.players[0].hand.cards
    assert "".join(f"| {card.code[-1]} |" for card in cards) in out
    assert " ".join(card.code for card in cards) in out
    assert "?" not in re.sub(r"Zo\?\?|card\?|round\?|\|\?  \|", "", out)


def test_play_loads_neither_discord_nor_numpy(home):
    env = home.env | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = twentyone("play", "--preset", "friendly", env=env, input="n\nstats\n")
    imported = set(re.findall(r"\| +(\w+)", done.stderr))
    assert "rich" in imported and not imported & {"discord", "numpy", "telegram", "dotenv"}


def test_a_reader_that_has_gone_is_no_error(home):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*COMMAND, "play"],
        env=bare_environment(**home.env),
        stdin=subprocess.DEVNULL,
        stdout=writer,
        stderr=subprocess.PIPE,
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def assert_refused(home, cause, *args):
    done = twentyone("play", *args, env=home.env)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr and done.stderr.count("\n") == 1


def test_mistakes_get_one_message(home):
    assert_refused(home, "decks must be", "--rule", "decks=9")
    home.database.parent.write_text("A file is in the folder's way.")
    assert_refused(home, f"cannot keep your chips in {home.database.parent}")
    home.database.parent.unlink()
    home.database.mkdir(parents=True)
    assert_refused(home, "cannot be used")


async def test_a_round_on_a_terminal(home):
    game = home.arrange("even-money", "stand", Outcome.HIGHER)
    with home.terminal("--preset", "even-money") as terminal:
        assert "Welcome, Ann!" in terminal.text
        assert "Welcome" not in terminal.type("50") and "│?  │" in terminal.text
        assert str(game.players[0]) in terminal.text
        assert "│?  │" not in terminal.type("n") and "Balance 1,050" in terminal.text
        assert "│ Win percentage 100% (1 of 1) │" in terminal.text
        assert "green" in terminal.colours()
        assert_refused(home, "Another twentyone is using")

        # The round is graded while the prompt waits.
        await eventually(lambda: home.stored("SELECT decisions FROM accounts") == [(1,)], 60)
        terminal.leave("\x03")


def test_a_narrow_window_without_colour(home):
    game = home.arrange("charlie", "hit hit hit", Outcome.CHARLIE)
    with home.terminal("--preset", "charlie", columns=18, NO_COLOR="1") as terminal:
        for line in ("", "y", "y", "y"):
            terminal.type(line)
        assert game.players[0].hand.draw(15) in terminal.text
        assert "Stake 10 · Balance 1,010" in unwrapped(terminal.text)
        assert terminal.colours() == {"default"}


def test_every_way_of_leaving_keeps_the_round(home):
    game = home.arrange("casino", "stand", Outcome.HIGHER)
    with home.terminal() as terminal:
        terminal.type("40")
        terminal.leave("\x03")
    for keys in ("\x04", "QUIT\n"):
        with home.terminal() as terminal:
            assert "unfinished round" in terminal.text and str(game.players[0]) in terminal.text
            assert "Stake 40 · Balance 960" in terminal.text
            terminal.leave(keys)
    assert "Balance 1,040" in home.pipe(["s"])
    assert not (home.database.parent / "play.log").exists()


def test_twice_the_bet_and_practice_when_broke(home):
    home.arrange("even-money", "stand", Outcome.LOWER)
    home.pipe(["daily", "500", "n"], "--preset", "even-money")
    home.arrange("even-money", "stand", Outcome.LOWER)
    out = home.pipe(["twice", "n"], "--preset", "even-money")
    assert "Stake 1,000 · Balance 0" in out and "Type practise to play without" in unwrapped(out)
    home.arrange("even-money", "stand", Outcome.HIGHER)
    out = home.pipe(["practice", "n", "", "balance"], "--preset", "even-money")
    result, _, later = out.partition("Another practice round?")
    assert "Practice win percentage 100% (1 of 1)" in result
    assert "Practice: no chips move." in later and "Balance 0" in later


def test_faces_have_coloured_suits(home):
    game = home.arrange("even-money", "stand")
    with home.terminal("--preset", "even-money") as terminal:
        terminal.type("style faces")
        shown = terminal.type("")
        cards = [*game.players[0].hand.cards, game.dealer.hand.cards[0]]
        assert all(card.value + SUIT_EMOJI[card.suit][0] in shown for card in cards)
        assert ("red" in terminal.colours()) == any(card.suit in "♡♢" for card in cards)


def test_the_trainer_the_puzzle_the_chart_and_awards(home):
    home.arrange("casino", "stand", Outcome.HIGHER)
    home.pipe(["40"])
    drill = ["hint", "", "n", "", "n", "n"]  # Any position takes n: it stands, or declines.
    lines = [*drill, "chart", "awards", "puzzle", *["n", ""] * 10, "s"]
    done = twentyone("train", env=home.env, input="\n".join(lines) + "\n")
    assert (done.returncode, done.stderr) == (0, "")
    training, _, puzzle = done.stdout.partition("Hand 1 of 10")
    assert training.count("Best move: ") == 2 and "There are no hints here" in training
    assert "Hard totals" in training and "By the book" in training
    assert puzzle.count("Best move: ") == 10 and re.search(r"Score \d+/10", puzzle)
    assert "Stake 40 · Balance 1,040" in puzzle and "/leaderboard" not in puzzle


def test_the_system_language_and_the_players_own(home):
    def welcome(code):
        with speaking(language.load(code)):
            return language.Message("Welcome, {name}!")(name="Ann")

    assert welcome("es") != welcome("ru") != welcome("en")
    assert welcome("es") in home.pipe([], LANG="es_MX.UTF-8")
    assert welcome("ru") in home.pipe(["language es"], LANGUAGE="xx:ru", LC_ALL="de_AT.UTF-8")
    assert welcome("es") in home.pipe([], LC_MESSAGES="ru_RU.UTF-8")


def test_english_letters_keep_their_moves_beside_a_languages_own_words(home):
    home.arrange("casino", "hit hit stand")
    out = home.pipe(["10", "sí", "H", "s", "receipt"], LANG="es_ES.UTF-8")
    assert '--moves "hit hit stand"' in out


@pytest.mark.parametrize(
    ("code", "lines"), [("pt_BR", ["s", "h", "s", "n"]), ("tr_TR", ["h", "e", "h", "s"])]
)
def test_a_letter_that_could_mean_yes_or_no_is_asked_again(home, code, lines):
    home.arrange("even-money", "hit stand")
    out = home.pipe(["", *lines, "receipt"], "--preset", "even-money", LANG=code)
    with speaking(language.serving(code)):
        assert unwrapped(out).count(NOT_UNDERSTOOD().replace("`", "")) == 2
    assert '--moves "hit stand"' in out


def test_russian_on_an_ascii_terminal(home):
    home.arrange("even-money", "hit stand")
    lines = ["", "da", "net", "receipt"]
    out = home.pipe(lines, "--preset", "even-money", LANG="ru_RU", PYTHONIOENCODING="ascii")
    assert out.isascii() and "??" not in out and '--moves "hit stand"' in out


@pytest.mark.parametrize(
    ("shown", "encoding", "expected"),
    [
        ("🏆 ¿Qué? «Größe» 1\u202f000", "ascii", 'Que? "Grosse" 1 000'),
        ("Ещё карту? Đặt cược, hayır", "ascii", "Eshche kartu? Dat cuoc, hayir"),
        ("Ещё 9♥ · é", "cp866", "Ещё 9H | e"),
    ],
)
def test_text_for_a_terminal_without_unicode(shown, encoding, expected):
    assert encodable(shown, encoding) == expected
