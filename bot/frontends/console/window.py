"""The terminal itself: screens drawn with Rich, and lines read from the player."""

import re
import sys

from rich.console import Console
from rich.panel import Panel
from rich.text import Text

from bot.screens import words
from bot.screens.model import Block, Bold, Code, Line, Name, Part, Screen, Span, Standout
from engine import Hand
from engine.cards import SUIT_LETTERS

_COLOURS = {"plain": "blue", "good": "green", "bad": "red", "even": "yellow"}
_STYLES: dict[type, str] = {Bold: "bold", Name: "bold", Standout: "bold", Code: "cyan"}
_LOOKALIKES = dict(zip("┌┐└┘─│·•›", "++++-||*>", strict=True))
_TO_ASCII = str.maketrans(_LOOKALIKES | SUIT_LETTERS)
_EMOJI = re.compile(r"[^\x00-\x7f]+ ?")


class _Console(Console):
    def on_broken_pipe(self) -> None:
        self.quiet = True
        raise BrokenPipeError  # Rich would exit with status 1.


class Window:
    """Everything is drawn as a Text, which Rich never reads as markup."""

    def __init__(self) -> None:
        self._console = _Console()

    def clear(self) -> None:
        """Start a new frame. Through a pipe, that is only a blank line."""
        self._console.print()
        self._console.clear()

    def show(self, screen: Screen) -> None:
        colour = _COLOURS[screen.tone]
        if screen.title:
            self._console.print(self._text((screen.title,)), style=f"bold {colour}")
        view = screen.round
        for part in screen.parts:
            if isinstance(part, Hand):
                self._draw(part, named=bool(view and view.finished))
            # A screen reader would spell a border out.
            elif isinstance(part, Standout) and view and view.style != "words":
                self._console.print(Panel.fit(self._text((part,)), border_style=colour))
            else:
                self.say(part)

    def say(self, part: Part) -> None:
        assert not isinstance(part, Hand)
        line = part if isinstance(part, tuple) else (part,)
        # A line break of ours would end up in what is copied.
        copied = any(isinstance(span, Block | Code) for span in line)
        self._console.print(self._text(line), soft_wrap=copied)

    def ask(self, question: str, choices: str) -> str:
        """The next line typed. Raises EOFError when there are no more."""
        self._console.print()
        self.say((Bold(question), f" {choices}"))
        self._console.print(Text("> ", "bold"), end="")
        line = ""
        try:
            line = sys.stdin.readline() if sys.stdin else ""
        finally:
            if not (line.endswith("\n") and sys.stdin.isatty() and sys.stdout.isatty()):
                self._console.print()  # No echo of the Enter key has ended the prompt's line.
        if not line:
            raise EOFError
        return line

    def _draw(self, hand: Hand, named: bool) -> None:
        art = self._text((hand.draw(self._console.width),))
        art.highlight_regex("[♡♢HD]", "red")
        self._console.print(art, soft_wrap=True)
        if named:
            self.say(words.cards(hand.cards, "words"))

    def _text(self, line: Line) -> Text:
        return Text.assemble(*[(self._plain(span), _STYLES.get(type(span), "")) for span in line])

    def _plain(self, span: Span) -> str:
        # A name keeps whichever of its letters the stream can encode.
        if isinstance(span, Name) or not self._console.options.ascii_only:
            return str(span)
        return _EMOJI.sub("", str(span).translate(_TO_ASCII))
