"""/house log, player and overview, and the log in the export."""

import csv
import io
import re

from bot.casino.caller import Person, RoleChoice
from bot.screens.admin import reports as say
from bot.screens.model import Audience
from bot.screens.notice import Refusal
from tests.casino.test_import import WIN, forget
from tests.support.databases import query
from tests.support.lounge import button, text


async def test_the_log_says_who_did_what_a_page_at_a_time(lounge):
    admin, ann = lounge.admin, lounge.ann.person
    assert "No admin" in await admin.says("house log")
    await admin.run("house give", player=ann, chips="50")
    await admin.run("house give", player=ann, chips="-1")
    await admin.run("house ban", player=ann)
    await admin.run("house ban", player=ann, lift=True)
    await admin.run("house chips", starting="200")
    await admin.run("house rule", field="max_bet", value="500")
    await admin.run("house preset", name="casino")
    await admin.run("house gif", outcome="win")
    await admin.run("house settings", streak_bonus="off", table_seconds="45")
    await admin.press(await admin.run("house rain", chips="5"), "Confirm")
    await admin.press(await admin.run("house reset", player=ann), "Confirm")
    await admin.press(await admin.run("house reset", everyone=True), "Confirm")

    first = await admin.run("house log")
    second = await admin.press(first, "Next")
    assert first.audience is Audience.SECRET and not button(second, "Next")
    assert re.findall("UTC · (.*)", f"{text(first)}\n{text(second)}") == [
        "boss reset everyone, and began season 2.",
        "boss reset ann.",
        "boss gave every player 5 chips.",
        "boss changed the settings: streak_bonus off, table_seconds 45",
        "boss removed the GIF for the outcome win.",
        "boss chose the preset casino.",
        "boss set the rule max_bet to 500.",
        "boss set the starting chips to 200 and the daily chips to 500.",
        "boss lifted the ban on ann.",
        "boss banned ann.",
        "boss took 1 chip from ann.",
        "boss gave ann 50 chips.",
    ]
    await forget(lounge.ann)
    assert "boss gave a former player 50 chips." in text(await admin.press(first, "Next"))


async def test_the_export_holds_the_log_in_inert_cells(lounge):
    await lounge.admin.run("house give", player=Person(42, "=1+1"), chips="50")
    files = {}
    for name, file in (await lounge.admin.run("house export")).files:
        with file:
            files[name] = file.read().decode("utf-8-sig")
    (line,) = csv.DictReader(io.StringIO(files["log.csv"]))
    assert (line["admin_name"], line["action"], line["details"]) == ("boss", "give", "amount=50")
    assert (line["player_id"], line["player_name"]) == ("42", "'=1+1")


async def test_a_player_is_shown_without_what_is_secret(lounge):
    admin, ann = lounge.admin, lounge.ann
    await admin.run("house give", player=lounge.bob.person, chips="5000")
    for _ in range(6):
        await ann.play(WIN, bet="10")
    await ann.deal("T 9 7 5", bet="20")
    await lounge.casino.finish_grading()
    before = await admin.says("house player", player=ann.person)
    await ann.run("break", time="1 day")
    report = await admin.run("house player", player=ann.person)
    assert text(report) == before and report.audience is Audience.SECRET
    for part in ("Rounds 6", "Balance 1,040", "At stake 20", "Rank 2", "too few rounds"):
        assert part in before
    assert not re.search("5[♤♡♢♧]", before)  # The hidden card.

    receipt = await admin.press(await admin.press(report, "Next"), "Receipt 6")
    secret = re.search("Secret: ([0-9a-f]{64})", text(receipt))[1]
    assert receipt.audience is Audience.SECRET
    assert secret not in str(await query(lounge.url, "SELECT snapshot FROM tables"))
    assert isinstance(await lounge.bob.facts_of_press(report, "Receipt 1"), Refusal)
    opening_entry = say.PlayerReceipt(500, ann.person.user, 1)
    assert text(await admin.send(opening_entry.data)) == say.NOT_KEPT()
    assert (await admin.facts("house player", player=Person(9, "x"))).message is say.NOT_A_PLAYER


async def test_the_overview_adds_up(lounge):
    assert "No finished rounds" in await lounge.admin.says("house overview")
    await lounge.ann.play(WIN, bet="30")
    await lounge.ann.play("T T 8 T", bet="10")
    await lounge.bob.play("T T 8 T", bet="10")
    await lounge.admin.run("house give", player=lounge.bob.person, chips="7")
    await lounge.casino.finish_grading()
    facts = await lounge.admin.facts("house overview")
    assert facts.sources == {"start": 20_000, "round": 100, "admin": 70}
    shown = await lounge.admin.says("house overview")
    for part in ("2 players · 3 rounds", "this season: 2,017", "Actual: -20%, on bets of 50"):
        assert part in shown


async def test_moderators_may_look_and_players_may_not(quick_lounge):
    admin, ann = (m.but(platform="discord") for m in (quick_lounge.admin, quick_lounge.ann))
    await admin.run("house settings", moderators=RoleChoice(77))
    for name, options in (("log", {}), ("overview", {}), ("player", {"player": ann.person})):
        assert isinstance(await ann.facts(f"house {name}", **options), Refusal)
        assert not isinstance(await ann.but(roles=[77]).facts(f"house {name}", **options), Refusal)


async def test_a_round_without_betting_says_why_it_has_no_amount(quick_lounge):
    admin, ann = quick_lounge.admin, quick_lounge.ann
    await admin.run("house rule", field="betting", value="false")
    await ann.play("T T 7 T")
    assert "1) lost · no betting · " in await admin.says("house player", player=ann.person)
