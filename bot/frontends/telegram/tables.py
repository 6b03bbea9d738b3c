"""Keep the messages of a shared table at its latest state."""

from dataclasses import dataclass, field
from functools import partial

from cachetools import TTLCache

from bot.casino import Casino
from bot.frontends.telegram.outbox import Outbox, Place, Post
from bot.screens.model import Live, Screen

_UNKNOWN = -1
_MESSAGES_A_TABLE = 2  # /deal can post a table again, and each copy costs the group edits.


@dataclass
class _Table:
    chat: int
    latest: Screen | None = None
    revision: int = _UNKNOWN
    # The revision that each message has, or is about to get. The last was used most recently.
    messages: dict[int, int] = field(default_factory=dict)

    def follow(self, message: int, revision: int = _UNKNOWN) -> None:
        self.messages[message] = self.messages.pop(message, revision)
        if len(self.messages) > _MESSAGES_A_TABLE:
            del self.messages[next(iter(self.messages))]

    def edited(self, message: int, result: int | None) -> None:
        if result is None:
            self.messages.pop(message, None)


class LiveTables:
    def __init__(self, outbox: Outbox, casino: Casino) -> None:
        self._outbox = outbox
        self._casino = casino
        self._tables: TTLCache[tuple[int, int], _Table] = TTLCache(5_000, 15 * 60)

    def post(self, screen: Screen, place: Place) -> None:
        self._outbox.put(Post(place, screen, then=partial(self._posted, screen, place)))

    def edit(self, screen: Screen, pressed: int | None = None) -> None:
        live = _live(screen)
        table = self._table(live)
        if live.revision > table.revision:
            table.latest, table.revision = screen, live.revision
        if live.message and not table.messages:
            table.follow(live.message)
        if pressed:
            table.follow(pressed)
            if live.message is None:  # The process that posted it died before noting it.
                self._casino.background.start(self._casino.pin(live, live.channel or 0, pressed))
        self._catch_up(table)

    async def redraw(self, screen: Screen) -> None:
        self.edit(screen)

    def _posted(self, screen: Screen, place: Place, message: int | None) -> None:
        if message:
            live = _live(screen)
            self._casino.background.start(self._casino.pin(live, place.topic or 0, message))
            table = self._table(live)
            table.follow(message, live.revision)
            self._catch_up(table)  # It may have changed while this waited its turn.

    def _table(self, live: Live) -> _Table:
        key = (live.chat, live.table)
        table = self._tables[key] = self._tables.get(key) or _Table(live.chat)
        return table

    def _catch_up(self, table: _Table) -> None:
        for message, revision in list(table.messages.items()):
            if table.latest and revision < table.revision:
                table.messages[message] = table.revision
                then = partial(table.edited, message)
                self._outbox.put(Post(Place(table.chat), table.latest, message, then=then))


def _live(screen: Screen) -> Live:
    assert screen.live is not None
    return screen.live
