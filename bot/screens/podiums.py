"""Podiums, as they are posted and as /seasons lists them."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from bot.screens import boards, buttons
from bot.screens.awards import AwardText
from bot.screens.formatting import Day, Moment
from bot.screens.language import Chips, Message, _
from bot.screens.markup import Name
from bot.screens.model import Button, Press, Screen
from bot.store.records.competition import Place, Podium

ABOUT_SEASONS = Message("The winners of past seasons and tournaments")


class SeasonsPage(Press, frozen=True):
    VERB = "seasons"
    viewer: int  # Anyone else who presses it gets a message of their own.
    page: int


class PlaceView(Struct, kw_only=True):
    record: Place
    board: boards.BoardText
    awards: Sequence[AwardText]

    @property
    def name(self) -> str:
        # Translators: stands for the name of someone who has had their data erased.
        return self.record.name or _("A former player")

    def lines(self) -> list[str]:
        place = self.record
        line = boards.ranked_line(place.place, self.name, self.board.show(place.score))
        if place.prize:
            line += " · " + _("Prize {prize}", prize=Chips(place.prize))
        return [line, _("Others tied for this place too.")] if place.more_tied else [line]


class PodiumView(Struct, kw_only=True):
    record: Podium
    places: Sequence[PlaceView]

    def heading(self) -> str:
        facts = {"number": self.record.number, "day": Day(self.record.ended)}
        if self.record.kind == "season":
            return _("**Season {number}**, ended on {day}", **facts)
        return _("**Tournament {number}**, ended on {day}", **facts)

    def lines(self) -> list[str]:
        lines = []
        for title, places in groupby(self.places, lambda place: place.board.title):
            lines += [title()] if self.record.kind == "season" else []
            lines += [line for place in places for line in place.lines()]
        return lines


class Announcement(Struct, kw_only=True):
    podium: PodiumView

    def screen(self) -> Screen:
        record, parts = self.podium.record, self.podium.lines()
        news = [
            "🏅 "
            + _(
                # Translators: {awards} is the name of one award, or of two.
                "New award for {name}: **{awards}**",
                name=Name(place.name),
                awards=" · ".join(award.name() for award in place.awards),
            )
            for place in self.podium.places
            if place.awards
        ]
        parts += ["", *news] if news else []
        if record.kind == "season":
            title = _("Season {number} is over: the podium", number=record.number)
            parts += ["", _("A new season has begun, and everyone starts afresh.")]
        else:
            title = _("The tournament is over: the podium")
        return Screen(title, parts, [[past_podiums_button()]], tone="good")


def past_podiums_button() -> Button:
    return Button(_("Past podiums"), buttons.Run("seasons"))


class PastPodiums(Struct, kw_only=True):
    season: int
    season_ends: int | None
    podiums: Sequence[PodiumView]
    viewer: int
    page: int
    more: bool

    def screen(self) -> Screen:
        parts = [_("This is season {number}.", number=self.season)]
        if self.season_ends:
            parts.append(boards.SEASON_ENDS(when=Moment(self.season_ends)))
        for podium in self.podiums:
            parts += ["", podium.heading(), *podium.lines()]
        if not self.podiums:
            parts += [
                "",
                _("There is no podium yet. One is kept when a season or tournament ends."),
            ]
        paging = buttons.pages(
            SeasonsPage(self.viewer, self.page - 1) if self.page else None,
            SeasonsPage(self.viewer, self.page + 1) if self.more else None,
        )
        return Screen(_("Seasons and tournaments"), parts, paging, replaces=True)
