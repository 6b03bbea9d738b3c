"""Keeps the facts of every screen that the casino makes, to render them again in any language."""

import random
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from unittest.mock import patch

from bot.casino import context, dispatch, registry
from bot.commands import puzzle, training
from bot.screens.language import load
from bot.screens.model import Facts, InLanguage, render
from bot.screens.table import SharedTable
from tests.support.lounge import open_lounge


@dataclass
class Stop:
    """One screen of the tour."""

    cause: str  # Such as "/deal" or "button hit".
    facts: Facts
    style: str = "art"

    @property
    def pressed(self):
        return self.cause.startswith("button")

    def screen(self, code):
        inner = self.facts
        while inner is not None:
            if isinstance(inner, SharedTable):  # A table has a language of its own.
                inner.language = code
            elif isinstance(inner, InLanguage):
                inner.language = load(code)
            inner = getattr(inner, "facts", None) or getattr(inner, "round", None)
        return render(self.facts, code, self.style)


class Recorder:
    """Stands between the lounge's members and the casino."""

    def __init__(self, casino):
        self.stops, self.commands, self.verbs = [], set(), set()
        self._casino, self._cause, self._on = casino, "", True

    def __getattr__(self, name):
        return getattr(self._casino, name)

    async def command(self, caller, name, /, **options):
        self.commands.add(name)
        self._cause = f"/{name}"
        return await self._casino.command(caller, name, **options)

    async def press(self, caller, data):
        verb = data.partition(":")[0]
        self.verbs |= {verb} if registry.read(data) else set()
        self._cause = f"button {verb}"
        return await self._casino.press(caller, data)

    async def start(self, caller, payload):
        self._cause = "/start"
        return await self._casino.start(caller, payload)

    def answer(self, facts, language="en", style="art"):
        if self._on:
            self.stops.append(Stop(self._cause, facts, style))
        return render(facts, language, style)

    def post(self, facts, language="en", style="art"):
        self.stops.append(Stop("a post or a redraw", facts, style))
        return render(facts, language, style)

    @contextmanager
    def paused(self):
        self._on = False
        yield
        self._on = True


@asynccontextmanager
async def recorded_lounge(url):
    """A lounge whose `casino` is a Recorder, and whose cards are seeded."""
    async with open_lounge(url) as lounge:
        recorder = lounge.casino = Recorder(lounge.casino)
        seeded = random.Random(21)
        with (
            patch.object(dispatch, "render", recorder.answer),
            patch.object(context, "render", recorder.post),
            patch("secrets.token_bytes", random.Random(21).randbytes),
            patch.object(training, "SystemRandom", lambda: seeded),
            patch.object(puzzle, "SystemRandom", lambda: seeded),
        ):
            yield lounge
