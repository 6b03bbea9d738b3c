"""Declaring commands, buttons and jobs. Every front end is built from these declarations."""

import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, Literal, TypeVar, get_type_hints

import msgspec

from bot.screens.language import Message
from bot.screens.model import Press

# A command's takes a PlayerContext and its options; a button's takes that and the Press.
# Each returns Facts, or a Slow for work that is too long for one transaction.
UseCase = Callable[..., Awaitable[Any]]
F = TypeVar("F", bound=UseCase)


class Access(IntEnum):
    PLAYER = 0
    MODERATOR = 1  # Admins, and the role that /house settings names.
    ADMIN = 2


@dataclass(frozen=True)
class Option:
    """By its kind, it reaches the use case as typed text, a Person, a RoleChoice or an Upload.

    A flag is True if its name is given. A switch is text such as "true" or "off", as typed.
    """

    name: str
    summary: Message
    kind: Literal["text", "player", "flag", "switch", "role", "file"] = "text"
    required: bool = False
    # The only values, each with a line about it or None.
    choices: Mapping[str, Message | None] = field(default_factory=dict)
    # Or values to suggest, given what is typed so far and the command's other options.
    suggest: Callable[[str, Mapping[str, str]], Mapping[str, Message | None]] | None = None


@dataclass(frozen=True, kw_only=True)
class Action:
    run: UseCase
    access: Access = Access.PLAYER
    private: bool = False  # Whether its answer is, for a platform that must say so beforehand.
    for_all: bool = False  # Many read its answer, so the community's language comes first.
    repeatable: bool = False  # Doing it twice is harmless, so its event need not be stored.
    anywhere: bool = False  # It is about the person, so any channel or link will do.
    when_repeated: UseCase | None = None  # Shows what is stored, for an event acted on before.


@dataclass(frozen=True, kw_only=True)
class Command(Action):
    name: str  # Such as "deal" or "house give".
    summary: Message
    options: tuple[Option, ...]
    shortcuts: tuple[str, ...] = ()  # Other names, where commands are typed out.
    stakes: bool = False  # It can stake chips with no option given.
    alone: bool = False  # It needs private answers, so from a Telegram group it moves to private.
    terminal: bool = False  # The terminal game has it too.


COMMANDS: dict[str, Command] = {}
BUTTONS: dict[str, tuple[type[Press], Action]] = {}
JOBS: dict[str, UseCase] = {}
_DATA = re.compile(r"[a-z]{1,12}(:(-?[0-9]{1,19}|[a-z-]{1,16})){0,6}")


def command(name: str, summary: Message, *options: Option, **traits: Any) -> Callable[[F], F]:
    """`traits` are the other fields of Command."""

    def declare(run: F) -> F:
        assert name not in COMMANDS, name
        COMMANDS[name] = Command(name=name, summary=summary, options=options, run=run, **traits)
        return run

    return declare


def button(*kinds: type[Press], **traits: Any) -> Callable[[F], F]:
    """It serves these kinds, or by default the type of its `press`. `traits` are an Action's."""

    def declare(run: F) -> F:
        for kind in kinds or [get_type_hints(run)["press"]]:
            assert kind.VERB not in BUTTONS, kind.VERB
            BUTTONS[kind.VERB] = kind, Action(run=run, **traits)
        return run

    return declare


def job(kind: str) -> Callable[[F], F]:
    """One step of a stored Job, given a CommunityContext and the record.

    It is called again at once, unless it removes the record or puts off its `due`.
    """

    def declare(step: F) -> F:
        JOBS[kind] = step
        return step

    return declare


def read(data: str) -> tuple[Press, Action] | None:
    """None unless this is a button's data."""
    verb, *fields = data.split(":")
    if verb not in BUTTONS or not _DATA.fullmatch(data):
        return None
    kind, action = BUTTONS[verb]
    try:
        press = msgspec.convert(fields, kind, strict=False)
    except msgspec.ValidationError:
        return None
    too_large = any(type(v) is int and abs(v) >= 2**63 for v in msgspec.structs.astuple(press))
    return None if too_large else (press, action)
