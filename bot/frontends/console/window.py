"""The terminal itself: screens drawn with Rich, and lines read from the player."""

import sys

from rich.console import Console
from rich.panel import Panel
from rich.text import Text

from bot.frontends.console.plain_text import encodable
from bot.screens import cards, markup
from bot.screens.model import Block, Screen, Standout
from bot.screens.terminal import Question
from engine import Hand

_COLOURS = {"plain": "blue", "good": "green", "bad": "red", "even": "yellow"}
_STYLES = {"bold": "bold", "name": "bold", "code": "cyan"}
_FACES = {r"\w+[♥♦]": "red on bright_white", r"\w+[♠♣]": "black on bright_white"}
_AS_EMOJI = "\ufe0f"  # Terminals disagree on how wide this makes a suit.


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

    def show(self, screen: Screen, *, name_cards: bool = False) -> None:
        colour = _COLOURS[screen.tone]
        if screen.title:
            self._console.print(self._text(screen.title), style=f"bold {colour}")
        for part in screen.parts:
            if isinstance(part, Hand):
                self._draw(part, name_cards)
            elif isinstance(part, Block):
                self._console.print(Text(self.plain(part)), soft_wrap=True)
            # A screen reader would spell a border out.
            elif isinstance(part, Standout) and screen.style != "words":
                self._console.print(Panel.fit(self._text(f"**{part}**"), border_style=colour))
            else:
                self.say(part)

    def say(self, line: str) -> None:
        # A line break of ours would end up in what is copied.
        copied = any(kind == "code" and len(piece) > 32 for kind, piece in markup.spans(line))
        self._console.print(self._text(line), soft_wrap=copied)

    def ask(self, question: Question) -> str:
        """The next line typed. Raises EOFError when there are no more."""
        self._console.print()
        self.say(f"**{question.asked}** {question.how_to_answer}")
        line = ""
        try:
            self._console.print(Text("> ", "bold"), end="")
            line = sys.stdin.readline() if sys.stdin else ""
        finally:
            if not (line.endswith("\n") and sys.stdin.isatty() and sys.stdout.isatty()):
                self._console.print()  # No echo of the Enter key has ended the prompt's line.
        if not line:
            raise EOFError
        return line

    def _draw(self, hand: Hand, named: bool) -> None:
        art = Text(self.plain(hand.draw(self._console.width)))
        art.highlight_regex("[♡♢HD]", "red")
        self._console.print(art, soft_wrap=True)
        if named:
            self.say(cards.cards(hand.cards, "words"))

    def _text(self, line: str) -> Text:
        text = Text()
        for kind, piece in markup.spans(line):
            # A name keeps whichever of its letters the stream can encode.
            text.append(piece if kind == "name" else self.plain(piece), _STYLES.get(kind))
        for card, style in _FACES.items():
            text.highlight_regex(card, style)
        return text

    def plain(self, text: str) -> str:
        """As this terminal shows it."""
        text = text.replace(_AS_EMOJI, "")
        return encodable(text, self._console.encoding) if self._console.options.ascii_only else text
