"""Telegram's limits on messages, which edits are taken to count towards."""

import time

# How many may go at once, and then the seconds between one and the next. That comes to about one
# a second in a private chat, at most 20 in any minute in a group, and 30 in any second in all.
LIMITS = {"private": (5, 1.0), "group": (5, 4.0), "overall": (5, 0.04)}


class RateLimit:
    __slots__ = ("_gap", "_held_until", "_next", "_slack")

    def __init__(self, kind: str) -> None:
        burst, self._gap = LIMITS[kind]
        self._slack = (burst - 1) * self._gap
        self._next = self._held_until = 0.0

    def wait(self, spare: int = 0) -> float:
        """The seconds until a message may go, and still leave this many turns free."""
        return max(max(self._next + spare * self._gap, self._held_until) - time.monotonic(), 0)

    def take_turn(self) -> float:
        """Book the next free turn, and say in how many seconds it is."""
        wait = self.wait()
        self._next = max(self._next, time.monotonic() - self._slack) + self._gap
        return wait

    def hold(self, seconds: float) -> None:
        self._held_until = time.monotonic() + seconds
