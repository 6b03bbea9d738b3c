"""The pictured cards of the `faces` style, which are emoji that the application owns."""

import asyncio
from collections.abc import Mapping

import discord

from bot.casino.background import Background
from bot.frontends.discord.outages import Outages, try_unless_refused
from bot.screens.model import Screen

_VALUES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
# Each suit as the engine writes it, as a screen writes it, and in an emoji's name.
_SUITS = (("♤", "♠️", "spades"), ("♡", "♥️", "hearts"), ("♢", "♦️", "diamonds"), ("♧", "♣️", "clubs"))
_BACK = "🎴"
_NONE: Mapping[str, str] = {}
_LONGEST_PAUSE_SECONDS = 3600


def _draw(card: tuple[str, str] | None) -> bytes:
    from bot.screens.pictures import cards  # Pillow is loaded only when there is a card to draw.

    return cards.face(*card) if card else cards.back()


class Faces:
    def __init__(self, client: discord.Client, outages: Outages, background: Background) -> None:
        self._client, self._outages, self._background = client, outages, background
        self._emoji = _NONE
        self._wanted = False

    def of(self, screen: Screen) -> Mapping[str, str]:
        """The emoji for each card as the screen writes it: none until the whole deck exists."""
        if screen.style != "faces":
            return _NONE
        if not self._wanted:
            self._wanted = True
            what = "Uploading the pictured cards to Discord"
            uploading = try_unless_refused(what, self._upload_missing, _LONGEST_PAUSE_SECONDS)
            self._background.start(uploading)
        return self._emoji

    async def _upload_missing(self) -> None:
        deck: dict[str, tuple[str, tuple[str, str] | None]] = {
            value + written: (f"{value}_{name}", (value, suit))
            for suit, written, name in _SUITS
            for value in _VALUES
        }
        deck[_BACK] = ("card_back", None)
        client = self._client
        async with self._outages.requesting():
            owned = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
        for name, card in deck.values():
            if name not in owned:
                image = await asyncio.to_thread(_draw, card)
                async with self._outages.requesting(seconds=120):
                    owned[name] = await client.create_application_emoji(name=name, image=image)
        self._emoji = {written: str(owned[name]) for written, (name, _) in deck.items()}
