"""The record of what admins have done."""

from bot.casino.context import CommunityContext
from bot.casino.player import PlayerContext
from bot.store.records import Account, LogLine, to_json
from bot.store.records.community import LOG_LINES_KEPT


def note(
    ctx: CommunityContext, action: str, player: Account | None = None, **details: object
) -> None:
    """`action` is the word after /house. `details` say nothing of any person."""
    community = ctx.community
    community.log_lines += 1
    admin = ctx.account if isinstance(ctx, PlayerContext) else None  # Else it is the owner's doing.
    line = LogLine(
        community=community.id,
        number=community.log_lines,
        at=int(ctx.now),
        action=action,
        details=to_json(details),
        admin=admin.user_id if admin else None,
        admin_name=admin.name if admin else None,
        player=player.user_id if player else None,
        player_name=player.name if player else None,
    )
    ctx.db.add(line)
    if line.number > LOG_LINES_KEPT:
        oldest = (community.id, line.number - LOG_LINES_KEPT)
        ctx.db.write("DELETE FROM admin_log WHERE community = $1 AND number = $2", oldest)
