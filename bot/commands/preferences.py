"""/style and /language."""

from collections.abc import Mapping

from bot.casino import parsing
from bot.casino.parsing.words import plain
from bot.casino.player import PlayerContext
from bot.casino.registry import Option, button, command
from bot.screens import language, refusals
from bot.screens import preferences as text
from bot.screens.model import Facts
from bot.screens.notice import Refusal


def suggest_languages(typed: str, _: Mapping[str, str]) -> dict[str, None]:
    codes = [code for code in ("auto", *language.codes()) if plain(code).startswith(plain(typed))]
    return dict.fromkeys([*codes, *_named(typed)])


def _named(typed: str) -> list[str]:
    """The languages whose own name begins so, or is in it, as in Bahasa Indonesia."""
    names, typed = {code: plain(language.own_name(code)) for code in language.codes()}, plain(typed)
    return [code for code, name in names.items() if name.startswith(typed) or name in typed]


def language_code(typed: str) -> str:
    """Empty for auto."""
    named = _named(typed) if len(plain(typed)) > 3 else []  # Anything shorter is meant as a code.
    code = language.find(typed) or next(iter(named), "")
    if not code and typed.strip().lower() != "auto":
        raise Refusal(text.UNKNOWN_LANGUAGE, codes=", ".join(suggest_languages("", {})))
    return code


_STYLE = Option("style", text.ABOUT_STYLE_OPTION, choices=text.STYLES)
_LANGUAGE = Option("language", text.ABOUT_LANGUAGE_OPTION, suggest=suggest_languages)


@command("style", text.ABOUT_STYLE, _STYLE, private=True, terminal=True)
async def style(ctx: PlayerContext, style: str | None = None) -> Facts:
    if style:
        ctx.account.style = parsing.one_of(style, text.STYLES)
    return text.Style(owner=ctx.caller.user, style=ctx.style, just_chosen=bool(style))


@button()
async def pick_style(ctx: PlayerContext, press: text.PickStyle) -> Facts:
    if not 0 <= press.number < len(text.STYLES):
        raise Refusal(refusals.NOT_A_BUTTON)
    return await style(ctx, list(text.STYLES)[press.number])


@command("language", text.ABOUT_LANGUAGE, _LANGUAGE, private=True, terminal=True)
async def choose_language(ctx: PlayerContext, language: str | None = None) -> Facts:
    if language:
        ctx.account.language = language_code(language)
    offered = [] if language else [*suggest_languages("", {})][1:]
    return text.Languages(owner=ctx.caller.user, chosen=ctx.account.language, offered=offered)


@button()
async def pick_language(ctx: PlayerContext, press: text.PickLanguage) -> Facts:
    return await choose_language(ctx, press.code)
