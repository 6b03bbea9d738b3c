"""Answering the trainer's and the puzzle's questions."""

from bot.casino import positions
from bot.casino.positions import Judge
from bot.screens.buttons import LABELS
from tests.support.lounge import solved_once


def judge_of(rules):
    return Judge(rules, solved_once(rules.play))


def every_decision(rules, random):
    """One from each cell that these rules allow."""
    judge = judge_of(rules)
    return filter(None, (judge.weigh(positions.deal(cell, random)) for cell in positions.cells()))


async def answer(member, command, right=True):
    """Open the next question, make its best or worst move, and give the decision and the screen."""
    question = await member.facts(command)
    move = question.decision.ranked[0 if right else -1]
    return question.decision, await member.press(question.screen(), LABELS[move]())
