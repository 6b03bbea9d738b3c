"""The largest messages, and more load than the bot can serve."""

import asyncio
import re

from bot.casino import service
from bot.frontends.discord import render
from bot.screens import solo, table
from bot.screens.views import RoundView, SeatView
from bot.screens.words import STYLES
from engine import Card, Hand, Move, Outcome, Player, Rules
from tests.support.loopback_discord import limits
from tests.support.lounge import text


def crowded(seats, cards, style, finished):
    """Four hands for each seat, with the longest names, stakes and card names."""
    views = []
    for _ in range(seats):
        player = Player(bet=1_000_000_000)
        player.insured, player.net_tenths, player.turn = True, -85_000_000_000, 4 * finished
        player.hands = [Hand([Card("♢", "Q")] * cards) for _ in range(4)]
        for hand in player.hands:
            hand.doubled, hand.outcome = True, Outcome.DEALER_BUST if finished else None
        moves = [] if finished else list(Move)[:5]
        views.append(SeatView("_" * 32, player.bet, player, moves, 10**13, 1, 1))
    dealer = Hand([Card("♢", "Q")] * 10)
    place = (-(2**47), 2**40, 999)
    return RoundView(*place, Rules(), "", 10**9, style, dealer, views, finished, 2e9, {})


def test_the_largest_rounds_fit_whole():
    for style in STYLES:
        for finished in (False, True):
            alone = solo.screen(crowded(1, 20, style, finished))
            together = table.screen(crowded(7, 11, style, finished))
            named = table.screen(crowded(7, 3, style, finished))
            for screen in (alone, together, named):
                message = render.payload(screen) | {"content": "", "attachments": [], "flags": 0}
                limits.check_message(message)
                assert len(message["embeds"][0]["description"].encode("utf-16-le")) / 2 < 4096
                assert max(len(b.data) for row in screen.buttons for b in row) <= 64
            assert text(together).count("›") == 28


def test_card_art_wraps_by_whole_cards_within_a_phone():
    blocks = re.findall(r"```\n(.*?)\n```", text(solo.screen(crowded(1, 7, "art", False))), re.S)
    assert {len(line) for line in blocks[1].splitlines()} == {25, 10}


async def test_past_the_limit_the_answer_is_busy_and_nothing_is_lost(lounge):
    crowd = [lounge.member(n, f"m{n}") for n in range(1, service.MOST_ACTIONS_WAITING + 41)]
    answers = await asyncio.gather(*(member.says("daily") for member in crowd))
    assert answers.count(service.BUSY) == 40
    assert await crowd[0].balance() == 1500 and await crowd[-1].balance() == 1000


async def test_one_player_cannot_fill_the_queue(lounge):
    flood = [lounge.ann.says("balance") for _ in range(service.MOST_ACTIONS_WAITING)]
    *answers, bobs = await asyncio.gather(*flood, lounge.bob.says("balance"))
    assert len(answers) - answers.count(service.BUSY) == service.MOST_FOR_ONE_PLAYER
    assert "Balance" in bobs
