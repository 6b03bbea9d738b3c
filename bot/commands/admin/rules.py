"""/house preset, rule and gif: what the game is, and how it looks."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bot.casino import admin_log, parsing
from bot.casino.player import PlayerContext
from bot.casino.registry import Access, Option, command
from bot.commands.admin.chips import whole_chips_from
from bot.screens.admin import house as text
from bot.screens.cards import KINDS_OF_OUTCOME
from bot.screens.language import Message
from bot.screens.model import Facts
from bot.screens.notice import Refusal
from bot.screens.rules import GAMES, RULE_FIELDS, HouseRules
from bot.store.records import to_json
from engine import PRESETS, RuleError, Rules
from engine.rules import CHOICES, field_named, nearest_preset, spelled

_LONGEST_LINK = 500
# Strict, because a chat refuses a whole message if it takes the image's link to be malformed.
_LINK = re.compile(
    r"https://([a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?\.)+[a-z]{2,24}"
    r"/([\w.~!$&()*+,;=:@/?#-]|%[0-9a-f]{2})*",
    re.ASCII | re.IGNORECASE,
)
# These serve their images from other hosts, such as media.tenor.com.
_WEB_PAGE = re.compile(r"https://(www\.)?(tenor|giphy|klipy|imgur)\.com/", re.IGNORECASE)


def _suggest_fields(typed: str, _: Mapping[str, str]) -> dict[str, Message]:
    wanted = typed.strip().lower().replace(" ", "_")
    return {name: about for name, about in RULE_FIELDS.items() if wanted in name}


def _suggest_values(typed: str, others: Mapping[str, str]) -> dict[str, None]:
    try:
        values = CHOICES.get(_field(others.get("field", "")), (1, 10, 100, 1000, 1_000_000))
    except Refusal:
        return {}
    return {
        value: None for value in map(spelled, values) if value.startswith(typed.strip().lower())
    }


def _field(typed: str) -> str:
    try:
        # An edited command comes back with a suggestion's whole line in place of its value.
        return field_named(typed.partition(":")[0])
    except RuleError:
        rules = ", ".join(f"`{field}`" for field in RULE_FIELDS)
        raise Refusal(text.UNKNOWN_RULE, rules=rules) from None


@command(
    "house preset",
    text.ABOUT_PRESET,
    Option("name", text.ABOUT_PRESET_NAME, required=True, choices=GAMES),
    access=Access.ADMIN,
    for_all=True,
)
async def preset(ctx: PlayerContext, name: str) -> Facts:
    name, house = parsing.one_of(name, PRESETS), ctx.community.rules
    # Every preset has the same maximum. The minimum is an admin's if it is not the old preset's.
    own_minimum = house.min_bet != PRESETS[nearest_preset(house)].min_bet
    kept = own_minimum or ctx.community.settings.min_bet_chosen
    least, most = (
        house.min_bet if kept else min(PRESETS[name].min_bet, house.max_bet),
        house.max_bet,
    )
    ctx.community.change_settings(min_bet_chosen=kept)
    admin_log.note(ctx, "preset", name=name)
    return _set_rules(ctx, replace(PRESETS[name], min_bet=least, max_bet=most))


@command(
    "house rule",
    text.ABOUT_RULE,
    Option("field", text.ABOUT_FIELD, required=True, suggest=_suggest_fields),
    Option("value", text.ABOUT_VALUE, required=True, suggest=_suggest_values),
    access=Access.ADMIN,
    for_all=True,
)
async def rule(ctx: PlayerContext, field: str, value: str) -> Facts:
    field, house = _field(field), ctx.community.rules
    if field not in CHOICES:  # A limit is typed like any amount of chips.
        value = str(limit := whole_chips_from(ctx, value, 1))
        least, most = (limit, house.max_bet) if field == "min_bet" else (house.min_bet, limit)
        if least > most:
            raise Refusal(text.LIMITS_CROSS, least=least, most=most)
        if field == "min_bet":
            ctx.community.change_settings(min_bet_chosen=True)
    elif isinstance(CHOICES[field][0], bool):
        value = spelled(parsing.switch(value, ctx.language))
    try:
        rules = house.changed({field: value})
    except RuleError:
        values = ", ".join(f"`{spelled(choice)}`" for choice in CHOICES[field])
        raise Refusal(text.BAD_VALUE, rule=field, values=values) from None
    admin_log.note(ctx, "rule", field=field, value=spelled(getattr(rules, field)))
    return _set_rules(ctx, rules)


def _set_rules(ctx: PlayerContext, rules: Rules) -> Facts:
    edge = ctx.solutions.require(rules).house_edge
    ctx.community.house = to_json(rules.values)
    return HouseRules(rules=rules, edge=edge, changed=True)


@command(
    "house gif",
    text.ABOUT_GIF,
    Option("outcome", text.ABOUT_OUTCOME, required=True, choices=dict.fromkeys(KINDS_OF_OUTCOME)),
    Option("link", text.ABOUT_LINK),
    access=Access.ADMIN,
    private=True,
)
async def gif(ctx: PlayerContext, outcome: str, link: str | None = None) -> Facts:
    kind, links = parsing.one_of(outcome, KINDS_OF_OUTCOME), ctx.community.gif_links()
    link = (link or "none").strip().strip("<>")
    if link.lower() in ("none", "off"):
        links.pop(kind, None)
    elif len(link) > _LONGEST_LINK or not _LINK.fullmatch(link):
        raise Refusal(text.BAD_LINK)
    elif _WEB_PAGE.match(link):
        raise Refusal(text.LINK_TO_A_PAGE)
    else:
        links[kind] = "https" + link[5:]
    ctx.community.gifs = to_json(links)
    admin_log.note(ctx, "gif", outcome=kind, shown=kind in links)
    return text.Gif(outcome=kind, link=links.get(kind))
