"""Which question comes next, and what each answer asks of the Casino."""

from contextlib import suppress

from bot.casino.modes import PRACTICE
from bot.frontends.console import answers, commands, presses
from bot.frontends.console.client import Client
from bot.frontends.console.window import Window
from bot.screens import terminal as text
from bot.screens.buttons import PLAYS, Again, Back, Hint, Play, Review
from bot.screens.language import speaking
from bot.screens.model import Screen
from bot.screens.terminal import Question, Standing
from engine import Move


class _Leaving(Exception):
    pass


class _Handled(Exception):
    """The line was a command, which has been run. The next question may be another."""


class Prompts:
    def __init__(self, client: Client, window: Window) -> None:
        self._client = client
        self._window = window
        self._round: Screen | None = None  # The one on show; None while a bet is awaited.
        self._exercise: Screen | None = None  # Of the trainer or the puzzle. The round waits.

    def run(self, *, train: bool) -> None:
        with suppress(_Leaving, EOFError, KeyboardInterrupt):
            standing = self._client.standing()
            with speaking(standing.language):
                if train:
                    self._open_trainer()
                else:
                    self._open(standing)
            while True:
                standing = self._client.standing()
                with speaking(standing.language), suppress(_Handled):
                    self._take_turn(standing)
        standing = self._client.standing()
        with speaking(standing.language):
            self._window.say(text.goodbye(self._client.name, standing.playing))

    def _open(self, standing: Standing) -> None:
        self._window.clear()
        self._window.show(text.Opening(rules=standing.rules, name=self._client.name).screen())
        if standing.playing or not standing.rules.betting:
            # Under the instructions, which a new frame would wipe away unread.
            self._window.say("")
            self._show_round(self._client.command("deal"), new_frame=False)

    def _open_trainer(self) -> None:
        self._show_exercise(self._client.command("train"))
        self._window.say("")
        self._window.say(text.ABOUT_TRAINING())

    def _take_turn(self, standing: Standing) -> None:
        if self._exercise:
            self._ask_in_exercise(self._exercise)
        elif self._round and presses.moves(self._round):
            self._ask_for_move(self._round, standing)
        else:
            self._ask_for_round(standing)

    def _ask_for_move(self, round: Screen, standing: Standing) -> None:
        offered, (at, *_) = presses.moves(round), presses.of_kind(Play, round)
        insuring = Move.DECLINE in offered
        question = text.move_question(standing.rules, offered)
        typed, meant = self._ask(question, answers.INSURANCE if insuring else answers.MOVES)
        if typed == "hint":
            self._window.show(self._client.press(Hint(at.table, at.round, at.step)))
        elif meant or (insuring and not typed):
            # Even a move that is not on offer is sent, since its refusal says why.
            move = PLAYS[Move(meant or Move.DECLINE)](at.table, at.round, at.step)
            self._show_round(self._client.press(move))
        else:
            self._window.say(text.NOT_UNDERSTOOD())

    def _ask_in_exercise(self, exercise: Screen) -> None:
        if following := presses.following(exercise):
            typed, meant = self._ask(text.next_question(), answers.GO_ON)
            if meant == "no":
                self._leave_exercise()
                return
            press = following if meant or not typed else None
        else:
            offered = presses.moves(exercise)
            known = answers.INSURANCE if Move.DECLINE in offered else answers.MOVES
            typed, meant = self._ask(text.exercise_question(offered), known)
            press = offered.get(Move(meant)) if meant else None
        if press:
            self._show_exercise(self._client.press(press))
        else:
            self._window.say(text.NO_HINT_HERE() if typed == "hint" else text.NOT_UNDERSTOOD())

    def _leave_exercise(self) -> None:
        self._exercise = self._round = None
        if self._client.standing().playing:
            self._window.say("")
            self._show_round(self._client.command("deal"), new_frame=False)

    def _ask_for_round(self, standing: Standing) -> None:
        betting = standing.rules.betting
        again = presses.of_kind(Again, self._round) if self._round and standing.practising else []
        if again:
            question = text.practice_question(standing)
        elif standing.broke:
            question = text.broke_question(standing)
        elif self._round:
            question = text.again_question(standing)
        else:
            question = text.bet_question(standing)
        typed, meant = self._ask(question, answers.BETWEEN_ROUNDS)
        agreed = meant == "yes" or not typed
        if meant == "no":
            raise _Leaving
        if typed == "hint":
            self._window.say(text.HINT_NEEDS_A_HAND())
        elif meant == "practise":
            self._show_round(self._client.command("deal", game=PRACTICE.name))
        elif again and agreed:
            self._show_round(self._client.press(again[0]))
        elif standing.broke and agreed:
            self._round = None
            self._window.show(self._client.command("daily"))
        elif meant == "yes" and betting and self._round:
            self._round = None
        elif agreed or (betting and (meant or not answers.meaning(typed, answers.MOVES))):
            bet = str(2 * standing.usual_bet) if meant == "twice" else typed
            self._show_round(self._client.command("deal", bet=None if agreed else bet))
        else:
            self._window.say(text.NOT_UNDERSTOOD())

    def _ask(self, question: Question, known: answers.Answers) -> tuple[str, str | None]:
        """The line in lower case, and which of the known answers it is."""
        first, _, rest = " ".join(self._window.ask(question).split()).partition(" ")
        word = first.lower().removeprefix("/") or first  # A lone slash is not Enter.
        if commands.exists(word):
            self._run(word, rest)  # A phrase keeps its case.
            raise _Handled
        typed = f"{word} {rest.lower()}".strip()
        meant = answers.meaning(typed, known)
        if meant == "quit":
            raise _Leaving
        if isinstance(question, text.YesOrNo):
            shown = {words: self._window.plain(word) for words, word in question.shown().items()}
            if answers.could_be_opposite(typed, known, shown):
                return typed, None
        return typed, meant

    def _run(self, command: str, rest: str) -> None:
        screen = commands.run(self._client, command, rest)
        if command == "deal":
            self._show_round(screen)
            return
        if command in ("train", "puzzle"):
            self._show_exercise(screen)
            return
        # These change how the round looks, and more chips can bring more moves.
        if command in ("style", "language", "daily") and self._round and not self._exercise:
            for at in presses.of_kind(Play, self._round)[:1]:
                self._show_round(self._client.press(Back(at.table, at.round)))
        self._window.show(screen)

    def _show_round(self, screen: Screen, *, new_frame: bool = True) -> None:
        """A refusal leaves the round on show as it is."""
        finished = bool(presses.of_kind(Review, screen))
        if finished or presses.moves(screen):
            self._round, self._exercise = screen, None
            if new_frame:
                self._window.clear()
        self._window.show(screen, name_cards=finished)

    def _show_exercise(self, screen: Screen) -> None:
        """One that offers no way on, as the puzzle's score does, ends the exercises."""
        if presses.moves(screen):
            self._window.clear()
        elif presses.following(screen):
            screen.title = ""  # It stands under its question, which has the same one.
        self._window.show(commands.without_chat_commands(screen))
        if presses.moves(screen) or presses.following(screen):
            self._exercise = screen
        else:
            self._leave_exercise()
