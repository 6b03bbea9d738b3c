"""Choosing a day's puzzle."""

from random import Random

from bot.casino import positions
from bot.casino.positions import Judge, Position
from bot.screens.decision import CLOSE_CALL

LENGTH = 10
_CANDIDATES = 4 * LENGTH


def choose(judge: Judge, random: Random) -> list[Position]:
    """Each has one right answer, which is less far ahead of the next than the one before it."""
    leads: dict[Position, float] = {}
    for cell in random.sample(positions.cells(), len(positions.cells())):
        asked = positions.deal(cell, random)
        if asked.insurance and any(other.insurance for other in leads):
            continue  # Its answer is always the same.
        decision = judge.weigh(asked)
        if decision and decision.lead > CLOSE_CALL and not positions.is_obvious(decision):
            leads[asked] = decision.lead
        if len(leads) == _CANDIDATES:
            break
    easiest_first = sorted(leads, key=leads.__getitem__, reverse=True)
    return [easiest_first[(len(leads) - 1) * step // (LENGTH - 1)] for step in range(LENGTH)]
