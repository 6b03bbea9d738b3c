"""The role that the winner of a season holds until there is another."""

from collections.abc import Collection

from bot.casino.context import CommunityContext
from bot.store.records import Community
from bot.store.records.competition import Champion


async def pass_role(ctx: CommunityContext, winners: Collection[int]) -> None:
    """The old holders lose the role that they were given, even if the setting has changed since."""
    community, role = ctx.community, ctx.community.settings.champion
    held = {c.user_id: c for c in await ctx.db.select(Champion, "community = $1", community.id)}
    for user, champion in held.items():
        if user not in winners or champion.role != role:
            _ask(ctx, community, champion.role, old=user)
        if role and user in winners:
            champion.role = role
        else:
            ctx.db.remove(champion)
    if role:
        for user in winners:
            _ask(ctx, community, role, new=user)
            if user not in held:
                ctx.db.add(Champion(community=community.id, user_id=user, role=role))


async def take_role_back(ctx: CommunityContext, community: Community, user: int) -> None:
    """For /forget, after which no one would know who holds it."""
    if champion := await ctx.db.get(Champion, community.id, user):
        _ask(ctx, community, champion.role, old=user)


def _ask(
    ctx: CommunityContext,
    community: Community,
    role: int,
    old: int | None = None,
    new: int | None = None,
) -> None:
    ctx.afterwards.append(lambda outlet: outlet.pass_role(community.chat, role, old, new))
