"""The words that people type, and what they are told when they cannot be understood.

A list of words is a message too. Its English words always work beside the translated ones.
"""

from dataclasses import dataclass

from babel.units import format_unit

from bot.screens.language import Message, current

# Translators: Words to type, with commas between them; case and accents do not matter. List
# every word and phrase for betting all of one's chips, in each form that a player might use.
ALL = Message("all, all in, everything")
# Translators: Words to type, with commas between them: every form of "half" (of one's chips).
HALF = Message("half, 1/2, ½")
# Translators: Words to type, with commas between them: every form and abbreviation of "minimum",
# the smallest bet allowed.
MIN = Message("min, minimum")
# Translators: Words to type, with commas between them: every form and abbreviation of "maximum",
# the largest bet allowed.
MAX = Message("max, maximum")
# Translators: Words to type, with commas between them: "yes", its first letter and its
# everyday variants.
YES = Message("yes, y, yeah, yep")
# Translators: Words to type, with commas between them: "no", its first letter and its
# everyday variants.
NO = Message("no, n, nope")
# Translators: Words to type, with commas between them: every form and abbreviation that
# switches a setting on, other than "yes".
ON = Message("on, true, enable, enabled")
# Translators: Words to type, with commas between them: every form and abbreviation that
# switches a setting off, other than "no".
OFF = Message("off, false, disable, disabled")
# Translators: Words to type, with commas between them: every form that "chips" takes after a
# number, as in "50 chips". Include any linking word, as the French "de jetons".
CHIPS = Message("chip, chips")
# Translators: Words to type, with commas between them: every inflected form and abbreviation of
# 1,000 after a number, as in "2k". List an abbreviation even if it means something else in
# English (Turkish "b"): the player is then asked which they meant.
THOUSAND = Message("k, thousand, thousands")
# Translators: Words to type, with commas between them: every inflected form and abbreviation of
# 1,000,000 after a number, even one that means something else in English.
MILLION = Message("m, million, millions")
# Translators: Words to type, with commas between them: every inflected form and abbreviation of
# 1,000,000,000 after a number, even one that means something else in English (Indonesian "m").
BILLION = Message("b, bn, billion, billions")
# Translators: Words to type, with commas between them: each "and" that can join two lengths of
# time, as in "1 day and 2 hours".
AND = Message("and, plus")
# Translators: Words to type, with commas between them: each word that can stand before a length of
# time, as in "for 3 days".
FOR = Message("for")
# Translators: Words to type, with commas between them: every form of "a" and "one" before a unit
# of time, as in "a week". A prefix works too (Indonesian "se").
ONE = Message("a, an, one")
# Translators: Words to type, with commas between them: every inflected form and abbreviation of
# the unit of time, even one that means another unit in English.
SECONDS = Message("sec, secs, second, seconds")
# Translators: Words to type, with commas between them: every inflected form and abbreviation of
# the unit of time. List one even if it means another unit in English (Turkish "d"): the player
# is then asked which they meant.
MINUTES = Message("m, min, mins, minute, minutes")
# Translators: Words to type, with commas between them: every inflected form and abbreviation of
# the unit of time, even one that means another unit in English.
HOURS = Message("h, hr, hrs, hour, hours")
# Translators: Words to type, with commas between them: every inflected form and abbreviation of
# the unit of time, even one that means another unit in English (Indonesian "h").
DAYS = Message("d, day, days")
# Translators: Words to type, with commas between them: every inflected form and abbreviation of
# the unit of time, even one that means another unit in English (Turkish "h").
WEEKS = Message("w, wk, wks, week, weeks")
# Translators: Words to type, with commas between them: every inflected form and abbreviation of
# the unit of time. Leave out a lone "m": the bot already asks about it where it may be months.
MONTHS = Message("mo, mos, month, months")
# Translators: Words to type, with commas between them: every inflected form and abbreviation of
# the unit of time, even one that means another unit in English.
YEARS = Message("y, yr, yrs, year, years")

NOT_AN_AMOUNT = Message("That is not an amount of chips. Write it in digits.")
TOO_LARGE = Message("That number is too large.")
NOT_WHOLE = Message("That must be a whole number of chips.")
TOO_FINE = Message("Chips are counted in tenths, so give at most one decimal place.")
TWO_AMOUNTS = Message("That could be {smaller} or {larger}. Write the one you mean in digits.")

# Translators: "min", "half" and "all" are typed: use words from your lists for them.
NOT_A_BET = Message(
    "That is not a bet. Name an amount from {least} to {most}, or min, half or all."
)
BET_NOT_WHOLE = Message("A bet is a whole number of chips, from {least} to {most}.")
BET_TOO_SMALL = Message("That is too small. The minimum bet is {least}, and the maximum {most}.")
BET_TOO_LARGE = Message("That is too large. The maximum bet is {most}, and the minimum {least}.")
# Translators: The player bet "half", "all" or a percentage of their chips.
SHARE_TOO_SMALL = Message("That comes to {amount}, but bets here are from {least} to {most}.")
NOT_A_SHARE = Message(
    "A percentage of your chips is above 0 and at most 100. Bets here are from {least} to {most}."
)
TWO_BETS = Message(
    "That could be {smaller} or {larger}. Write your bet in digits, from {least} to {most}."
)

# Translators: The examples are typed: use words from your lists of units.
NOT_A_LENGTH = Message("Give a number and a unit, such as 30 minutes, 12 hours, 3 days or 1 month.")
# Translators: As in "That could be 6 minutes or 6 months."
TWO_LENGTHS = Message("That could be {shorter} or {longer}. Write the unit out.")
NOT_A_CHOICE = Message("That is not one of the choices: {choices}.")
# Translators: "on" and "off" are typed: use words from your lists for them.
NOT_A_SWITCH = Message("Write on or off.")


@dataclass(frozen=True)
class Length:
    """A count of a unit such as "month", shown as "6 months"."""

    count: float
    unit: str

    def __format__(self, _: str) -> str:
        return format_unit(self.count, f"duration-{self.unit}", locale=current().locale)
