"""Play `twentyone play` as a real process, with the cards that a test needs."""

import sqlite3
from contextlib import closing, contextmanager

import pexpect
import pyte

from bot.frontends.console.client import connect
from engine import PRESETS, FairDeck, Game, Player, RuleError
from tests.support.command_line import COMMAND, bare_environment, twentyone


class Home:
    """One user's data folder, and the games played on it."""

    def __init__(self, path):
        self.path = path
        self.database = path / "twentyone/play.db"
        self.env = {"XDG_DATA_HOME": str(path), "LOGNAME": "Ann"}

    def stored(self, sql):
        with closing(sqlite3.connect(self.database)) as database:
            return database.execute(sql).fetchall()

    def arrange(self, preset, moves, outcome=None, name="Ann"):
        """Choose a phrase with which these moves end the next round so. Returns that game."""
        rules = PRESETS[preset]
        self.database.parent.mkdir(exist_ok=True)
        with connect(self.database, rules, name) as client:
            client.command("fair")
            ((secret,),) = self.stored("SELECT next_secret FROM accounts WHERE next_secret <> ''")
            for phrase in map(str, range(10**6)):
                game = Game(Player(), rules, FairDeck(bytes.fromhex(secret), [phrase], rules.decks))
                try:
                    for move in moves.split():
                        game.apply(move)
                except RuleError:
                    continue
                if game.finished and outcome in (None, game.players[0].hand.outcome):
                    client.command("fair", phrase=phrase)
                    return game
        raise AssertionError(f"no phrase suits {moves!r}")

    def pipe(self, lines, *args, **env):
        typed = "".join(f"{line}\n" for line in lines)
        done = twentyone("play", *args, env=self.env | env, input=typed)
        assert (done.returncode, done.stderr) == (0, "")
        assert "\x1b" not in done.stdout
        return done.stdout

    @contextmanager
    def terminal(self, *args, columns=80, **env):
        env = bare_environment(**self.env, TERM="xterm-256color", **env)
        command = [*COMMAND[1:], "play", *args]
        with pexpect.spawn(COMMAND[0], command, env=env, dimensions=(40, columns)) as child:
            yield Terminal(child, columns)


class Terminal:
    def __init__(self, child, columns):
        child.timeout, child.delaybeforesend = 60, None
        self.child, self.screen = child, pyte.Screen(columns, 40)
        self._stream = pyte.ByteStream(self.screen)
        self._await_prompt()

    def _await_prompt(self):
        self.child.expect(rb"\n(\x1b\[1m)?> ")
        self._stream.feed(self.child.before + self.child.after)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def type(self, line):
        self.child.sendline(line)
        self._await_prompt()
        return self.text

    def colours(self):
        return {cell.fg for row in self.screen.buffer.values() for cell in row.values()}

    def leave(self, keys):
        self.child.send(keys)
        self.child.expect(pexpect.EOF)
        assert self.child.wait() == 0
        last_lines = self.child.before.decode().split("\n")[1:]
        assert len(last_lines) == 2 and last_lines[0].startswith("Goodbye"), last_lines
