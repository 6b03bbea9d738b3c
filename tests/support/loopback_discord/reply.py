"""What a user sees in answer to an action."""

from __future__ import annotations

import asyncio
import re
import time
from collections.abc import Callable
from dataclasses import dataclass

from . import wire
from .wire import Json
from .world import Frame, Interaction

# Custom emoji, keycap emoji, then anything that is not a letter or a digit.
_DECORATION = re.compile(r"<a?:\w+:\d+>|[0-9#*]\ufe0f?\u20e3|\u2139|[\W_]")


def plain(label: str) -> str:
    """A label without case, emoji, spacing or punctuation."""
    return " ".join(_DECORATION.sub(" ", label).casefold().split())


@dataclass(frozen=True)
class Button:
    label: str
    custom_id: str
    enabled: bool


@dataclass(frozen=True, repr=False)
class Reply:
    """A message or a modal as it looked at one moment."""

    interaction: Interaction | None  # None for a message that the bot posted by itself.
    frame: Frame

    def __repr__(self) -> str:
        return f"Reply({self.text!r}, enabled={[b.label for b in self.buttons if b.enabled]})"

    @property
    def components(self) -> list[Json]:
        return list(wire.walk(self.frame.payload["components"]))

    @property
    def text(self) -> str:
        """Content, embed text and text components (or a modal's title), one part a line."""
        payload = self.frame.payload
        parts = [payload.get("title"), payload.get("content")]
        parts += [text for e in payload.get("embeds", []) for _, text in wire.embed_texts(e)]
        parts += [c["content"] for c in self.components if c["type"] == wire.TEXT_DISPLAY]
        return "\n".join(filter(None, parts))

    @property
    def rows(self) -> list[list[Button]]:
        """The buttons as they are laid out, disabled ones included."""
        return [
            [
                Button(c.get("label") or c["emoji"]["name"], c["custom_id"], not c.get("disabled"))
                for c in wire.walk([row])
                if c["type"] == wire.BUTTON and "custom_id" in c
            ]
            for row in self.frame.payload["components"]
        ]

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.rows for button in row]

    @property
    def embeds(self) -> list[Json]:
        return self.frame.payload["embeds"]

    @property
    def files(self) -> dict[str, bytes]:
        """What is attached, by file name."""
        stored = self.frame.message.files
        return {a["filename"]: stored[a["id"]] for a in self.frame.payload["attachments"]}

    @property
    def ephemeral(self) -> bool:
        return bool(self.frame.payload.get("flags", 0) & wire.EPHEMERAL)

    @property
    def is_modal(self) -> bool:
        return self.frame.message is None

    @property
    def seconds(self) -> float:
        """From the user's action to this becoming visible."""
        return self.frame.at - self.interaction.sent_at

    @property
    def rest_calls(self) -> list[str]:
        """The calls the bot has made so far for the action."""
        return self.interaction.calls

    def button(self, label: str) -> Button | None:
        """The enabled button with this label, or else the first whose label starts with it."""
        wanted, enabled = plain(label), [b for b in self.buttons if b.enabled]
        exact = [b for b in enabled if b.label == label or (wanted and plain(b.label) == wanted)]
        loose = [b for b in enabled if plain(b.label).startswith(wanted + " ")]
        return next(iter(exact + loose), None)

    def latest(self) -> Reply:
        """The same message as it looks now."""
        message = self.frame.message
        if message is None or message.payload is self.frame.payload:
            return self
        return Reply(self.interaction, Frame(time.monotonic(), message.payload, message))

    async def until(self, wanted: Callable[[Reply], object], timeout: float = 10.0) -> Reply:
        """This or the first later edit or follow-up that is `wanted`; else TimeoutError."""
        interaction, seen = self.interaction, 0
        if wanted(self):
            return self
        async with asyncio.timeout(timeout):
            while True:
                for frame in interaction.frames[seen:]:
                    if frame.at > self.frame.at and wanted(reply := Reply(interaction, frame)):
                        return reply
                seen = len(interaction.frames)
                interaction.changed.clear()
                await interaction.changed.wait()
