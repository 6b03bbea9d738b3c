"""The strategy chart, as a picture with its legend or in words."""

from functools import partial
from itertools import groupby

from cachetools import LRUCache, cached
from msgspec import Struct

from bot.screens.buttons import LABELS, Run
from bot.screens.chart_cells import advice_used, letters, merged
from bot.screens.language import Message, _
from bot.screens.markup import bold
from bot.screens.model import Button, Screen
from bot.screens.rules import game_name
from engine import Rules
from engine.odds.chart import Advice, Chart

ABOUT_CHART = Message("The best move for every first hand, under the house rules")
CHARTS_KEPT = 16

_SECTIONS = {
    "hard": Message("Hard totals"),
    "soft": Message("Soft totals"),
    "pairs": Message("Pairs"),
}


class StrategyChart(Struct, kw_only=True):
    rules: Rules
    chart: Chart
    in_words: bool

    def screen(self) -> Screen:
        title = _("Strategy chart: {game}", game=game_name(self.rules))
        buttons = [[Button(_("Train"), Run("train"))]]
        if self.in_words:
            return Screen(title, self._rows(), buttons)
        parts = [
            _("Find your first two cards on the left, and the dealer's card along the top."),
            *(f"**{letters(advice)}** · {_advice(advice)}" for advice in advice_used(self.chart)),
        ]
        return Screen(title, parts, buttons, draw=partial(_picture, self.rules.play, self.chart))

    def _rows(self) -> list[str]:
        lines = [
            _("Each line has your first two cards, then the move for each card of the dealer's.")
        ]
        if any(len(advice) > 1 for advice in advice_used(self.chart)):
            lines.append(_("Make the move in brackets if you cannot make the first."))
        for section, rows in merged(self.chart).items():
            lines += ["", bold(_SECTIONS[section]())]
            lines += [f"**{label}**: {_runs(row)}" for label, row in rows.items()]
        return lines


def _advice(advice: Advice) -> str:
    if len(advice) == 1:
        return LABELS[advice[0]]()
    # Translators: two moves, as in "Double if you can, or else Hit".
    return _("{move} if you can, or else {other}", move=LABELS[advice[0]], other=LABELS[advice[1]])


def _runs(row: dict[str, Advice]) -> str:
    """Such as "Hit 2; Double (Hit) 3-6; Hit 7-A"."""
    runs = []
    for (move, *otherwise), upcards in groupby(row, key=row.__getitem__):
        first, *rest = upcards
        words = [LABELS[move](), *(f"({LABELS[other]})" for other in otherwise)]
        runs.append(" ".join([*words, f"{first}-{rest[-1]}" if rest else first]))
    return "; ".join(runs)


@cached(LRUCache(CHARTS_KEPT), key=lambda rules, chart: rules)
def _picture(rules: Rules, chart: Chart) -> bytes:
    """It holds no words, so one serves every language."""
    from bot.screens.pictures.chart import draw

    return draw(chart)
