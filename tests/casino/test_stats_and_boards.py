import random
import re

import pytest

from bot.casino.caller import Person
from bot.store import ledger, rankings
from tests.support.databases import query, tamper
from tests.support.lounge import button, open_lounge, text
from tests.support.reading import eventually, number_after, replayed

WIN, PUSH, LOSS, NATURAL = "T 9 T T", "T T T T", "T T 9 T", "A 9 T"


async def test_a_round_that_ends_before_the_solver_is_graded_later_even_after_a_restart(url):
    async with open_lounge(url, solved_already=False) as lounge:
        assert "Push" in text(await lounge.ann.play(PUSH))
    assert await query(url, "SELECT count(*) FROM ledger WHERE ungraded = 1") == [(1,)]
    async with open_lounge(url, solved_already=False) as lounge:
        await eventually(lambda: query(url, "SELECT 1 FROM accounts WHERE decisions = 1"), 30)
        assert (await lounge.ann.account()).best_decisions == 1


async def test_the_leaderboard_is_paged_and_gives_the_callers_rank(lounge):
    members = [lounge.member(number, f"m{number}") for number in range(1, 24)]
    for member in members:
        await lounge.admin.run("house give", player=member.person, chips=str(member.person.user))
    viewer = members[1]
    first = await viewer.run("leaderboard")
    assert text(first).startswith("1) m23 · 1,023 chips") and "m2: rank 22" in text(first)
    assert not button(first, "Previous") and not (await lounge.bob.press(first, "Next")).replaces
    last = await viewer.press(await viewer.press(first, "Next"), "Next")
    assert re.findall(r"(\d+)\) (\w+)", text(last)) == [("21", "m3"), ("22", "m2"), ("23", "m1")]
    assert not button(last, "Next")


async def test_every_rank_is_exact_through_play_gifts_bans_resets_and_forgetting(lounge):
    dice, admin = random.Random(5), lounge.admin
    members = [lounge.member(number, f"m{number}") for number in range(1, 26)]
    for turn in range(250):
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
        if turn == 80:
            await admin.press(await admin.run("house reset"), "Confirm")

    for board, column in (
        ("chips", "chips"),
        ("wins", "wins"),
        ("streak", "best_streak"),
        ("week", "week_net"),
    ):
        ranked = "week_net IS NOT NULL" if board == "week" else "season = 2 AND ranked = 1"
        listed = f"FROM accounts WHERE {ranked} AND banned = 0"
        scores = dict(await query(lounge.url, f"SELECT user_id, {column} {listed}"))
        ranks = {user: 1 + sum(s > own for s in scores.values()) for user, own in scores.items()}
        for user, rank in ranks.items():
            page = await members[user - 1].run("leaderboard", by=board)
            assert f": rank {rank}," in text(page)
        second = re.findall(r"(\d+)\) m(\d+)", text(await members[user - 1].press(page, "Next")))
        assert second and all(int(rank) == ranks[int(user)] for rank, user in second)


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


async def test_statistics_and_a_push_that_breaks_no_streak(lounge):
    for ranks in (LOSS, LOSS, WIN, PUSH, NATURAL, WIN):
        await lounge.ann.play(ranks)
    a = (await lounge.bob.facts("stats", player=Person(lounge.ann.person.user, "Annie"))).account
    assert (a.name, a.rounds, a.wins, a.losses, a.pushes, a.blackjacks) == ("Annie", 6, 3, 2, 1, 1)
    assert (a.net, a.biggest_win, a.streak, a.best_streak, a.worst_streak) == (150, 150, 3, 3, 2)


async def test_a_hinted_move_is_wrong_a_close_call_right_and_luck_allows_for_mistakes(lounge):
    ann = lounge.ann
    await ann.play(PUSH, bet="100")
    await ann.play("T T 6 T")  # Standing costs 4.095 against surrendering.
    hinted = await ann.deal(PUSH)
    await ann.press(hinted, "Hint")
    await ann.press(hinted, "Stand")
    account = await ann.account()
    assert (account.best_decisions, account.decisions) == (1, 3)
    assert account.expected / 10 == pytest.approx(-3 * 0.330 - 4.095, abs=0.01)
    await ann.play("T 4 2")  # Hitting is better, by less than a hundredth of the bet.
    assert (await ann.account()).best_decisions == 2


async def test_the_grader_tries_again_after_a_fault(sqlite_url, monkeypatch):
    async with open_lounge(sqlite_url, solved_already=False) as lounge:
        solutions, faults = lounge.casino.solutions, [TimeoutError(), RuntimeError()]
        solve = solutions.solve

        async def unreliable(rules, asker):
            if faults:
                raise faults.pop()
            return await solve(rules, asker)

        monkeypatch.setattr(solutions, "solve", unreliable)
        await lounge.ann.play(PUSH)
        await eventually(
            lambda: query(sqlite_url, "SELECT 1 FROM accounts WHERE decisions = 1"), 30
        )


async def test_a_rate_is_ranked_from_a_hundred_and_accuracy_ties_by_number(lounge):
    ann, bob = lounge.ann, lounge.bob
    for member, earlier in ((ann, 98), (bob, 150)):
        await member.run("daily")
        counts = ", ".join(
            f"{column} = {earlier}" for column in ("pushes", "decisions", "best_decisions")
        )
        await tamper(
            lounge.url, f"UPDATE accounts SET {counts} WHERE user_id = {member.person.user}"
        )
        await member.play(PUSH)
    for board in ("win-rate", "accuracy"):
        assert (await ann.facts("leaderboard", by=board)).own is None
    await ann.play(PUSH)
    assert (await ann.facts("leaderboard", by="win-rate")).own.rank == 1
    assert "1) bob · 100% of 151 moves\n2) ann · 100% of 100 moves" in await ann.says(
        "leaderboard", by="accuracy"
    )


async def test_the_week_counts_only_rounds_since_monday(lounge, shift_clock):
    ann, bob = lounge.ann, lounge.bob
    await lounge.admin.run("house give", player=ann.person, chips="9000")
    await ann.play(LOSS, bet="70")
    await bob.play(WIN, bet="5")
    week = await ann.press(await ann.run("leaderboard"), "Week")
    assert week.replaces and text(week).startswith("1) bob · +5\n2) ann · -70")
    shift_clock(7 * 86_400)
    await ann.play(WIN, bet="3")
    assert [(r.name, r.score) for r in (await bob.facts("leaderboard", by="week")).rows] == [
        ("ann", 30)
    ]
    assert await bob.balance() == 1005


def test_bands_cover_every_score_in_order():
    for score in range(-5000, 5000):
        low, high = rankings.band(score)
        assert low <= score < high and rankings.band(low) == rankings.band(high - 1) == (low, high)
