"""/seasons."""

from bot.casino import podiums
from bot.casino.player import PlayerContext
from bot.casino.registry import button, command
from bot.screens import podiums as text
from bot.screens import refusals
from bot.screens.model import Facts
from bot.screens.notice import Refusal
from bot.screens.play import NewMessage
from bot.store.records.competition import PODIUMS_KEPT

_PODIUMS_A_PAGE = 3


@command("seasons", text.ABOUT_SEASONS, for_all=True, repeatable=True)
async def seasons(ctx: PlayerContext) -> Facts:
    return NewMessage(await _page(ctx, 0))


@button(for_all=True, repeatable=True)
async def turn_page(ctx: PlayerContext, press: text.SeasonsPage) -> Facts:
    if not 0 <= press.page <= PODIUMS_KEPT:
        raise Refusal(refusals.NO_SUCH_PAGE)
    if press.viewer == ctx.caller.user:
        return await _page(ctx, press.page)
    ctx.require_right_place()
    return NewMessage(await _page(ctx, press.page))


async def _page(ctx: PlayerContext, page: int) -> Facts:
    found = await podiums.newest(ctx, _PODIUMS_A_PAGE + 1, page * _PODIUMS_A_PAGE)
    if page and not found:
        raise Refusal(refusals.NO_SUCH_PAGE)
    return text.PastPodiums(
        season=ctx.community.season,
        season_ends=ctx.community.season_ends,
        podiums=[await podiums.recall(ctx, podium) for podium in found[:_PODIUMS_A_PAGE]],
        viewer=ctx.caller.user,
        page=page,
        more=len(found) > _PODIUMS_A_PAGE,
    )
