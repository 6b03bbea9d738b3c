"""What the tour plays: every command and button, the main refusals, and the longest screens."""

import asyncio
from functools import partial

from bot.casino.caller import Person, RoleChoice, Upload
from bot.commands import COMMANDS
from bot.frontends.console import presses
from bot.screens.buttons import Again, Hint, Receipt, Review, Run
from bot.screens.confirm import Cancel, Confirmation
from bot.screens.model import Press
from bot.screens.podiums import SeasonsPage
from bot.screens.preferences import STYLES
from bot.screens.private_chat import OwnChips, PlayPrivately
from bot.screens.puzzle import Share
from bot.screens.rules import GAMES
from bot.screens.table import Join, Leave, NewTable, ShowHash, ShowMyHand, Start
from bot.store.snapshot import read_round
from engine import PRESETS, Move
from engine.rules import HIGHEST_LIMIT
from tests.support import cards
from tests.support.databases import query
from tests.support.lounge import solved_once

LONG_NAME = "Maximiliana Wolkenstein-Ferreir"  # With a digit, as long as a name can be.
SNOWFLAKE = 412345678901234561  # An id as Discord makes them.
# The cards (player, dealer, player, hidden card, then each card drawn), and the moves.
ROUNDS = [
    ("A 9 T 9", ""),
    ("T A 9 T", "insure"),
    ("T A 9 7", "insure stand"),
    ("T A 6 7", "decline surrender"),
    ("T 7 6 * T", "hit"),
    ("6 T 5 7 T", "double"),
    ("T T 8 8", "stand"),
    ("T 6 T T T", "stand"),
    ("A 6 2 * 3", "hit"),
    ("8 6 8 * 8", "split split"),
]


async def press(member, screen, kind):
    found = presses.of_kind(kind, screen)
    assert found, f"no {kind.__name__} under {screen.parts}"
    return await member.send(found[0].data)


async def press_new(member, screen):
    """Press each kind of button that the tour has not yet, here and on the screens that follow."""
    for found in presses.of_kind(Press, screen):
        if found.VERB not in member.lounge.casino.verbs:
            await press_new(member, await member.send(found.data))


async def finish(member, screen, moves=""):
    """Make these moves, and then stand."""
    wanted = moves.split()
    while offered := presses.moves(screen):
        move = wanted.pop(0) if wanted else Move.DECLINE if Move.DECLINE in offered else Move.STAND
        screen = await member.send(offered[move].data)
    return screen


async def deal(member, ranks, decks=6, **options):
    with member.lounge.casino.paused():
        await member.stack(ranks, decks)
    return await member.run("deal", **options)


async def play_rounds(member, rounds, bet):
    for ranks, moves in rounds:
        screen = await deal(member, ranks, bet=bet)
        if presses.of_kind(Hint, screen):
            await press(member, screen, Hint)
        screen = await finish(member, screen, moves)
        await press(member, screen, Review)
    await press(member, screen, Receipt)
    return screen


async def first_visit(lounge):
    for name in ("help", "balance", "history", "stats", "leaderboard", "awards", "daily", "daily"):
        await lounge.ann.run(name)


async def solo_rounds(lounge):
    ann = lounge.ann
    await press_new(ann, await play_rounds(ann, ROUNDS, "25"))
    await finish(ann, await ann.run("blackjack"))
    for style in STYLES:
        await ann.run("style", style=style)
        await play_rounds(ann, ROUNDS[-3:-1], "10")
        await ann.run("chart")
    for game in ("practice", *GAMES):
        await finish(ann, await ann.run("deal", game=game))
    for name in ("history", "balance", "style", "language", "stats", "fair", "help"):
        await press_new(ann, await ann.run(name))
    await finish(ann, await ann.run("deal"))
    for board in COMMANDS["leaderboard"].options[0].choices:
        await press_new(ann, await ann.run("leaderboard", by=board))


