"""Which question comes next, and what each answer asks of the Casino."""

from contextlib import suppress

from bot.frontends.console import wording
from bot.frontends.console.asides import ASIDES
from bot.frontends.console.link import Link
from bot.frontends.console.window import Window
from bot.screens import buttons
from bot.screens.model import Name, Screen
from bot.screens.views import RoundView
from engine import Move

_YES, _NO, _QUIT = ("y", "yes"), ("n", "no"), ("quit", "q", "exit")
_MOVES = {
    **{move.value: move for move in wording.LETTERS},
    **{letter: move for move, letter in wording.LETTERS.items()},
    **dict.fromkeys(_YES, Move.HIT),
    **dict.fromkeys(_NO, Move.STAND),
}
_INSURANCE_ANSWERS = {
    **dict.fromkeys((*_YES, "i", "insure", "insurance"), Move.INSURE),
    **dict.fromkeys((*_NO, "", "d", "decline", "no insurance"), Move.DECLINE),
}
_NOT_UNDERSTOOD = "That is not one of the choices. Type help for help, or quit to leave."


class _Leaving(Exception):
    pass


class Prompts:
    def __init__(self, link: Link, window: Window) -> None:
        self._link = link
        self._window = window
        self._round: RoundView | None = None  # The one on show; None while a bet is awaited.

    def run(self) -> None:
        with suppress(_Leaving, EOFError, KeyboardInterrupt):
            self._open()
            while True:
                if self._round and not self._round.finished:
                    self._ask_for_move(self._round)
                else:
                    self._ask_for_round()
        kept = "Your round will be waiting." if self._link.purse().playing else "Come back soon."
        self._window.say(("Goodbye, ", Name(self._link.name), f". {kept}"))

    def _open(self) -> None:
        link, window = self._link, self._window
        window.clear()
        window.show(wording.opening(link.rules, link.name))
        if link.purse().playing or not link.rules.betting:
            # Under the instructions, which a new frame would wipe away unread.
            first = link.command("deal")
            first.title, self._round = "", first.round
            window.say("")
            window.show(first)

    def _ask_for_move(self, view: RoundView) -> None:
        moves = view.seats[0].moves
        answer = self._ask(wording.move_question(view.rules, moves))
        if answer is None:
            return
        known = _INSURANCE_ANSWERS if Move.DECLINE in moves else _MOVES
        if verb := "hint" if answer == "hint" else known.get(answer):
            self._show(self._link.press(buttons.data(verb, view.table, view.round, view.step)))
        else:
            self._window.say(_NOT_UNDERSTOOD)

    def _ask_for_round(self) -> None:
        rules, purse = self._link.rules, self._link.purse()
        if purse.broke:
            question = wording.broke_question(rules, purse)
        elif self._round:
            question = wording.again_question(rules, purse)
        else:
            question = wording.bet_question(rules, purse)
        answer = self._ask(question)
        if answer is None:
            return
        if answer in _NO:
            raise _Leaving
        if answer == "hint":
            self._window.say("A hint needs a hand in play. Type review to go over your last.")
        elif purse.broke and answer in (*_YES, ""):
            self._round = None
            self._show(self._link.command("daily"))
        elif answer in _YES and rules.betting and self._round:
            self._round = None
        elif answer in (*_YES, "") or (rules.betting and answer not in _MOVES):
            self._show(self._link.command("deal", bet=None if answer in _YES else answer))
        else:
            self._window.say(_NOT_UNDERSTOOD)

    def _ask(self, question: wording.Question) -> str | None:
        """The answer in lower case, or None if it was a command, which has now been run."""
        typed = self._window.ask(*question).split()
        word = typed[0].lower().removeprefix("/") if typed else ""
        rest = " ".join(typed[1:])  # A phrase keeps its case.
        if word in _QUIT:
            raise _Leaving
        if word == "deal":  # The shared screens say that this starts a round or brings it back.
            self._show(self._link.command("deal", bet=rest))
        elif word in ASIDES:
            answer = ASIDES[word](self._link, rest)
            # A style changes how the cards look, and more chips can bring more moves.
            if word in ("style", "daily") and (view := self._round) and not view.finished:
                # Until its round is over, this button only redraws it.
                self._show(self._link.press(buttons.data("again", view.table, view.round)))
            self._show(answer)
        else:
            # A lone slash is not Enter.
            return " ".join([word or "/", *typed[1:]]).lower() if typed else ""
        return None

    def _show(self, screen: Screen) -> None:
        if screen.round:
            self._round = screen.round
            self._window.clear()
        self._window.show(screen)
