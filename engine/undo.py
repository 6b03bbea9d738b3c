"""Putting objects back as they were, when a step of a round fails for lack of cards."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy

from engine.rules import RuleError


@contextmanager
def undone_on_error(objects: Iterable[object]) -> Iterator[None]:
    """After a RuleError, restore these objects in place, since the caller may hold any of them."""
    saved = [(each, name, _kept(getattr(each, name))) for each in objects for name in _names(each)]
    try:
        yield
    except RuleError:
        for each, name, value in saved:
            setattr(each, name, value)
        raise


def _names(each: object) -> Iterable[str]:
    return getattr(each, "__slots__", None) or vars(each)


def _kept(value: object) -> object:
    return copy(value) if isinstance(value, list) else value
