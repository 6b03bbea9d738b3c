import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.frontends.telegram import rate_limit, render
from bot.screens.buttons import Receipt
from bot.screens.markup import Countdown, Name, isolated, tidy_name
from bot.screens.model import Button, Screen
from tests.support.loopback_telegram import markup, spec

BAIT = ["<b>", "</b>", "&amp;", "<", "&", "@admin", "/forget", "#tag", "$USD", "t.me", "+1 2345678"]
BAIT += ["**", "`", "<t:1:R>", "<#1>", "\u2069"]


def seen(*lines, title=""):
    text, entities = markup.parse(render.message(Screen(title, lines), chat=1)["text"])
    return text, entities + markup.found_in(text, entities)


@given(st.lists(st.sampled_from(BAIT) | st.text(max_size=3), max_size=5))
def test_a_name_is_shown_as_it_is_and_does_nothing(pieces):
    name = "".join(pieces)
    text, entities = seen(line := f"{Name(name)} wins")
    assert text.replace("\u200b", "") == f"{isolated(tidy_name(name))} wins".replace("\u200b", "")
    assert [entity.type for entity in entities] in (["bold"], ["code"])
    assert render.pop_up(Screen("", []), [line]) == text


def test_a_right_to_left_name_cannot_reorder_its_line():
    assert seen(f"1) {Name('שרה')} · 50")[0] == "1) \u2068שרה\u2069 · 50"


def test_a_countdown_is_a_relative_time_with_words_to_fall_back_on():
    moment = int(time.time()) + 3000
    text, (entity,) = seen(f"It closes {Countdown(moment)}.")
    assert (entity.type, entity.attributes) == ("date_time", f'unix="{moment}" format="r"')
    assert text.startswith("It closes within ")


def test_an_overlong_screen_loses_its_middle_and_only_what_it_must():
    text, _ = seen(*[f"{Name('🂡&' * 16)}"] * 200, "Bottom", title="Top")
    assert 4096 - 50 < markup.units(text) <= 4096
    assert text.startswith("Top") and text.endswith("Bottom") and "\n…\n" in text


def test_a_long_toast_is_cut_between_characters():
    screen = Screen("", ["🂡" * 150])
    assert render.pop_up(screen, screen.parts) == ""
    assert render.shortened(screen, screen.parts) == "🂡" * 99 + "…"


def test_rows_stay_as_they_are_given():
    receipts = [Button(f"Receipt {number}", Receipt(1, number)) for number in range(5)]
    keyboard = render.message(Screen("", ["x"], [receipts, receipts[:1]]), chat=1)["reply_markup"]
    assert list(map(len, keyboard["inline_keyboard"])) == [5, 1]


@pytest.mark.parametrize(("kind", "most", "seconds"), [("group", 20, 60), ("overall", 30, 1)])
def test_the_pace_keeps_within_the_limit(monkeypatch, kind, most, seconds):
    monkeypatch.setattr(rate_limit.time, "monotonic", lambda: 1000.0)
    turns = rate_limit.RateLimit(kind)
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
