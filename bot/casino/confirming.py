"""The Confirm button that stands before anything is erased."""

from bot.casino.visit import Visit
from bot.errors import Refusal
from bot.screens.buttons import data
from bot.screens.model import Button, Part, Screen, notice

_GOOD_FOR_SECONDS = 300


def ask(visit: Visit, parts: list[Part], verb: str, *numbers: int) -> Screen:
    owner = visit.caller.user
    row = [
        Button("Confirm", data(verb, owner, int(visit.now), *numbers), "danger"),
        Button("Cancel", data("cancel", owner)),
    ]
    return Screen("Are you sure?", parts, [row], "bad", private=True)


def require_confirmed(visit: Visit, owner: int, asked_at: int) -> None:
    _require_owner(visit, owner)
    if abs(visit.now - asked_at) > _GOOD_FOR_SECONDS:
        raise Refusal("That question is more than five minutes old. Run the command again.")


async def cancel(visit: Visit, owner: int) -> Screen:
    _require_owner(visit, owner)
    return notice("Cancelled. Nothing was changed.", replaces=True)


def _require_owner(visit: Visit, owner: int) -> None:
    if owner != visit.caller.user:
        raise Refusal("That question was put to someone else.")
