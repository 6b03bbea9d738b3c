"""Answers of one sentence."""

from typing import Self

from bot.screens.language import Message
from bot.screens.model import Audience, Button, Press, Screen


class Notice:
    """A message and the facts that fill it. It is private unless `to` says otherwise."""

    def __init__(self, message: Message, /, **facts: object) -> None:
        self.message, self.facts = message, facts
        self.audience, self.replaces = Audience.CALLER, False
        self.offers: list[tuple[Message, Press]] = []

    def to(self, audience: Audience) -> Self:
        self.audience = audience
        return self

    def replacing(self) -> Self:
        self.replaces = True
        return self

    def offering(self, *offers: tuple[Message, Press]) -> Self:
        """Add a button for each label and press. A label may show the same facts."""
        self.offers += offers
        return self

    def screen(self) -> Screen:
        row = [Button(label(**self.facts), press) for label, press in self.offers]
        line = self.message(**self.facts)
        rows = [row] if row else []
        return Screen(
            "",
            [line],
            rows,
            audience=self.audience,
            replaces=self.replaces,
            brief=[] if self.replaces else [line],
        )

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.message!r}, {self.facts})"


class Refusal(Notice, Exception):
    """Raised where a player may not do something. They are told why, and nothing changes."""
