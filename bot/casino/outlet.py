"""What the casino can ask of a chat platform when it has no command or press to answer."""

from typing import Protocol

from bot.screens.model import Screen


class Outlet(Protocol):
    """None of these raises. What cannot be done is logged and left."""

    def serves(self, chat: int) -> bool:
        """Whether this process is the one for that chat, where several share out the shards."""

    async def redraw(self, screen: Screen) -> None:
        """Bring the messages of the shared table in `screen.live` up to date."""

    async def post(self, chat: int, channel: int, screen: Screen) -> None: ...

    async def pass_role(self, chat: int, role: int, old: int | None, new: int | None) -> None:
        """Take a role from one member and give it to another."""

    def last_disrupted(self, chat: int, table: int) -> float:
        """When a passing fault last kept a table's players from seeing their cards or moving.

        It is the present time while the fault lasts, and 0 if there has been none. A lasting
        cause, such as a deleted message, does not count.
        """
