import asyncio
import random
import re

import pytest

from bot.screens import words
from bot.store import ledger
from engine import PRESETS, Game, Player, StackedDeck
from tests.support.databases import query, tamper
from tests.support.lounge import button, open_lounge, text
from tests.support.reading import eventually, number_after, replayed

WIN, PUSH, LOSS, NATURAL = "T 9 T T", "T T T T", "T T 9 T", "A 9 T"


async def test_daily_chips_come_once_each_utc_day(lounge):
    claims = await asyncio.gather(*(lounge.ann.run("daily") for _ in range(5)))
    assert [claim.private for claim in claims] == [False, True, True, True, True]
    await tamper(lounge.url, "UPDATE accounts SET last_daily = last_daily - 1")
    assert "Balance 2,000" in await lounge.ann.says("daily")


async def test_statistics_and_a_push_that_breaks_no_streak(lounge):
    for ranks in (LOSS, LOSS, WIN, PUSH, NATURAL, WIN):
        await lounge.ann.play(ranks)
    stats = await lounge.bob.says("stats", player=lounge.ann.person)
    assert "Rounds 6\nWins 3 · Losses 2 · Pushes 1\nWin percentage 50%\nBlackjacks 1" in stats
    assert "Net +15 · Biggest win 15" in stats and "Streak 3 won · Longest 3 won, 2 lost" in stats


async def test_accuracy_counts_unhinted_moves_and_luck_allows_for_mistakes(lounge):
    ann = lounge.ann
    await ann.play(PUSH, bet="100")
    await ann.play("T T 6 T")  # Standing costs 4.095 against surrendering.
    hinted = await ann.deal(PUSH)
    await ann.press(hinted, "Hint")
    await ann.press(hinted, "Stand")
    stats = await ann.says("stats")
    assert "Accuracy 50% (1 of 2 unhinted moves)" in stats
    assert "Luck -94.9 (this play makes -5.1 on average)" in stats  # 3 x 0.330 + 4.095


async def test_a_round_that_ends_before_the_solver_is_graded_later_even_after_a_restart(url):
    async with open_lounge(url, solved_already=False) as lounge:
        assert "Push" in text(await lounge.ann.play(PUSH))
    assert await query(url, "SELECT count(*) FROM ledger WHERE ungraded = 1") == [(1,)]
    async with open_lounge(url, solved_already=False) as lounge:
        await eventually(lambda: query(url, "SELECT 1 FROM accounts WHERE decisions = 1"), 30)
        assert "Accuracy 100% (1 of 1" in await lounge.ann.says("stats")


async def test_the_leaderboard_is_paged_and_gives_the_callers_rank(lounge):
    members = [lounge.member(number, f"m{number}") for number in range(1, 24)]
    for member in members:
        await lounge.admin.run("house give", player=member.person, chips=str(member.person.user))
    viewer = members[1]
    first = await viewer.run("leaderboard")
    assert text(first).startswith("1) m23 · 1,023 chips") and "m2: rank 22" in text(first)
    assert not button(first, "Previous") and (await lounge.bob.press(first, "Next")).private
    last = await viewer.press(await viewer.press(first, "Next"), "Next")
    assert re.findall(r"(\d+)\) (\w+)", text(last)) == [("21", "m3"), ("22", "m2"), ("23", "m1")]
    assert not button(last, "Next")


async def test_every_rank_is_exact_through_play_gifts_bans_resets_and_forgetting(lounge):
    dice, admin = random.Random(5), lounge.admin
    members = [lounge.member(number, f"m{number}") for number in range(1, 26)]
    for turn in range(400):
        member = dice.choice(members)
        if (roll := dice.random()) < 0.7:
            await member.play(bet=dice.choice(["1", "10", "half"]))
        elif roll < 0.85:
            await admin.run("house give", player=member.person, chips=dice.choice(["5", "-5"]))
        elif roll < 0.94:
            await admin.run("house ban", player=member.person, lift=dice.random() < 0.8)
        elif roll < 0.97:
            await admin.press(await admin.run("house reset", player=member.person), "Confirm")
        else:
            await member.press(await member.run("forget"), "Confirm")
        if turn == 150:
            await admin.press(await admin.run("house reset"), "Confirm")

    for board, column in (("chips", "chips"), ("wins", "wins"), ("streak", "best_streak")):
        listed = "FROM accounts WHERE season = 2 AND ranked = 1 AND banned = 0"
        scores = dict(await query(lounge.url, f"SELECT user_id, {column} {listed}"))
        ranks = {user: 1 + sum(s > own for s in scores.values()) for user, own in scores.items()}
        for user, rank in ranks.items():
            page = await members[user - 1].run("leaderboard", by=board)
            assert f": rank {rank}," in text(page)
        second = re.findall(r"(\d+)\) m(\d+)", text(await members[user - 1].press(page, "Next")))
        assert second and all(int(rank) == ranks[int(user)] for rank, user in second)