async def refusals(lounge):
    bob, admin = lounge.bob, lounge.admin
    for bet in ("lots", "0", "2.5", "5000", "9b", "1,500k", "200%"):
        await bob.run("deal", bet=bet)
    screen = await deal(bob, "6 9 5 9", bet="all")
    for kind in (Hint, *(type(found) for found in presses.of_kind(Press, screen)[2:3])):
        await press(bob, screen, kind)  # The third button is a Double that he cannot afford.
    await press(lounge.ann, screen, Hint)
    for name in ("deal", "table", "forget", "balance", "fair"):
        await bob.run(name)
    await finish(bob, screen)
    await press(bob, screen, Hint)
    await press_new(bob, await bob.run("deal"))
    await bob.send("nonsense")
    await bob.run("house chips")
    await bob.run("fair", phrase="?")
    await bob.run("language", language="xx")
    await bob.run("style", style="?")
    await bob.run("stats", player=Person(1, "bot", is_bot=True))
    for time in ("soon", "1 second"):
        await bob.run("break", time=time)
    await admin.run("house rule", field="?", value="1")
    await admin.run("house rule", field="decks", value="99")
    await admin.run("house gif", outcome="win", link="?")


async def small_table(lounge):
    ann, admin = lounge.ann, lounge.admin
    table = await ann.run("table", bet="10")
    for member, kind in ((admin, Join), (admin, Start), (admin, Leave), (ann, ShowHash)):
        await press(member, table, kind)
    await admin.run("table")
    await cards.stack_table(lounge.url, partial(admin.run, "fair"), "T T 9 9 9")
    table = await press(ann, table, Start)
    await press(ann.but(overheard=True), table, ShowMyHand)
    await finish(ann, await press(ann, table, ShowMyHand))
    table = await admin.send(presses.moves(table)[Move.STAND].data)
    await press(ann, await press(ann, table, Again), Leave)


