from tests.support.lounge import text


async def test_the_chart_is_drawn_once_for_each_set_of_rules(lounge):
    first, again = await lounge.ann.run("chart"), await lounge.bob.run("chart")
    assert first.picture.startswith(b"\x89PNG") and again.picture is first.picture
    assert "Rh · Surrender if you can, or else Hit" in text(first)
    await lounge.admin.run("house rule", field="surrender", value="false")
    changed = await lounge.ann.run("chart")
    assert changed.picture != first.picture and "Surrender" not in text(changed)


async def test_the_words_style_and_the_terminal_get_text(lounge):
    await lounge.ann.run("style", style="words")
    for reader in (lounge.ann, lounge.bob.but(platform="console")):
        chart = await reader.run("chart")
        assert chart.picture is None and len("\n".join(chart.parts)) * 1.4 < 2_000
        assert "16: Stand 2-6; Hit 7-8; Surrender (Hit) 9-A" in text(chart)
