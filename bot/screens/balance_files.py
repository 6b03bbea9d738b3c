"""Why a file of balances is refused, or one of its rows is skipped."""

from bot.screens.language import Message, _


class Line(int):
    """Where in a file something is, counted from 1."""

    __slots__ = ()

    def __format__(self, spec: str) -> str:
        # Translators: A place in a file. It fills {where} in other messages.
        return _("line {number}", number=str(int(self)))


class Entry(int):
    """Which player in a JSON file, counted from 1. Such a file may be all on one line."""

    __slots__ = ()

    def __format__(self, spec: str) -> str:
        # Translators: A place in a file's list of players. It fills {where} in other messages.
        return _("entry {number}", number=str(int(self)))


# Translators: Why a row of a file is skipped.
DEBT = Message("The balance is a debt.")
INFINITE = Message("The balance is infinite.")
OVERSIZED = Message("The balance is over the limit of {most}.")
NO_BALANCE = Message("The row has no balance.")
NO_ID = Message("The row has no user id.")
# Translators: A warning beside the preview of an import.
ONE_PAGE = Message("This is only one page of the list (pages: {pages}). Import the others too.")

TOO_BIG = Message("The file is over {megabytes} MB. Split it, and import each part.")
TOO_MANY_ROWS = Message("The file has too many rows (at most {most}). Import it in parts.")
NOT_TEXT = Message(
    "The file is not plain text. Save it as CSV (UTF-8) from your spreadsheet, and try again."
)
EMPTY = Message("The file holds no balances.")
NO_COLUMNS = Message(
    "The columns could not be made out. Give the file a header line such as `user_id,chips`, "
    "and then a line for each player."
)
NO_ID_COLUMN = Message(
    "The file has no column of user ids. Names are not enough: add a column `user_id`."
)
# Translators: {where} is a place in the file, such as "line 3".
NO_BALANCE_COLUMN = Message(
    "The header ({where}) names no column of balances. Call that column `chips`."
)
# Translators: {where} is a place in the file, such as "line 3".
RIVAL_COLUMNS = Message(
    "The header ({where}) has both {first} and {second}, and either could be the one to read. "
    "Delete or rename one of those columns."
)
HISTORY = Message("This is the export's history of changes. Import its standings file instead.")
# Translators: {where} is a place in the file, such as "line 3".
EITHER_WAY_ROUND = Message(
    "Either column could hold the user ids ({where}). Add a header line such as `user_id,chips`."
)
# Translators: {where} is a place in the file, such as "line 3".
EXTRA_CELLS = Message(
    "A row seems to have more cells than there are columns ({where}). If an amount has a comma, "
    'as 1,200 and 37,5 do, put it in quotes: `"1,200"`.'
)
# Translators: {where} is a place in the file, such as "line 3".
BROKEN_ROW = Message("A row is far too long, or has a quote that is never closed ({where}).")
# Translators: {where} is a place in the file, such as "line 3".
NOT_AN_ID = Message("{cell} is not a user id ({where}).")
# Translators: {where} is a place in the file, such as "line 3".
ROUNDED_IDS = Message(
    "The user ids have been rounded, as spreadsheets do to long numbers ({where}). Get the file "
    "again, and import it unopened or open its ids as text. If the id really ends in zeros, put "
    "an apostrophe before it."
)
# Translators: {where} is a place in the file, such as "line 3".
NOT_AN_AMOUNT = Message("{cell} is not an amount of chips ({where}).")
# Translators: {where} is a place in the file, such as "line 3".
ROUNDED_AMOUNT = Message(
    "The balance {cell} may have been rounded by a spreadsheet ({where}). Write it out in full."
)
# Translators: {where} is a place in the file, such as "line 3".
TWO_AMOUNTS = Message(
    "The balance {cell} could be {smaller} or {larger} ({where}). Write it in plain digits."
)
# Translators: {earlier} and {where} are places in the file, such as "line 3".
TWO_BALANCES = Message(
    "User {user} has two different balances ({earlier} and {where}). Delete the wrong one."
)
# Translators: {where} is a place in the file, such as "line 3".
BROKEN_JSON = Message("The file is cut short or is not valid JSON ({where}). Get it again.")
UNKNOWN_JSON = Message(
    "This JSON is neither UnbelievaBoat's list of users nor Red's bank file. "
    "For any other bot, make a CSV file with the columns `user_id,chips`."
)
# Translators: {where} is a place in the file, such as "line 3".
BAD_ENTRY = Message("A player's user id or balance is missing or cannot be read ({where}).")
OTHER_SERVERS = Message("This bank file holds no balances for this server.")
