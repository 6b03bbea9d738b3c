"""A player's statistics."""

from msgspec import Struct

from bot.screens import luck, play
from bot.screens.buttons import Resume
from bot.screens.formatting import Net, Percent
from bot.screens.language import Chips, Message, _
from bot.screens.markup import Name
from bot.screens.model import Button, Screen
from bot.store.records import Account
from engine import PRESETS

ABOUT_STATS = Message("Wins, losses, accuracy and luck")
ABOUT_PLAYER = Message("Default: yourself")


class Stats(Struct, kw_only=True):
    account: Account
    pictures: bool  # Whether the reader can be shown one.

    def screen(self) -> Screen:
        account = self.account
        if not account.rounds:
            none_yet = [] if account.practice_scores() else [_("No finished rounds yet.")]
            deal = Button(play.DEAL(), Resume(), "main")
            return Screen(_("Statistics"), [*lines(account), *none_yet], [[deal]])
        # Translators: a button that draws the player's chips against what their play should bring.
        graph = Button(_("Luck graph"), luck.ShowGraph(account.user_id))
        drawable = self.pictures and account.last_bet
        return Screen(_("Statistics"), lines(account), [[graph]] if drawable else [])


def lines(a: Account) -> list[str]:
    found = [_("{name} · **Rounds {rounds}**", name=Name(a.name), rounds=a.rounds)]
    if a.rounds:
        results = {"wins": a.wins, "losses": a.losses, "pushes": a.pushes}
        longest = {"won": a.best_streak, "lost": a.worst_streak}
        found += [
            _("Wins {wins} · Losses {losses} · Pushes {pushes}", **results),
            _("Win percentage {rate}", rate=Percent(a.wins / a.rounds)),
            _("Blackjacks {number}", number=a.blackjacks),
            _("Longest streaks: {won} won, {lost} lost", **longest),
        ]
    if a.streak > 0:
        found.append(_("Won in a row now: {number}", number=a.streak))
    elif a.streak < 0:
        found.append(_("Lost in a row now: {number}", number=-a.streak))
    if a.decisions:
        moves = {"right": a.best_decisions, "all": a.decisions}
        rate = Percent(a.best_decisions / a.decisions)
        found.append(
            _("Accuracy {rate} (right without a hint: {right} of {all})", rate=rate, **moves)
        )
    if a.rounds and a.last_bet:  # Otherwise these could only be 0.
        net = _("Net {net} · Biggest win {win}", net=Net(a.net), win=Chips(a.biggest_win))
        found += [net, " ".join(luck.sentences(a))]
    for game, (wins, rounds) in a.practice_scores().items():
        score = {"rate": Percent(wins / rounds), "wins": wins, "rounds": rounds}
        if game in PRESETS:
            found.append(_("Practice, {game}: {rate} ({wins} of {rounds})", game=game, **score))
        else:
            found.append(_("Practice win percentage {rate} ({wins} of {rounds})", **score))
    return found
