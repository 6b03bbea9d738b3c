"""A screen as the message that Discord's API takes."""

import io
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import accumulate
from typing import Any

import discord

from bot.screens import markup
from bot.screens.model import Block, Button, Part, Screen, Standout
from engine import Hand

Json = dict[str, Any]

_COLOURS = {"plain": 0x3B6EA5, "good": 0x2E9E5B, "bad": 0xC94040, "even": 0x99A1AA}
_STYLES = {"main": 1, "plain": 2, "danger": 4}
_TEMPLATES: dict[type, str] = {Standout: "**{}**", Block: "```\n{}\n```", Hand: "```\n{}\n```"}
_MARKDOWN = re.compile(r"[\\*_~|`<>#\[\]()]")
_NAME_OR_CARD = re.compile(f"{markup.NAME.pattern}|(?:10|[2-9AJQK])[♠♥♦♣]\ufe0f|🎴")
_NO_PINGS: Json = {"parse": []}
_PICTURE = "picture.png"
_LONGEST_CONTENT, _LONGEST_DESCRIPTION = 2000, 4096
_BYTES_A_MESSAGE, _FILES_A_MESSAGE = 10_000_000, 10


@lru_cache(maxsize=4096)
def _name(name: str) -> str:
    # In bold, a name never starts a line, where it could make a list or a heading.
    return "**" + markup.isolated(_MARKDOWN.sub(r"\\\g<0>", markup.unlinked(name))) + "**"


def _marked_up(text: str) -> str:
    """A screen's other marks are Discord's own."""
    return markup.NAME.sub(lambda found: _name(found[1]), text)


def _line(part: Part) -> str:
    return part if type(part) is str else _TEMPLATES.get(type(part), "{}").format(part)


def _description(screen: Screen, faces: Mapping[str, str]) -> str:
    text = "\n".join(map(_line, screen.parts))
    if faces:
        pictured = _marked_up(_NAME_OR_CARD.sub(lambda found: faces.get(found[0], found[0]), text))
        if len(pictured) <= _LONGEST_DESCRIPTION:
            return pictured
    return _marked_up(text)[:_LONGEST_DESCRIPTION]


def _embed(screen: Screen, faces: Mapping[str, str]) -> Json:
    embed: Json = {"description": _description(screen, faces), "color": _COLOURS[screen.tone]}
    if screen.title:
        embed["title"] = _marked_up(screen.title)
    if screen.picture or screen.image:
        embed["image"] = {"url": f"attachment://{_PICTURE}" if screen.picture else screen.image}
    return embed


def _plain(screen: Screen) -> tuple[str, list[Json]]:
    """Message text, and an embed only for the lines that do not fit in it."""
    lines = [_marked_up(_line(part)) for part in (screen.title, *screen.parts) if part != ""]
    ends = accumulate(len(line) + 1 for line in lines)
    fitting = sum(end <= _LONGEST_CONTENT for end in ends)
    rest = "\n".join(lines[fitting:])[:_LONGEST_DESCRIPTION]
    return "\n".join(lines[:fitting]), [{"description": rest}] if rest else []


def _button(button: Button) -> Json:
    return {
        "type": 2,
        "style": _STYLES[button.style],
        "label": button.label,
        "custom_id": button.press.data,
        "disabled": button.disabled,
    }


def payload(screen: Screen, faces: Mapping[str, str]) -> Json:
    """`faces` gives the emoji for each card, as a screen writes it.

    Empty parts are sent too, so that an edit clears what the message showed before.
    """
    content, embeds = _plain(screen) if screen.style == "words" else ("", [_embed(screen, faces)])
    return {
        "content": content,
        "embeds": embeds,
        "components": [{"type": 1, "components": [*map(_button, row)]} for row in screen.buttons],
        "attachments": [],
        "allowed_mentions": _NO_PINGS,
    }


def arguments(message: Json) -> Json:
    """A payload as keyword arguments for discord.py's sends and edits in a channel."""
    view = discord.ui.View(timeout=None)
    for place, row in enumerate(message["components"]):
        for button in row["components"]:
            item: discord.ui.Button[discord.ui.View] = discord.ui.Button(
                style=discord.ButtonStyle(button["style"]),
                label=button["label"],
                custom_id=button["custom_id"],
                disabled=button["disabled"],
                row=place,
            )
            view.add_item(item)
    view.stop()  # Presses are routed by custom_id, so discord.py is told to keep nothing.
    embeds = [discord.Embed.from_dict(embed) for embed in message["embeds"]]
    return {"content": message["content"], "embeds": embeds, "view": view}


def uploads(screen: Screen) -> Iterator[list[tuple[str, bytes]]]:
    """The picture and files, in groups that each fit one message. Each is read when it is due."""
    group = [(_PICTURE, screen.picture)] if screen.picture else []
    for name, file in screen.files:
        with file:
            size = file.seek(0, io.SEEK_END) + sum(len(content) for _, content in group)
            if group and (size > _BYTES_A_MESSAGE or len(group) == _FILES_A_MESSAGE):
                yield group
                group = []
            file.seek(0)
            group.append((name, file.read()))
    yield group
