"""How to play, and the rules in force."""

from bot.screens import words
from bot.screens.model import Bold, Part, Screen
from engine import PRESETS, Rules
from engine.rules import nearest_preset

GAMES = {
    "casino": "six decks; double, split, surrender and insurance; blackjack pays 3:2",
    "twenty-one": "no betting; any 21 wins at once",
    "charlie": "five cards win, for the dealer too; the dealer stands on 16",
    "even-money": "hit or stand; every win pays 1:1",
    "friendly": "no betting; a bust ties if the dealer busts too",
}
RULE_FIELDS = {
    "decks": "decks in the shoe",
    "dealer_stands_on": "the total at which the dealer stops",
    "hit_soft_17": "the dealer draws on soft 17",
    "blackjack_pays": "what 21 in two cards pays",
    "twenty_one_wins": "any 21 wins at once",
    "charlie": "this many cards win at once; 0 is off",
    "dealer_charlie": "a Charlie wins for the dealer too",
    "both_bust_push": "a bust ties if the dealer busts too",
    "double_on": "the totals that may be doubled",
    "double_after_split": "a split hand may be doubled",
    "max_hands": "the most hands after splitting",
    "surrender": "give up two cards for half the bet",
    "insurance": "a side bet against a dealer's ace",
    "betting": "rounds are played for chips",
    "min_bet": "the smallest bet",
    "max_bet": "the largest bet",
}
GOAL = (
    "Get closer to 21 than the dealer without going over. Numbers count their number and faces "
    '10. An ace counts 11 (a "soft" total) or, if that would bust you, 1.'
)


def moves_in_words(rules: Rules) -> list[Part]:
    moves = {"Hit": "take another card.", "Stand": "keep what you have; the dealer then plays."}
    if rules.double_on != "none":
        moves["Double"] = "double your stake and take exactly one more card."
    if rules.max_hands > 1:
        moves["Split"] = "play two cards of equal value as two hands, each with a stake."
    if rules.surrender:
        moves["Surrender"] = "give up your first two cards and keep half the bet."
    if rules.insurance and rules.natural_tenths:
        moves["Insurance"] = "against an ace, half your bet says that the dealer has blackjack."
    return [(Bold(move), f": {meaning}") for move, meaning in moves.items()]


def rules_in_words(rules: Rules) -> list[str]:
    lines = [f"{words.counted(rules.decks, 'deck')}, freshly shuffled for every round."]
    soft = ", and on any soft total up to 17" if rules.hit_soft_17 else ""
    lines.append(f"The dealer draws below {rules.dealer_stands_on}{soft}.")
    if rules.natural_tenths:
        lines.append(
            f"Blackjack, an ace and a ten-value card on the deal, pays {rules.blackjack_pays}. "
            "The dealer checks for one first."
        )
    if rules.twenty_one_wins:
        lines.append("Any 21 wins at once.")
    if rules.charlie:
        too = ", for the dealer too" if rules.dealer_charlie else ""
        lines.append(f"Charlie: {rules.charlie} cards without busting win{too}.")
    if rules.both_bust_push:
        lines.append("A bust waits for the dealer, and is a tie if the dealer busts too.")
    else:
        lines.append("Over 21 is a bust, and loses at once.")
    if rules.double_on != "none":
        totals = "any two cards" if rules.double_on == "any" else f"a hard {rules.double_on}"
        split = f", {'also' if rules.double_after_split else 'but not'} after a split"
        lines.append(f"Double on {totals}{split if rules.max_hands > 1 else ''}.")
    if rules.max_hands > 1:
        lines.append(f"Split up to {rules.max_hands} hands. Split aces get one card each.")
    if rules.surrender:
        lines.append("Surrender your first two cards for half the bet.")
    if rules.insurance and rules.natural_tenths:
        lines.append("Insurance is offered against an ace, and pays 2:1.")
    if rules.betting:
        lines.append(
            f"Bets are {rules.min_bet:,} to {rules.max_bet:,}. "
            "A win returns twice the stake, and a push (a tie) returns it."
        )
    else:
        lines.append("No betting: no chips move.")
    return lines


def rules(house: Rules, edge: float, changed: bool = False) -> Screen:
    preset = nearest_preset(house)
    name = preset if house == PRESETS[preset] else f"{preset}, with changes"
    parts: list[Part] = [f"• {line}" for line in rules_in_words(house)]
    per_hundred = f"{abs(edge) * 100:.2f}"
    staked = "for every 100 that you bet" if house.betting else "points in every 100 rounds"
    if edge >= 0:
        meaning = f"With perfect play you lose {per_hundred} {staked}, on average."
    else:
        meaning = (
            f"These rules favour the players: perfect play wins {per_hundred} {staked}, on average."
        )
    parts += ["", (Bold(f"House edge {edge * 100:.2f}%"), f". {meaning}")]
    if changed:
        parts.append("The change reaches new rounds only.")
    return Screen(f"House rules · {name}", parts)


def how_to_play(house: Rules, daily: int) -> Screen:
    free = f" · /daily gives {words.chips(daily)} free chips each day" if daily else ""
    bet = " Name a bet if you like: 50, 2k, half or all." if house.betting else ""
    parts: list[Part] = [
        GOAL,
        "",
        (Bold("/deal"), f" starts a round.{bet} Then press:"),
        *moves_in_words(house),
        (Bold("Hint"), ": see the best move. ", Bold("Review"), " grades a finished round."),
        "",
        "An unfinished round waits for you, and /deal brings it back. Give /deal another game "
        "to practise it without chips.",
        "/table seats up to seven friends against one dealer.",
        f"/balance shows your chips{free}.",
        "/stats, /history and /leaderboard show how it is going.",
        "/rules has the house rules · /fair proves each deal · /style changes how cards look.",
        "/break locks you out for a time · /forget erases your data · /house is for admins.",
        "",
        "Chips are only for fun. They cannot be bought, sold or transferred.",
    ]
    return Screen("How to play Twenty-One", parts, private=True)
