"""What the trainer asks next, and what it remembers of a learner."""

from collections import Counter
from random import Random

from msgspec import Struct

from bot.casino import positions
from bot.casino.positions import Judge, Position
from bot.screens.decision import Decision
from engine import Hand, Move
from engine.rules import RuleValue

MISTAKES_KEPT = 30
ANSWERS_KEPT = 100
# A mistake comes back after this many other questions. Right after the last gap, it is learnt.
GAPS = (3, 12, 40)
_LAPS = 4


class Mistake(Struct, array_like=True):
    position: Position
    cost: float  # In bets.
    due: int  # A count of answers.
    times_right: int = 0


class Progress(Struct, omit_defaults=True):
    question: Position | None = None
    token: int = 0  # The question's buttons carry it.
    rules: tuple[RuleValue, ...] = ()  # Those under which it was asked.
    move: Move | None = None  # Once it is answered.
    answers: int = 0
    run: int = 0
    best_run: int = 0
    recent: list[tuple[str, float]] = []  # Each answer's kind of hand, and its cost if wrong.
    mistakes: list[Mistake] = []
    place: int = 0  # In the endless laps of all the cells.
    entries_read: int = 0  # Of the ledger.

    def ask(self, judge: Judge, random: Random) -> None:
        """The costliest mistake that is due, or else something new."""
        if self.rules != judge.rules.play.values:
            self.mistakes = [old for old in self.mistakes if judge.weigh(old.position)]
        due = [mistake for mistake in self.mistakes if mistake.due <= self.answers]
        worst = max(due, key=lambda mistake: mistake.cost, default=None)
        self.question = worst.position if worst else self._new_position(judge, random)
        self.token, self.rules, self.move = random.getrandbits(31), judge.rules.play.values, None

    def _new_position(self, judge: Judge, random: Random) -> Position:
        """Laps, unlike random draws, leave no cell unasked for long."""
        cells = positions.cells()
        self.place = self.place or random.randrange(_LAPS * len(cells))
        while True:
            self.place += 1
            lap, number = divmod(self.place, len(cells))
            asked = positions.deal(cells[number], random)
            laps = _laps_asked_in(decision) if (decision := judge.weigh(asked)) else 0
            if (lap + number) * laps % _LAPS < laps:
                return asked

    def answer(self, decision: Decision) -> None:
        asked = positions.position_of(decision)
        self.move, self.answers = decision.move, self.answers + 1
        self.run = self.run + 1 if decision.right else 0
        self.best_run = max(self.best_run, self.run)
        cost = 0 if decision.right else round(decision.cost, 4)
        self.recent = [*self.recent, (asked.cell.kind, cost)][-ANSWERS_KEPT:]
        if not decision.right:
            self.note_mistake(decision, after=GAPS[0])
        elif (old := self.mistake_like(asked)) and old.due < self.answers:
            old.times_right += 1
            if old.times_right < len(GAPS):
                old.due = self.answers + GAPS[old.times_right]
            else:
                self.mistakes.remove(old)

    def note_mistake(self, decision: Decision, after: int = 0) -> None:
        """When there are too many to keep, the cheapest goes."""
        asked = positions.position_of(decision)
        if old := self.mistake_like(asked):
            self.mistakes.remove(old)
        self.mistakes.append(Mistake(asked, round(decision.cost, 4), due=self.answers + after))
        self.mistakes.sort(key=lambda mistake: mistake.cost, reverse=True)
        del self.mistakes[MISTAKES_KEPT:]

    def mistake_like(self, asked: Position) -> Mistake | None:
        cell = asked.cell
        return next((old for old in self.mistakes if old.position.cell == cell), None)

    def weakest_kinds(self) -> list[tuple[str, int, int]]:
        """Each kind with a recent mistake, how many were right, and of how many. Worst first."""
        asked = Counter(kind for kind, _ in self.recent)
        wrong = Counter(kind for kind, cost in self.recent if cost)
        kinds = sorted(wrong, key=lambda kind: wrong[kind] / asked[kind], reverse=True)
        return [(kind, asked[kind] - wrong[kind], asked[kind]) for kind in kinds]

    def average_cost(self) -> float:
        return sum(cost for _, cost in self.recent) / max(len(self.recent), 1)


def _laps_asked_in(decision: Decision) -> int:
    """Of every four: the more that missing the best move would cost, the more."""
    if positions.is_obvious(decision):
        return 0 if Hand(decision.cards).sum() >= 20 else 1
    return 2 + (decision.lead > 0.03) + (decision.lead > 0.1)
