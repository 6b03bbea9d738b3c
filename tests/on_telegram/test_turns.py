"""Whose message goes next in a group."""

import asyncio

from bot.frontends.telegram.chat_queue import TABLES, ChatQueue, Place, Post
from bot.frontends.telegram.rate_limit import RateLimit
from bot.screens.model import Screen

ANN, BOB, CAT = 1, 2, 3


def add(queue, *members):
    for member in members:
        post = Post(place=Place(-1), screen=Screen("", []), member=member)
        queue.add(post, post)


def test_members_take_turns_and_tables_get_every_other_one():
    add(queue := ChatQueue(RateLimit("group"), shared=True), ANN, ANN, ANN, BOB, CAT, *[TABLES] * 3)
    order = [queue.take()[1].member for _ in range(len(queue))]
    assert order == [TABLES, ANN, TABLES, BOB, TABLES, CAT, ANN, ANN]


async def test_a_member_with_a_backlog_leaves_a_turn_for_whoever_comes_next():
    add(queue := ChatQueue(RateLimit("group"), shared=True), *[ANN] * 10)
    for _ in range(4):
        queue.take()
    turn = asyncio.create_task(queue.wait_for_turn())
    await asyncio.sleep(0)
    assert not turn.done() and queue.limit.wait() == 0
    add(queue, BOB)
    await asyncio.wait_for(turn, 2)
    assert queue.take()[1].member == BOB
