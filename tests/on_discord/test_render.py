"""What is too large for one Discord message."""

import io

from bot.frontends.discord import render
from bot.screens.model import Screen

LONG = ["K♠️ " * 20] * 30


def test_cards_stay_text_where_their_emoji_would_not_fit():
    faces = {"K♠️": "<:K_spades:123456789012345678>"}
    for lines, card in ((LONG[:1], faces["K♠️"]), (LONG, "K♠️")):
        (embed,) = render.payload(Screen("", lines, style="faces"), faces)["embeds"]
        assert embed["description"].count(card) == 20 * len(lines)


def test_words_that_do_not_fit_the_text_go_on_in_an_embed():
    message = render.payload(Screen("", LONG, style="words"), {})
    content, rest = message["content"], message["embeds"][0]["description"]
    assert 1900 < len(content) <= 2000 and (content + rest).count("K♠️") == 600


def test_large_files_are_shared_out_between_messages():
    files = [(f"{number}.csv", io.BytesIO(bytes(4_000_000))) for number in range(3)]
    groups = render.uploads(Screen("", [], files=files))
    assert [[name for name, _ in group] for group in groups] == [["0.csv", "1.csv"], ["2.csv"]]
