"""/leaderboard."""

from bot.casino import parsing
from bot.casino.boards import BOARDS
from bot.casino.player import PlayerContext
from bot.casino.registry import Option, button, command
from bot.screens import boards as text
from bot.screens import refusals
from bot.screens.model import Facts
from bot.screens.notice import Refusal
from bot.screens.play import NewMessage

_NAMES_A_PAGE = 10
_LAST_PAGE = 999
_BY = Option("by", text.ABOUT_BY, choices={name: board.title for name, board in BOARDS.items()})


@command("leaderboard", text.ABOUT_LEADERBOARD, _BY, for_all=True, repeatable=True)
async def leaderboard(ctx: PlayerContext, by: str = "chips") -> Facts:
    return await _page(ctx, list(BOARDS).index(parsing.one_of(by, BOARDS)), 0)


@button(for_all=True, repeatable=True)
async def turn_page(ctx: PlayerContext, press: text.BoardPage) -> Facts:
    if not (0 <= press.board < len(BOARDS) and 0 <= press.page <= _LAST_PAGE):
        raise Refusal(refusals.NO_SUCH_PAGE)
    if press.viewer == ctx.caller.user:
        return await _page(ctx, press.board, press.page)
    ctx.require_right_place()
    return NewMessage(await _page(ctx, press.board, press.page))


async def _page(ctx: PlayerContext, number: int, page: int) -> Facts:
    boards, account, community = list(BOARDS.values()), ctx.account, ctx.community
    ranking, period = boards[number].ranking, boards[number].period(community.season, ctx.today)
    skip = page * _NAMES_A_PAGE
    rows = await ranking.page(ctx.db.fetch, community.id, period, _NAMES_A_PAGE + 1, skip)
    # The viewer's name may have changed in this very action.
    rows = [row._replace(name=account.name) if row.user == account.user_id else row for row in rows]
    own = next((row for row in rows if row.user == account.user_id), None)
    return text.Leaderboard(
        boards=boards,
        board=number,
        rows=rows[:_NAMES_A_PAGE],
        page=page,
        more=len(rows) > _NAMES_A_PAGE and page < _LAST_PAGE,
        viewer=account.user_id,
        viewer_name=account.name,
        viewer_banned=account.banned,
        own=own or await ranking.standing(ctx.db.fetch, account, period),
        season_ends=community.season_ends if ranking.seasonal else None,
    )
