"""/house ban and reset."""

from bot.casino import admin_log, bank, seasons
from bot.casino.caller import Person
from bot.casino.player import PlayerContext
from bot.casino.registry import Access, Option, button, command
from bot.casino.round_facts import shared_table
from bot.casino.table_round import TableRound
from bot.commands.admin.chips import PLAYER
from bot.screens.admin import house as text
from bot.screens.confirm import AreYouSure
from bot.screens.language import Chips
from bot.screens.markup import Name
from bot.screens.model import Facts
from bot.screens.notice import Notice, Refusal
from bot.store.database import Conflict
from bot.store.snapshot import Stage

_LIFT = Option("lift", text.ABOUT_LIFT, "flag")


@command("house ban", text.ABOUT_BAN, PLAYER, _LIFT, access=Access.MODERATOR, private=True)
async def ban(ctx: PlayerContext, player: Person, lift: bool = False) -> Facts:
    account = await ctx.account_of(player, even_unknown=True)
    account.banned = not lift
    admin_log.note(ctx, "ban", account, lift=lift)
    return Notice(text.LIFTED if lift else text.BANNED, name=Name(account.name))


@command(
    "house reset",
    text.ABOUT_RESET,
    Option("player", text.ABOUT_RESET_PLAYER, "player"),
    Option("everyone", text.ABOUT_EVERYONE, "flag"),
    access=Access.ADMIN,
    private=True,
)
async def reset(ctx: PlayerContext, player: Person | None = None, everyone: bool = False) -> Facts:
    asked = (ctx.caller.user, int(ctx.now))
    effect = Notice(text.RESET_EFFECT, starting=Chips(ctx.community.starting))
    if player and everyone:
        raise Refusal(text.NAME_WHO)
    if player:
        account = await ctx.account_of(player)
        return AreYouSure(
            lines=[Notice(text.ONE_STARTS_OVER, name=Name(account.name)), effect],
            confirm=text.ConfirmReset(*asked, user=player.user, last_reset=account.counted_from),
        )
    # Telegram may fail to say what a command replied to, which must not be taken for everyone.
    if not everyone and ctx.caller.platform == "telegram":
        raise Refusal(text.NAME_WHO)
    confirm = text.ConfirmSeason(*asked, season=ctx.community.season)
    return AreYouSure(lines=[Notice(text.ALL_START_OVER), effect], confirm=confirm)


@button(access=Access.ADMIN)
async def confirm_season(ctx: PlayerContext, press: text.ConfirmSeason) -> Facts:
    if press.season == ctx.community.season:  # Otherwise this is a second press.
        admin_log.note(ctx, "reset", season=press.season + 1)
        ctx.note_set_up_here()
        await seasons.begin_next(ctx)
    return Notice(text.SEASON_BEGUN, number=ctx.community.season).replacing()


@button(access=Access.ADMIN)
async def confirm_reset(ctx: PlayerContext, press: text.ConfirmReset) -> Facts:
    account = await ctx.account_of(Person(press.user, ""), even_unknown=True)
    done = Notice(text.STARTED_OVER, name=Name(account.name)).replacing()
    if account.counted_from != press.last_reset:  # A second press.
        return done
    if account.playing and account.table_id and (table := await ctx.table(account.table_id)):
        at = await TableRound.resume(ctx, table)
        if (seat := at.round.seat_of(press.user)) is None or at.round.stage > Stage.PLAYING:
            raise Conflict("the round changed between two reads")
        at.unseat(seat)
        if table.shared:
            ctx.redraw(shared_table(at))
    bank.start_over(ctx.db, ctx.community, account, ctx.now).admin = press.owner
    admin_log.note(ctx, "reset", account)
    return done
