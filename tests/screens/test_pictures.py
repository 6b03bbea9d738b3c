"""The cards, the strategy chart and the luck graph, read back from their PNG bytes."""

import subprocess
import sys
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from bot.screens.chart_cells import advice_used, letters, merged
from bot.screens.pictures import cards, chart, luck
from engine import Move
from engine.cards import NUMERIC_VALUES, SUITS
from engine.odds.chart import chart as work_out
from engine.odds.solver import solve
from engine.rules import PRESETS

ODD_RULES = replace(PRESETS["charlie"], max_hands=2, surrender=True, double_on="10-11")


def opened(png):
    return Image.open(BytesIO(png), formats=["PNG"])


def where_warm(image, over):
    """The box around what is clearly more red than the other channel, or None."""
    excess = ImageChops.subtract(image.getchannel("R"), image.getchannel(over))
    return excess.point(lambda level: 255 * (level > 150)).getbbox()


@pytest.fixture(scope="module")
def casino():
    return work_out(PRESETS["casino"], solve(PRESETS["casino"]))


def test_every_card_is_a_different_emoji_within_discords_limit():
    deck = [cards.face(value, suit) for suit in SUITS for value in NUMERIC_VALUES] + [cards.back()]
    assert {opened(card).size for card in deck} == {(128, 128)}
    assert max(map(len, deck)) < 256 * 1024
    assert len({opened(card).resize((22, 22)).tobytes() for card in deck}) == 53


def test_only_hearts_and_diamonds_are_red():
    assert [suit for suit in SUITS if where_warm(opened(cards.face("7", suit)), "G")] == ["♡", "♢"]


def test_identical_hard_rows_merge_and_other_sections_stay(casino):
    short = merged(casino)
    assert list(short["hard"]) == ["5-8", "9", "10", "11", "12", "13-14", "15", "16", "17+"]
    assert short["hard"]["13-14"] == casino["hard"]["14"]
    assert (short["soft"], short["pairs"]) == (casino["soft"], casino["pairs"])


def test_identical_rows_that_are_apart_do_not_merge():
    hit, stand = {"2": (Move.HIT,)}, {"2": (Move.STAND,)}
    rows = {"12": hit, "13": stand, "14": hit}
    assert merged({"hard": rows}) == {"hard": rows}


def test_a_legend_lists_each_cell_once(casino):
    assert list(map(letters, advice_used(casino))) == ["Dh", "Ds", "H", "P", "S", "Rh"]


@pytest.mark.parametrize("rules", [*PRESETS.values(), ODD_RULES], ids=[*PRESETS, "odd"])
def test_a_chart_fits_a_phone_under_any_rules(rules):
    width, height = opened(chart.draw(work_out(rules, solve(rules)))).size
    assert width == 720
    assert width / 2 < height < 2 * width


def test_cells_of_one_colour_differ_by_their_letters():
    def drawn(otherwise):
        return chart.draw({"hard": {"16": {"10": (Move.SURRENDER, otherwise)}}})

    assert len({drawn(move) for move in (Move.HIT, Move.STAND, Move.SPLIT)}) == 3


@pytest.mark.parametrize(
    "actual",
    [[0], [0, 0, 0], [0, 0.5], [0, 1e-9], [0, -8e9, 2e11], [-(n % 7) * 50 for n in range(201)]],
    ids=["no rounds", "flat", "half a chip", "tiny", "billions", "long"],
)
@pytest.mark.parametrize("shaded", [False, True])
def test_the_axis_encloses_any_luck_and_the_line_stays_in_the_picture(actual, shaded):
    figures = []

    def label(chips):
        figures.append(chips)
        return f"{chips:,}"

    spread = [abs(net) for net in actual] if shaded else None
    image = opened(luck.draw(actual, [0] * len(actual), label, spread))
    reach = [*actual, *(sign * 2 * deviation for deviation in spread or () for sign in (1, -1))]
    assert min(figures) <= min(reach) <= max(reach) <= max(figures)
    assert 0 in figures
    assert 2 <= len(figures) <= 7
    left, top, right, bottom = where_warm(image, "B")
    assert 0 < left < right < image.width
    assert 0 < top < bottom < image.height


def test_a_win_is_drawn_above_a_loss():
    def top_of_line(net):
        return where_warm(opened(luck.draw([0, net], [0, 0], str, spread=[0, 50])), "B")[1]

    assert top_of_line(80) < top_of_line(-80)


@pytest.mark.parametrize("space", ["\u00a0", "\u202f"])
def test_spaces_and_signs_that_the_font_lacks_are_drawn_as_plain_ones(space):
    def drawn(separator, minus):
        def label(chips):
            return f"{chips:,}".replace(",", separator).replace("-", minus)

        return luck.draw([0, -5000], [0, -25], label)

    assert drawn(space, "−") == drawn(" ", "-")


def test_pillow_is_not_loaded_until_a_picture_is_wanted():
    code = "import sys, bot.screens.pictures, bot.cli.chart; print('PIL' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
