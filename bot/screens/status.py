"""The lines under a solo round's cards, for chips and for practice."""

from bot.screens import play
from bot.screens.buttons import OtherBet
from bot.screens.formatting import Percent
from bot.screens.language import Chips, _
from bot.screens.model import Button, Part, Standout
from bot.screens.views import Daily, Status


class ChipsStatus(Status, kw_only=True):
    balance: int
    wins: int
    rounds: int
    broke: bool
    daily: Daily

    def lines(self, stake: int | None, finished: bool) -> list[Part]:
        lines: list[Part] = [_("No betting: no chips move.")]
        if stake is not None:
            facts = {"stake": Chips(stake), "balance": Chips(self.balance)}
            lines = [_("Stake {stake} · Balance {balance}", **facts)]
        if finished and self.rounds:
            score = _score(self.wins, self.rounds)
            lines.append(Standout(_("Win percentage {rate} ({wins} of {rounds})", **score)))
        if finished and self.broke:
            lines.append(_("You are short of the minimum bet. {more}", more=play.MORE[self.daily]))
        return lines

    def buttons(self, owner: int) -> list[Button]:
        ways = play.ways_out(self.daily) if self.broke else []
        return [Button(label(), press) for label, press in ways]


class PracticeStatus(Status, kw_only=True):
    preset: str | None
    wins: int
    rounds: int
    house_bets: bool

    def lines(self, stake: int | None, finished: bool) -> list[Part]:
        if self.preset:
            lines: list[Part] = [_("Practising {game}: no chips move.", game=self.preset)]
        else:
            lines = [_("Practice: no chips move.")]
        if finished and self.rounds:
            score = _score(self.wins, self.rounds)
            lines.append(
                Standout(_("Practice win percentage {rate} ({wins} of {rounds})", **score))
            )
        return lines

    def buttons(self, owner: int) -> list[Button]:
        return [Button(_("Play for chips"), OtherBet(owner, "chips"))] if self.house_bets else []


def _score(wins: int, rounds: int) -> dict[str, object]:
    return {"rate": Percent(wins / rounds), "wins": wins, "rounds": rounds}
