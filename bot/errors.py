"""The error that the person running the program can put right."""


class Mistake(Exception):
    """A wrong call or setting. It ends the program with its message and status 2."""