@pytest.mark.parametrize("board", ["win-rate", "accuracy"])
async def test_a_rate_needs_twenty_rounds_to_rank(lounge, board):
    for _ in range(19):
        await lounge.ann.play(bet="1")
    assert "not ranked yet" in await lounge.ann.says("leaderboard", by=board)
    for _ in range(21):
        await lounge.ann.play(bet="1")
    assert "ann: rank 1" in await lounge.ann.says("leaderboard", by=board)


async def test_history_is_bounded_and_statistics_outlive_it(lounge):
    ann, rounds = lounge.ann, ledger.ENTRIES_KEPT + 12
    for _ in range(rounds):
        await ann.play(bet="1")
    assert await query(lounge.url, "SELECT count(*) FROM ledger") == [(ledger.ENTRIES_KEPT,)]
    assert number_after("Rounds", await ann.says("stats")) == rounds
    page = await ann.press(await ann.run("history"), "Next")
    receipt = text(await ann.press(page, "Receipt 7"))
    assert replayed(receipt)["net"] == number_after("Net", receipt)


async def test_each_secret_serves_once_and_a_phrase_does_not_change_it(lounge):
    ann, promised = lounge.ann, []
    for phrase in ("-dash", "1kb", "a" * 32):
        promised.append(re.search(r"\w{64}", await ann.says("fair"))[0])
        assert promised[-1] in await ann.says("fair", phrase=phrase)
        await ann.play()
        assert replayed(await ann.says("fair"))["hash"] == promised[-1]
    assert len(set(promised)) == 3
    for phrase in ("two words", "$(rm)", "é", "a" * 33, ""):
        assert "1 to 32 letters" in await ann.says("fair", phrase=phrase)


async def test_a_receipt_carries_the_house_rules(lounge):
    await lounge.admin.run("house rule", field="decks", value="2")
    await lounge.admin.run("house rule", field="blackjack_pays", value="6:5")
    ended = await lounge.ann.deal(NATURAL, decks=2, bet="1")
    assert "You won 1.2" in text(ended) and replayed(await lounge.ann.says("fair"))["net"] == 1.2


async def test_a_style_is_remembered(lounge):
    ann = lounge.ann
    await ann.press(await ann.run("style"), "Plain words")
    dealt = await ann.deal("Q 9 7")
    assert re.search(r"ann · Queen of \w+, 7 of \w+: 17", text(dealt))
    await ann.run("style", style="line")
    assert re.search(r"Dealer · 9. \?: 9\nann · Q. 7.: 17", await ann.says("deal"))


async def test_help_says_that_chips_are_not_for_sale(lounge):
    assert "cannot be bought, sold or transferred" in await lounge.ann.says("help")


async def test_each_kind_of_outcome_has_its_own_cheer(lounge):
    ann = lounge.ann
    for ranks, cheer in (
        ("A 9 T 9", "🎉"),
        ("T 9 T T", "🏆"),
        ("T T T T", "🤝"),
        ("T T 7 T", "😬"),
    ):
        assert cheer in text(await ann.play(ranks))
    assert "💥 Bust!" in text(await ann.press(await ann.deal("T T T T T"), "Hit"))
    assert "Charlie!" in words.CHEERS[words.kind_of_outcome(charlie_winner())]


def charlie_winner():
    game = Game(Player(), PRESETS["charlie"], StackedDeck("2S 10S 2H 9S 2D 2C 3S"))
    game.run(lambda *_: "hit")
    return game.players[0]
