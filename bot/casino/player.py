"""The context of one player's command or press."""

import secrets

from msgspec.structs import astuple

from bot.casino import presence
from bot.casino.caller import Caller, Person
from bot.casino.context import CommunityContext
from bot.casino.registry import Access
from bot.casino.solutions import Solutions
from bot.screens import language, refusals
from bot.screens.formatting import Moment
from bot.screens.language import Language
from bot.screens.markup import Channel, tidy_name
from bot.screens.model import Audience
from bot.screens.notice import Refusal
from bot.store.people import PersonKey
from bot.store.records import Account, Community, HandledEvent, PrivateLink, Tombstone
from bot.store.unit_of_work import Arrival, UnitOfWork


class PlayerContext(CommunityContext):
    account: Account

    def __init__(
        self,
        db: UnitOfWork,
        caller: Caller,
        found: Arrival,
        solutions: Solutions,
        person: PersonKey,
    ) -> None:
        super().__init__(db, found.community or _founded(caller, person), solutions, person)
        self.caller = caller
        self.break_ends = found.break_ends
        self.link: PrivateLink | None = None  # Set if this is a private chat playing for a group.
        self.left_a_group = found.linked_to == 0  # A private chat that is back to its own chips.
        self.out_of_place = False  # Outside the casino's channel, so the answer must be private.
        self.acted = False  # It has stored something that must be done only once.
        self._found = found
        self._unstored_community = None if found.community else astuple(self.community)
        if found.table:
            self.tables[found.table.id] = found.table

    async def begin(self) -> None:
        caller = self.caller
        if self._found.community and not self.link:
            presence.note_use(self.community, caller.bot, self.today)
        if self._found.account:
            self.account = self.admit(self._found.account)
            self.account.name = tidy_name(caller.name)
        else:
            self.account = await self._newcomer(caller.user, caller.name)

    def end(self, *, repeatable: bool) -> None:
        enrolled = self.finish()
        unstored = self._unstored_community
        if unstored and (enrolled or astuple(self.community) != unstored):
            presence.note_use(self.community, self.caller.bot, self.today)
            self.db.add(self.community)
        self.db.save()
        if self.db.transaction.writes and not repeatable:
            # Of all who act on this event, only one will commit.
            attempt = self.db.transaction.attempt
            self.db.add(HandledEvent(id=self.caller.event, at=int(self.now), attempt=attempt))
            self.db.save()
            self.acted = True

    @property
    def language(self) -> Language:
        """Of the player's own rounds and private answers."""
        chosen = self.account.language or self.community.settings.language
        return language.serving(chosen or self.caller.locale)

    @property
    def shared_language(self) -> Language:
        """Of what the player opens for many to read."""
        chosen = self.community.settings.language
        return language.serving(chosen) if chosen else self.language

    @property
    def style(self) -> str:
        return self.account.style or self.community.settings.style

    async def account_of(self, player: Person, *, even_unknown: bool = False) -> Account:
        """A bare id that has never played here is more likely a slip than a player."""
        if player.is_bot:
            raise Refusal(refusals.A_BOT)
        if self.community.direct and player.user != self.caller.user:
            raise Refusal(refusals.NO_ONE_ELSE)
        (account,) = await self.accounts([player.user])
        if account:
            account.name = tidy_name(player.name or account.name)
            return account
        if not (player.name or even_unknown):
            raise Refusal(refusals.NEVER_PLAYED, id=str(player.user))
        return await self._newcomer(player.user, player.name or str(player.user))

    async def _newcomer(self, user: int, name: str) -> Account:
        key = self.person(self.caller.platform, user)
        return self.newcomer(user, name, await self.db.get(Tombstone, key, self.community.id))

    def require_access(self, access: Access) -> None:
        if access is Access.PLAYER:
            return
        if self.link:
            raise Refusal(refusals.NO_ADMIN_BY_LINK)
        moderator = self.community.settings.moderators in self.caller.roles
        admin = self.caller.admin or self.community.direct
        if not (admin or (moderator and access is Access.MODERATOR)):
            on_discord = self.caller.platform == "discord"
            raise Refusal(refusals.NEEDS_MANAGE_SERVER if on_discord else refusals.ADMINS_ONLY)

    def require_free_to_play(self) -> None:
        if self.break_ends and self.break_ends > self.now:
            raise Refusal(refusals.ON_A_BREAK, until=Moment(self.break_ends)).to(Audience.SECRET)
        if self.account.banned:
            raise Refusal(refusals.BANNED)

    def require_open_season(self) -> None:
        """While a season is being closed, whatever began would be lost with it."""
        if self.community.season_ends and self.community.season_ends <= self.now:
            raise Refusal(refusals.SEASON_CLOSING)

    def require_right_place(self, *, in_public: bool = False) -> None:
        """Outside the casino's channel, only what can be answered in private is done."""
        home = self.community.settings.channel
        if home is not None and home != self.caller.channel and not self.link:
            if in_public or self.caller.overheard:
                raise Refusal(refusals.ELSEWHERE, channel=Channel(home))
            self.out_of_place = True

    def note_set_up_here(self) -> None:
        """For an admin who sets up something that is posted later."""
        self.community.change_settings(
            set_up_in=self.caller.channel, set_up_language=self.language.code
        )


def _founded(caller: Caller, person: PersonKey) -> Community:
    # /forget erases a direct community. Its id must come back the same, to find the tombstone.
    direct = caller.chat == caller.user
    number = person(caller.platform, caller.user) if direct else 1 + secrets.randbits(47)
    return Community(id=number, platform=caller.platform, chat=caller.chat, direct=direct)
