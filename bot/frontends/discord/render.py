"""A screen as an embed and buttons."""

import io
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import IO, Any, cast

import discord

from bot.screens.model import Block, Bold, Code, Countdown, Name, Part, Screen, Standout
from bot.screens.words import unlinked
from engine import Hand

_COLOURS = {"plain": 0x3B6EA5, "good": 0x2E9E5B, "bad": 0xC94040, "even": 0x99A1AA}
_STYLES = {"main": 1, "plain": 2, "danger": 4}
_MARKDOWN = re.compile(r"[\\*_~|`<>#\[\]()]")
_LONGEST_DESCRIPTION = 4096
_BYTES_A_MESSAGE = 10_000_000


@lru_cache(maxsize=4096)
def _name(name: str) -> str:
    # In bold, a name never starts a line, where it could make a list or a heading.
    return "**" + _MARKDOWN.sub(r"\\\g<0>", unlinked(name)) + "**"


_SPANS: dict[type, Any] = {
    str: str,
    Bold: "**{}**".format,
    Standout: "**{}**".format,
    Code: "`{}`".format,
    Name: _name,
    Countdown: "<t:{}:R>".format,
    Block: "```\n{}\n```".format,
    Hand: "```\n{}\n```".format,
}


def _text(part: Part) -> str:
    if isinstance(part, tuple):
        return "".join([_SPANS[type(span)](span) for span in part])
    text: str = _SPANS[type(part)](part)
    return text


def _embed(screen: Screen) -> dict[str, Any]:
    description = "\n".join(map(_text, screen.parts))[:_LONGEST_DESCRIPTION]
    embed: dict[str, Any] = {"description": description, "color": _COLOURS[screen.tone]}
    if screen.title:
        embed["title"] = screen.title
    if screen.image:
        embed["image"] = {"url": screen.image}
    return embed


def _components(screen: Screen) -> list[dict[str, Any]]:
    return [
        {
            "type": 1,
            "components": [
                {"type": 2, "style": _STYLES[b.style], "label": b.label, "custom_id": b.data}
                for b in row
            ],
        }
        for row in screen.buttons
    ]


def payload(screen: Screen) -> dict[str, Any]:
    """The message as Discord's API takes it."""
    return {
        "embeds": [_embed(screen)],
        "components": _components(screen),
        "allowed_mentions": {"parse": []},
    }


class _Buttons(discord.ui.View):
    """Only draws. Presses are routed by custom_id, so discord.py is told to keep nothing."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(timeout=None)
        self.stop()
        self._screen = screen

    def to_components(self) -> list[dict[str, Any]]:
        return _components(self._screen)


def message(screen: Screen) -> dict[str, Any]:
    """The message as keyword arguments for discord.py's sends and edits."""
    return {"embed": discord.Embed.from_dict(_embed(screen)), "view": _Buttons(screen)}


def uploads(files: Sequence[tuple[str, IO[bytes]]]) -> Iterator[list[discord.File]]:
    """The files, in groups that each fit one message."""
    group: list[discord.File] = []
    size = 0
    for name, file in files:
        length = file.seek(0, io.SEEK_END)
        file.seek(0)
        if group and size + length > _BYTES_A_MESSAGE:
            yield group
            group, size = [], 0
        # On Windows a temporary file is a wrapper, and discord.py wants the file inside it.
        group.append(discord.File(cast(io.BufferedIOBase, getattr(file, "file", file)), name))
        size += length
    yield group
