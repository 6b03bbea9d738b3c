"""Keeps the messages of a shared table at its latest state, and knows when they lag behind it."""

import time
from dataclasses import dataclass, field
from functools import partial

from cachetools import TTLCache

from bot.frontends.telegram.chat_queue import TABLES, Place, Post
from bot.frontends.telegram.outbox import Outbox
from bot.screens.model import Live, Screen
from bot.service import Casino

_MOST_COPIES = 2  # /deal can post a table again, and each copy costs the group edits.
_NOTICEABLE_SECONDS = 1


@dataclass(slots=True, kw_only=True)
class _Message:
    revision: int  # That it shows, or is about to.
    cards: tuple[int, ...] | None  # That it shows.


@dataclass(kw_only=True)
class _Table:
    latest: Screen
    messages: dict[int, _Message] = field(default_factory=dict)
    main: int | None = None  # The message that everyone is taken to watch.
    copies: dict[int, int] = field(default_factory=dict)  # The one that each member used last.
    posting: bool = False  # Its main message is still in the queue.
    cards_sent: tuple[int, ...] | None = None  # Whether or not Telegram took them.
    behind_since: float | None = None
    caught_up: float = 0

    @property
    def live(self) -> Live:
        return _live(self.latest)

    def follow(self, message: int, member: int | None = None, shown: Live | None = None) -> None:
        """A member's copy takes the place of their own last one, and never of the main message."""
        revision, cards = (shown.revision, shown.cards) if shown else (-1, self.cards_sent)
        self.messages.setdefault(message, _Message(revision=revision, cards=cards))
        if self.main is None:
            self.main = message
        elif member is not None:
            self.copies.pop(member, None)
            if message != self.main:
                self.copies[member] = message
        while len(set(self.copies.values())) > _MOST_COPIES:
            del self.copies[next(iter(self.copies))]
        watched = {self.main, *self.copies.values()}
        self.messages = {key: one for key, one in self.messages.items() if key in watched}

    def lose(self, message: int) -> None:
        self.messages.pop(message, None)
        self.copies = {member: one for member, one in self.copies.items() if one != message}
        if self.main == message:
            self.main = next(reversed(self.messages), None)

    def note_lag(self) -> None:
        """Only new cards count. Otherwise the redraw that restarts a clock would stop it again."""
        if self.posting or any(one.cards != self.live.cards for one in self.messages.values()):
            self.behind_since = self.behind_since or time.time()
        else:
            self.caught_up, self.behind_since = self.last_behind, None

    @property
    def last_behind(self) -> float:
        now = time.time()
        noticed = self.behind_since and now - self.behind_since > _NOTICEABLE_SECONDS
        return now if noticed else self.caught_up


class LiveTables:
    def __init__(self, outbox: Outbox, casino: Casino) -> None:
        self._outbox = outbox
        self._casino = casino
        self._tables: TTLCache[tuple[int, int], _Table] = TTLCache(5_000, 15 * 60)

    def knows(self, chat: int, table: int) -> bool:
        return (chat, table) in self._tables

    def last_behind(self, chat: int, table: int) -> float:
        """When new cards were last kept waiting in the queue: now, if they still are."""
        known = self._tables.get((chat, table))
        return known.last_behind if known else 0

    def post(self, screen: Screen, place: Place, member: int) -> None:
        """Show a table in a new message. Any but its first is paid for from the member's share."""
        table = self._table(screen)
        first = table.main is None and not table.posting
        table.posting |= first
        then = partial(self._posted, screen, place, member, first)
        if first:
            self._outbox.put(Post(place=place, screen=screen, member=TABLES, then=then))
        else:
            post = Post(place=place, screen=screen, member=member, then=then)
            self._outbox.put(post, key=(member, table.live.table))
        self._catch_up(table)

    def redraw(self, screen: Screen) -> None:
        self._catch_up(self._table(screen))

    def pressed(self, screen: Screen, message: int, member: int) -> None:
        table = self._table(screen)
        table.follow(message, member)
        if table.live.message is None:  # The process that posted it died before noting it.
            self._pin(table, table.live.channel)
        self._catch_up(table)

    def _table(self, screen: Screen) -> _Table:
        live = _live(screen)
        key = (live.chat, live.table)
        table = self._tables[key] = self._tables.get(key) or _Table(latest=screen)
        if live.revision > table.live.revision:
            table.latest = screen
        if live.message and table.main is None:
            table.follow(live.message)
        return table

    def _catch_up(self, table: _Table) -> None:
        live, place = table.live, Place(table.live.chat)
        for message, known in list(table.messages.items()):
            if known.revision < live.revision:
                known.revision = live.revision
                then = partial(self._edited, table, message, live)
                self._outbox.put(
                    Post(place=place, screen=table.latest, member=TABLES, edits=message, then=then)
                )
        table.note_lag()

    def _posted(
        self, screen: Screen, place: Place, member: int, first: bool, message: int | None
    ) -> None:
        table = self._table(screen)
        table.posting &= not first
        if message:
            table.follow(message, member, shown=_live(screen))
            if table.main == message:
                self._pin(table, place.topic)
        self._catch_up(table)  # It may have changed while this waited its turn.

    def _edited(self, table: _Table, message: int, live: Live, result: int | None) -> None:
        table.cards_sent = live.cards
        if result is None:
            table.lose(message)
            if table.main not in (None, table.live.message):
                self._pin(table, table.live.channel)
        elif message in table.messages:
            table.messages[message].cards = live.cards
        table.note_lag()

    def _pin(self, table: _Table, topic: int | None) -> None:
        assert table.main is not None
        self._casino.background.start(self._casino.pin(table.live, topic or 0, table.main))


def _live(screen: Screen) -> Live:
    assert screen.live is not None
    return screen.live
