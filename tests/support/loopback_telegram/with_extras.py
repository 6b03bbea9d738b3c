"""The real bot, with one more command of each kind and the languages in the folder LOCALES."""

import io
import os
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from bot.casino.registry import Access, Option, button, command
from bot.casino.runner import Slow
from bot.cli import main
from bot.screens import language
from bot.screens.language import Message
from bot.screens.model import Audience, Button, Press, Screen

ABOUT = Message("An extra")


class Shown(NamedTuple):
    shown: Screen

    def screen(self):
        return self.shown


class Adopt(Press, frozen=True):
    VERB = "adopt"
    owner: int
    chat: int


class Redraw(Press, frozen=True):
    VERB = "redraw"
    owner: int


def png():
    Image.new("RGB", (1, 1)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@command("picture", ABOUT, Option("words", ABOUT))
async def picture(ctx, words=""):
    buttons = [[Button("Redraw", Redraw(ctx.caller.user))]] if words == "buttons" else []
    return Shown(Screen("Picture", [words], buttons, draw=png))


@button()
async def redraw(ctx, press: Redraw):
    return Shown(Screen("Redrawn", [], draw=png, replaces=True))


@command("house upload", ABOUT, Option("file", ABOUT, "file", required=True), access=Access.ADMIN)
async def upload(ctx, file):
    async def preview(_):
        content = (await file.read()).decode() if file.size < 100 else "too large"
        buttons = [[Button("Adopt", Adopt(ctx.caller.user, ctx.caller.chat))]]
        return Shown(Screen(file.name, [content], buttons, audience=Audience.SECRET))

    return Slow(preview)


@button(access=Access.ADMIN)
async def adopt(ctx, press: Adopt):
    files = [("undo.csv", io.BytesIO(b"1,2"))]
    return Shown(Screen("", [f"Adopted in {ctx.community.chat}"], replaces=True, files=files))


if __name__ == "__main__":
    language.LOCALES = Path(os.environ["LOCALES"])
    raise SystemExit(main())
