"""What a round looks like."""

import re

import pytest

from bot.screens import markup
from tests.support.lounge import labels, open_lounge, text


@pytest.fixture
async def ann(sqlite_url):
    async with open_lounge(sqlite_url) as lounge:
        yield lounge.ann


async def test_a_finished_round_leads_with_an_outcome_that_fits_it(ann):
    for ranks, moves, lead in (
        ("A 9 T", [], "🎉 Blackjack! You won 15"),
        ("T 9 T T", ["Stand"], "🏆 You won 10"),
        ("T T T T", ["Stand"], "🤝 Push: net 0"),
        ("T T 7 T", ["Stand"], "😬 You lost 10"),
        ("T T T T T", ["Hit"], "💥 Bust! You lost 10"),
        ("T A 7 T", ["Insurance"], "🤝 You broke even"),
    ):
        screen = await ann.deal(ranks, bet="10")
        for move in moves:
            screen = await ann.press(screen, move)
        assert text(screen).splitlines()[0] == lead and not screen.title
        assert lead.split(" ", 1)[1] in " ".join(screen.brief)


async def test_a_natural_reads_blackjack_and_21_after_a_split_does_not(ann):
    await ann.run("style", style="line")
    asked = await ann.deal("A A T 9")
    assert re.search(r"ann · A. \w+.: Blackjack", text(asked))
    await ann.finish(asked)
    assert "soft 21" not in await ann.says("history")
    split = await ann.press(await ann.deal("A 9 A * T"), "Split")
    assert re.search(r"hand 1 · A. \w+.: 21", text(split))


async def test_each_style(ann):
    await ann.press(await ann.run("style"), "Plain words")
    dealt = await ann.deal("4 9 7 T 9")
    assert re.match(r"You have 4 of \w+, 7 of \w+: 11\. The dealer shows the 9 of", text(dealt))
    drew = await ann.press(dealt, "Hit")
    assert re.match(r"You drew the 9 of \w+: 20\.\n", text(drew)) and drew.style == "words"
    await ann.run("style", style="line")
    assert re.search(r"Dealer · 9[♤♡♧♢] \?: 9\nann · 4. 7. 9.: 20", await ann.says("deal"))
    await ann.run("style", style="faces")
    assert re.search("Dealer · 9[♠♥♣♦]\ufe0f 🎴: 9", await ann.says("deal"))


async def test_surrender_never_slides_to_doubles_place(ann):
    await ann.but(admin=True).run("house rule", field="double_on", value="10-11")
    dealt = await ann.deal("T 9 6")
    assert labels(dealt)[1] == ["Double", "Surrender"] and dealt.buttons[1][0].disabled


async def test_a_receipt_shows_the_cards_before_the_digits(ann):
    receipt = text(await ann.press(await ann.play("T 9 T T"), "Receipt"))
    assert receipt.index("+10") < receipt.index("Dealer") < re.search(r"\w{64}", receipt).start()


async def test_help_names_the_words_style_and_says_that_chips_are_not_for_sale(ann):
    said = await ann.says("help")
    assert "words" in said and "cannot be bought, sold or transferred" in said


@pytest.mark.parametrize("name", ["**a**", "`a`", "<@&1>", "\u2069**a", "<t:1:R>"])
def test_a_name_holds_no_marks(name):
    kinds = [kind for kind, piece in markup.spans(f"1) {markup.Name(name)} · **5**") if piece]
    assert kinds == ["plain", "name", "plain", "bold"]


def test_only_a_right_to_left_name_is_isolated():
    assert (markup.isolated("ann"), markup.isolated("محمد")) == ("ann", "\u2068محمد\u2069")
