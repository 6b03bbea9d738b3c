"""Each front end turns its platform's events into Casino calls, and screens into messages."""

import importlib
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from bot.service import Casino
    from bot.settings import Settings

# How long a stopping front end waits for the answers that it has begun.
DRAIN_SECONDS = 6


class Platform(Protocol):
    """What a chat platform's package offers, as its class `Frontend(settings)`."""

    @property
    def connected(self) -> bool: ...

    async def check(self) -> list[str]:
        """Try the token, and say in a line or two how to add the bot. Raises UsageError."""

    async def serve(self, casino: "Casino") -> None:
        """Serve until cancelled, and then finish what is in flight.

        A UsageError stops this platform for good, and ends the program if it comes at start-up
        or no other platform is left. After any other error this is called again, a while later.
        """


def platform(name: str, settings: "Settings") -> Platform:
    """Imported only now, so that a platform that is not used costs nothing."""
    frontend: Platform = importlib.import_module(f"bot.frontends.{name}").Frontend(settings)
    return frontend