async def longest_screens(lounge):
    """Seven long names with the most chips, at one table and then alone."""
    crowd = [lounge.member(8001000 + n, f"{LONG_NAME}{n}", chat=600, admin=True) for n in range(8)]
    *seated, late = crowd
    await late.run("house chips", starting=str(HIGHEST_LIMIT))
    await late.run("house rule", field="max_bet", value=str(HIGHEST_LIMIT))
    bet = str(HIGHEST_LIMIT // 81)
    for style in STYLES:
        await late.run("house settings", style=style)
        seating = await seated[0].run("table", bet=bet)
        for member in seated[1:-1]:
            await press(member, seating, Join)
        await stack_last_seat(lounge, seated[-1], "* * * * * * * A * * * * * * * 6")
        table = await press(seated[-1], seating, Join)
        another = await press(late, await press(late, seating, Join), NewTable)
        await press(late, another, Leave)
        for member in seated:
            table = await member.send(presses.moves(table)[Move.INSURE].data)
        for member in seated:
            await draw_to_the_end(member, await press(member, table, ShowMyHand))
        await press(seated[0], await press(seated[0], table, ShowMyHand), Receipt)
        await play_rounds(late, ROUNDS[-1:], bet)
        await late.run("history")
    for name in ("leaderboard", "stats", "fair", "daily"):
        await late.run(name)
    await late.run("house player", player=late.person)
    await press(late, await late.run("house reset", everyone=True), Confirmation)
    await lounge.outlet.next_post()
    await late.run("seasons")


async def stack_last_seat(lounge, member, ranks):
    """As cards.stack_table, for a player who has yet to sit down."""
    ((snapshot,),) = await query(lounge.url, "SELECT snapshot FROM tables WHERE deadline > 0")
    round = read_round(snapshot)
    phrase = cards.phrase_for(round.secret, ranks, before=[seat.phrase for seat in round.seats])
    await member.run("fair", phrase=phrase)


async def draw_to_the_end(member, hand):
    while offered := presses.moves(hand):
        move = next(move for move in (Move.SPLIT, Move.HIT, Move.STAND) if move in offered)
        hand = await member.send(offered[move].data)


async def private_chat(lounge):
    in_group = lounge.member(9001001, "cat", chat=-700, overheard=True, chat_name=LONG_NAME)
    await finish(in_group, await in_group.but(crowded=True).run("deal"))
    await in_group.run("train")
    link = await in_group.send(PlayPrivately().data)
    alone = in_group.but(chat=9001001, overheard=False)
    for payload in ("g1-deal", link.start_link):
        await lounge.casino.start(alone.caller(), payload)
    await finish(alone, await alone.run("deal"))
    await alone.run("table")
    await alone.run("house chips")
    left = await alone.send(OwnChips().data)
    await alone.run("balance")
    await alone.but(platform="telegram").run("house log")
    await alone.send(left.buttons[0][-1].press.data)


async def the_house(lounge):
    admin, ann, bob = lounge.admin, lounge.ann, lounge.bob
    for chips in ("500", "-20", "0", "-9000"):
        await admin.run("house give", player=bob.person, chips=chips)
    await admin.run("house chips", starting="2000", daily="100")
    for link in ("https://example.com/win.gif", None):
        await admin.run("house gif", outcome="win", link=link)
    for lift in (False, True):
        await admin.run("house ban", player=bob.person, lift=lift)
        await bob.run("daily")
    await admin.run("house settings", channel="here", seasons="weekly", table_seconds="90")
    await ann.but(channel=2).run("balance")
    await ann.but(channel=2).run("table")
    await admin.run("house settings", channel="anywhere", streak_bonus="no", language="auto")
    roles = {"moderators": RoleChoice(5), "champion": RoleChoice(6, "too-high")}
    await admin.but(platform="discord").run("house settings", **roles)
    await press(admin, await admin.run("house reset", player=bob.person), Cancel)
    await press(admin, await admin.run("house reset", player=bob.person), Confirmation)
    lounge.casino.solutions.keep(PRESETS["friendly"], solved_once(PRESETS["friendly"].play))
    await admin.run("house preset", name="friendly")
    await press(ann, await finish(ann, await ann.run("deal")), Review)
    await admin.run("house preset", name="casino")


async def learning(lounge):
    ann = lounge.ann
    for command in ("train", "puzzle"):
        screen = await ann.run(command)
        for _ in range(10):
            screen = await ann.send(next(iter(presses.moves(screen).values())).data)
            screen = await ann.send(presses.following(screen).data)
    for _ in range(2):
        await press(ann, screen, Share)
    await ann.run("leaderboard", by="puzzle")


async def tournament(lounge):
    admin, ann = lounge.admin, lounge.ann
    await ann.run("tournament")
    for time in ("end", "1 minute", "2 days", "2 days"):
        await admin.run("house tournament", time=time, hands="5", prize="1000")
    await press_new(ann, await ann.run("tournament"))
    for member in (ann, admin):
        for _ in range(6):
            await finish(member, await member.run("tournament", bet="50"))
    await ann.run("tournament")
    await admin.run("house tournament", time="end")
    await lounge.outlet.next_post()
    await ann.run("tournament")
    await ann.run("seasons")
    await ann.send(SeasonsPage(ann.person.user, 0).data)


async def books(lounge):
    """What an owner brings in and looks up."""
    owner = lounge.member(SNOWFLAKE, "boss", chat=SNOWFLAKE + 1, admin=True, platform="discord")
    await owner.run("house import")
    rows = [f"{SNOWFLAKE + n},{LONG_NAME}{n},{7**n}" for n in range(2, 8)] + [
        f"{SNOWFLAKE},z,-1",
    ]
    for content in ("", "user_id,chips\nx,1", "\n".join(["user_id,name,chips", *rows])):
        file = Upload("chips.csv", len(content), partial(asyncio.sleep, 0, content.encode()))
        preview = await owner.run("house import", file=file)
    await press(owner, preview, Confirmation)
    await press(owner, await owner.run("house rain", chips="100"), Confirmation)
    await owner.run("house log")
    await press_new(lounge.admin, await lounge.admin.run("house log"))
    await press_new(lounge.admin, await lounge.admin.run("house player", player=lounge.ann.person))


async def whatever_is_left(lounge):
    """So a new command that needs no option is toured with no line here."""
    for name, command in COMMANDS.items():
        if name not in lounge.casino.commands and not any(o.required for o in command.options):
            await press_new(lounge.admin, await lounge.admin.run(name))
    await lounge.admin.send(Run("rules").data)


async def leaving(lounge):
    bob = lounge.bob
    await bob.run("break", time="1 day")
    await press(bob, await bob.run("break", time="1 year"), Confirmation)
    await bob.run("break", time="1 day")
    await bob.run("deal")
    await press(bob, await bob.run("forget"), Confirmation)


LEGS = [
    first_visit,
    solo_rounds,
    refusals,
    small_table,
    longest_screens,
    private_chat,
    learning,
    tournament,
    the_house,
    books,
    leaving,
    whatever_is_left,
]
