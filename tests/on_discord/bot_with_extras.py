"""The real bot, with a made-up Spanish and commands that use all that a declaration can ask for."""

import asyncio
import io
from pathlib import Path

from msgspec import Struct

from bot.casino.registry import Access, Option, button, command
from bot.casino.runner import Slow
from bot.cli import main
from bot.commands import COMMANDS
from bot.screens import language
from bot.screens.language import Message
from bot.screens.model import Audience, Button, Press, Screen
from bot.screens.rules import GAMES

ABOUT = Message("For tests")
SPANISH = {COMMANDS["deal"].summary: "Reparte " * 20, GAMES["casino"]: "seis barajas"}


class Shown(Struct):
    made: Screen

    def screen(self):
        return self.made


class Flip(Press, frozen=True):
    VERB = "flip"
    pictured: int


class Wait(Press, frozen=True):
    VERB = "wait"
    private: int


def said(*parts, **traits):
    return Shown(Screen("", list(map(str, parts)), **traits))


@command(
    "house echo",
    ABOUT,
    *(Option(kind, ABOUT, kind) for kind in ("text", "player", "flag", "switch", "role")),
    Option("many", ABOUT, choices=dict.fromkeys(f"n{number}" for number in range(30))),
    access=Access.MODERATOR,
)
async def echo(ctx, **given):
    return said(given, ctx.caller.locale)


@command("read", ABOUT, Option("file", ABOUT, "file", required=True))
async def read(ctx, file):
    async def download(_):
        return said(file.name, await file.read() if file.size < 100 else "too large")

    return Slow(download)


@command("files", ABOUT)
async def files(ctx):
    made = [(f"{number}.csv", io.BytesIO(bytes(4_000_000))) for number in range(3)]
    return said("Files", files=made, audience=Audience.CALLER)


@command("long", ABOUT)
async def long(ctx):
    return said(*["K♠️ " * 20] * 30)


@command("picture", ABOUT)
async def picture(ctx):
    return await flip(ctx, Flip(1))


@button()
async def flip(ctx, press: Flip):
    draw = (lambda: b"a picture") if press.pictured else None
    return said(
        "Look", buttons=[[Button("Flip", Flip(1 - press.pictured))]], draw=draw, replaces=True
    )


@command("wait", ABOUT, Option("seconds", ABOUT), Option("private", ABOUT, "flag"))
async def wait(ctx, seconds="1.7", private=False):
    async def slowly(_):
        await asyncio.sleep(float(seconds))
        buttons = [[Button("In place", Wait(0)), Button("Privately", Wait(1))]]
        audience = Audience.SECRET if private else Audience.EVERYONE
        return said("Waited", buttons=buttons, audience=audience, replaces=True)

    return Slow(slowly)


@button()
async def wait_again(ctx, press: Wait):
    return await wait(ctx, private=press.private)


@command("post", ABOUT)
async def post(ctx):
    buttons = [[Button("On", Flip(0))], [Button("Off", Flip(1), disabled=True)]]
    ctx.post(said("News", buttons=buttons), ctx.caller.channel)
    return said("Posting")


@command(
    "crown",
    ABOUT,
    Option("role", ABOUT, "role", required=True),
    Option("old", ABOUT, "player", required=True),
    Option("new", ABOUT, "player", required=True),
)
async def crown(ctx, role, old, new):
    chat = ctx.community.chat
    ctx.afterwards.append(lambda outlet: outlet.pass_role(chat, role.id, old.user, new.user))
    return said(role.obstacle or "no obstacle")


@command("languages", ABOUT)
async def languages(ctx):
    return said(language.load.cache_info().currsize)


if __name__ == "__main__":
    language.LOCALES = Path.cwd()
    entries = [f'msgid "{english.english}"\nmsgstr "{text}"\n' for english, text in SPANISH.items()]
    Path("es.po").write_text("\n".join(entries), encoding="utf-8")
    raise SystemExit(main())
