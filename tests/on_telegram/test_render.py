import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.frontends.telegram import pace, render
from bot.screens import coach
from bot.screens.model import Button, Countdown, Name, Screen, notice
from bot.screens.views import Decision
from bot.screens.words import tidy_name
from engine import Card, Move
from engine.rules import HIGHEST_LIMIT
from tests.support.loopback_telegram import markup, spec

BAIT = ["<b>", "</b>", "&amp;", "<", "&", "@admin", "/forget", "#tag", "$USD", "t.me", "+1 2345678"]


def seen(screen):
    text, entities = markup.parse(render.message(screen)["text"])
    return text, entities + markup.found_in(text, entities)


@given(st.lists(st.sampled_from(BAIT) | st.text(max_size=3), max_size=5))
def test_a_name_is_shown_as_it_is_and_does_nothing(pieces):
    name = tidy_name("".join(pieces))
    text, entities = seen(notice(Name(name), " wins"))
    assert text.replace("\u200b", "") == f"{name} wins".replace("\u200b", "")
    assert [entity.type for entity in entities] in (["bold"], ["code"])
    assert render.pop_up(notice(Name(name), " wins")) == text


def test_a_countdown_is_a_relative_time_with_words_to_fall_back_on():
    moment = int(time.time()) + 3000
    text, (entity,) = seen(notice("It closes ", Countdown(moment), "."))
    assert (entity.type, entity.attributes) == ("date_time", f'unix="{moment}" format="r"')
    assert text.startswith("It closes within ")


def test_an_overlong_screen_loses_its_middle_and_only_what_it_must():
    text, _ = seen(Screen("Top", [*[(Name("🂡&" * 16),)] * 200, "Bottom"]))
    assert 4096 - 50 < markup.units(text) <= 4096
    assert text.startswith("Top") and text.endswith("Bottom") and "\n…\n" in text


def test_the_longest_hint_fits_a_pop_up():
    legal = [Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER]
    values = dict(zip(legal, (-0.6, -0.7, -1.2, -0.8, -0.5), strict=True))
    queen = Card("♢", "Q")
    decision = Decision([queen, queen], queen, Move.HIT, values, Move.SURRENDER, False, False)
    hint = render.pop_up(coach.hint(decision, legal, HIGHEST_LIMIT, True, "words"))
    assert hint.startswith("Best move: Surrender") and "Double -" in hint


def test_a_row_is_split_only_if_its_labels_would_be_cut():
    moves = [Button(label, "x:1") for label in ("Hit", "Stand", "Double", "Split", "Surrender")]
    receipts = [Button(f"Receipt {number}", "x:1") for number in range(5)]
    keyboard = render.message(Screen("", ["x"], [moves, [], receipts]))["reply_markup"]
    assert list(map(len, keyboard["inline_keyboard"])) == [5, 3, 2]


@pytest.mark.parametrize(("kind", "most", "seconds"), [("group", 20, 60), ("overall", 30, 1)])
def test_the_pace_keeps_within_the_limit(monkeypatch, kind, most, seconds):
    monkeypatch.setattr(pace.time, "monotonic", lambda: 1000.0)
    turns = pace.Pace(kind)
    times = [turns.take_turn() for _ in range(100)]
    assert times[1] == 0
    assert all(late - early > seconds for early, late in zip(times, times[most:], strict=False))


@pytest.mark.parametrize("bad", ["a < b", "<b>open", "<b><i>x</b></i>", "<br>", "&nbsp;"])
def test_the_stand_in_refuses_bad_html(bad):
    with pytest.raises(ValueError):
        markup.parse(bad)


@pytest.mark.skipif(not spec.PATH.exists(), reason="there is no copy of the Bot API's spec")
def test_the_stand_in_holds_calls_to_the_spec():
    call = {"chat_id": 1, "colour": "red", "reply_parameters": {"message_id": "one"}}
    assert len(spec.faults_in_call("sendMessage", call)) == 3
