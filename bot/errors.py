"""The errors that a person can put right."""


class UsageError(Exception):
    """A wrong call or setting. It ends the program with its message and status 2."""


class Refusal(Exception):
    """A player may not do this. They are told why, in private, and nothing changes."""
