"""/house tournament."""

from collections.abc import Mapping

from bot.casino import admin_log, parsing, tournament_end, tournaments
from bot.casino.player import PlayerContext
from bot.casino.registry import Access, Option, command
from bot.commands.admin.chips import whole_chips_from
from bot.screens.admin import tournament as text
from bot.screens.formatting import Moment
from bot.screens.language import Message
from bot.screens.model import Audience, Facts
from bot.screens.notice import Notice, Refusal
from bot.screens.parsing import NOT_A_LENGTH
from bot.screens.tournament import ENDING
from bot.store.records import DAY_SECONDS
from engine.people import TENTHS

_SHORTEST, _LONGEST = 10 * 60, 14 * DAY_SECONDS
_FEWEST_HANDS, _MOST_HANDS = 5, 100
_STOPS = {"end": text.ABOUT_END, "cancel": text.ABOUT_CANCEL}


def _suggest_times(typed: str, _: Mapping[str, str]) -> Mapping[str, Message | None]:
    times = dict.fromkeys(("30 minutes", "2 hours", "1 day", "7 days")) | _STOPS
    return {time: about for time, about in times.items() if time.startswith(typed.lower())}


@command(
    "house tournament",
    text.ABOUT_TOURNAMENT,
    Option("time", text.ABOUT_TIME, required=True, suggest=_suggest_times),
    Option("hands", text.ABOUT_HANDS),
    Option("prize", text.ABOUT_PRIZE),
    access=Access.ADMIN,
    for_all=True,
)
async def tournament(ctx: PlayerContext, time: str, hands: str = "20", prize: str = "0") -> Facts:
    last, word = await tournaments.latest(ctx), time.strip().lower()
    running = await tournaments.running(ctx)
    if last and not (running or last.finished):
        raise Refusal(ENDING)
    if word not in _STOPS:
        if running:
            raise Refusal(text.ALREADY_ON, when=Moment(running.ends))
        return await _open(ctx, time, hands.strip(), prize)
    if not running:
        raise Refusal(text.NONE_ON)
    await tournament_end.end_now(ctx, running, cancel=word == "cancel")
    admin_log.note(ctx, "tournament", event=word)
    return Notice(text.CANCELLED if word == "cancel" else text.ENDED).to(Audience.EVERYONE)


async def _open(ctx: PlayerContext, time: str, hands: str, prize: str) -> Facts:
    try:
        seconds = parsing.seconds(time, ctx.language, months=False)
    except Refusal as refusal:
        raise (Refusal(text.NOT_A_TIME) if refusal.message is NOT_A_LENGTH else refusal) from None
    if not _SHORTEST <= seconds <= _LONGEST:
        raise Refusal(text.BAD_TIME)
    if not (hands.isdecimal() and len(hands) < 9 and _FEWEST_HANDS <= int(hands) <= _MOST_HANDS):
        raise Refusal(text.BAD_HANDS)
    chips = whole_chips_from(ctx, prize, 0)
    new = await tournaments.begin(ctx, seconds=seconds, hands=int(hands), prize=chips * TENTHS)
    admin_log.note(ctx, "tournament", event="open", hands=new.hands, prize=new.prize, ends=new.ends)
    opened = text.Opened(tournament=new)
    if ctx.community.settings.channel not in (None, ctx.caller.channel):
        ctx.post(opened, language=new.language)
    return opened
