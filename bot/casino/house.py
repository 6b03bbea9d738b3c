"""What a community's admins can do."""

import re

from bot.casino import bank, confirming, typed
from bot.casino.sitting import Sitting
from bot.casino.visit import Person, Visit
from bot.errors import Refusal
from bot.screens import guide, words
from bot.screens.model import Bold, Name, Screen, notice
from bot.store import tables
from bot.store.records import to_json
from engine import PRESETS, Rules
from engine.people import TENTHS
from engine.rules import CHOICES, HIGHEST_LIMIT, field_named

_LONGEST_LINK = 500
# Strict, because a chat refuses a whole message if it takes the image's link to be malformed.
_LINK = re.compile(
    r"https://([a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?\.)+[a-z]{2,24}"
    r"/([\w.~!$&()*+,;=:@/?#-]|%[0-9a-f]{2})*",
    re.ASCII | re.IGNORECASE,
)


def require_admin(visit: Visit) -> None:
    if not (visit.caller.admin or visit.community.direct):
        takes = " On Discord that takes Manage Server." * (visit.caller.platform == "discord")
        raise Refusal(f"Only admins can use /house.{takes}")


async def preset(visit: Visit, name: str) -> Screen:
    return _set_rules(visit, PRESETS[typed.one_of(name, PRESETS, "a preset")])


async def rule(visit: Visit, field: str, value: str) -> Screen:
    if (field := field_named(field)) not in CHOICES:  # A limit is typed like any amount of chips.
        value = str(typed.whole_chips(value, "a limit"))
    return _set_rules(visit, visit.community.rules.changed({field: value}))


def _set_rules(visit: Visit, rules: Rules) -> Screen:
    edge = visit.solutions.require(rules).house_edge
    visit.community.house = to_json(rules.values)
    return guide.rules(rules, edge, changed=True)


async def chips(visit: Visit, starting: str | None = None, daily: str | None = None) -> Screen:
    community = visit.community
    if starting is not None:
        community.starting = _bounded(starting, "the starting amount", 0)
    if daily is not None:
        community.daily = _bounded(daily, "the daily amount", 0)
    gives = f"gives {words.chips(community.daily)}" if community.daily else "is off"
    starts = f"A new player starts with {words.chips(community.starting)} chips"
    return notice(f"{starts}, and /daily {gives}.", private=False)


async def give(visit: Visit, player: Person, chips: str) -> Screen:
    amount = _bounded(chips, "the amount", -HIGHEST_LIMIT)
    account = await visit.account_of(player)
    if amount == 0:
        raise Refusal("Give more than 0 chips, or a negative number to take some.")
    if account.balance + amount < 0:
        raise Refusal(f"That player has only {words.chips(account.balance)} chips to take.")
    bank.post(visit.books, account, "admin", amount, visit.now).admin = visit.caller.user
    account.ranked = 1
    moved = f" {'gets' if amount > 0 else 'loses'} {words.chips(abs(amount))} chips · "
    balance = Bold(f"Balance {words.chips(account.balance)}")
    return notice(Name(account.name), moved, balance, private=False)


def _bounded(text: str, what: str, least: int) -> int:
    amount = typed.whole_chips(text, what)
    if not least <= amount <= HIGHEST_LIMIT:
        raise Refusal(f"{what.capitalize()} must be from {least:,} to {HIGHEST_LIMIT:,}.")
    return amount * TENTHS


async def ban(visit: Visit, player: Person, lift: bool = False) -> Screen:
    account = await visit.account_of(player, even_unknown=True)
    account.banned = int(not lift)
    if lift:
        return notice(Name(account.name), " may play, and is back on the boards.")
    finish = " They can finish the round that they began." if account.playing else ""
    undo = " The same command with lift undoes this."
    return notice(Name(account.name), f" is banned from play and off the boards.{finish}{undo}")


async def gif(visit: Visit, outcome: str, link: str | None = None) -> Screen:
    kind, links = typed.one_of(outcome, words.CHEERS, "an outcome"), visit.community.gif_links()
    link = (link or "none").strip().strip("<>")
    if link.lower() in ("none", "off"):
        links.pop(kind, None)
    elif len(link) <= _LONGEST_LINK and _LINK.fullmatch(link):
        links[kind] = "https" + link[5:]
    else:
        raise Refusal(
            f"The link must start with https://, lead straight to an image, hold no spaces, and "
            f"be at most {_LONGEST_LINK} characters long."
        )
    visit.community.gifs = to_json(links)
    shown = notice(f"A {kind} now shows {'this' if kind in links else 'no'} GIF.")
    shown.image = links.get(kind)
    return shown


async def reset(visit: Visit, player: Person | None = None) -> Screen:
    effect = (
        f"Chips go back to {words.chips(visit.community.starting)}, statistics are erased and "
        "unfinished rounds are void. Bans and breaks stay. This cannot be undone."
    )
    if player:
        account = await visit.account_of(player)
        who = (Name(account.name), " starts over.")
        return confirming.ask(visit, [who, effect], "reset", player.user, account.counted_from)
    everyone = "Everyone here starts a new season."
    return confirming.ask(visit, [everyone, effect], "season", visit.community.season)


async def confirm_season(visit: Visit, owner: int, asked_at: int, season: int) -> Screen:
    confirming.require_confirmed(visit, owner, asked_at)
    require_admin(visit)
    if season == visit.community.season:  # Otherwise this is a second press.
        visit.community.season += 1
        # The clock closes each table that an action has seen from an earlier season.
        for table in await tables.running_in(visit.books, visit.community.id):
            visit.tables[table.id] = table
    return notice(f"Season {visit.community.season} has begun.", replaces=True)


async def confirm_reset(
    visit: Visit, owner: int, asked_at: int, user: int, last_reset: int
) -> Screen:
    confirming.require_confirmed(visit, owner, asked_at)
    require_admin(visit)
    account = await visit.account_of(Person(user, ""), even_unknown=True)
    done = notice(Name(account.name), " has started over.", replaces=True)
    if account.counted_from != last_reset:  # A second press.
        return done
    if account.playing and account.table_id and (table := await visit.table(account.table_id)):
        sitting = await Sitting.resume(visit, table)
        seat = sitting.round.seat_of(user)
        assert seat is not None
        sitting.unseat(seat)
        if table.shared:
            visit.announcements.append(sitting.screen())
    bank.start_over(visit.books, visit.community, account, visit.now).admin = owner
    return done
