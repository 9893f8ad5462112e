"""Arguments that must be one of a few words."""

from collections.abc import Iterable
from typing import TypeVar

from findspot.errors import BadArgument

T = TypeVar("T", bound=str)


def one_of(options: Iterable[T], given: object, noun: str) -> T:
    """Return the option that equals `given`, or raise an error that lists the options."""
    *others, last = every = [*options]
    for option in every:
        if option == given:
            return option
    raise BadArgument(f"“{given}” is no {noun}. Say {', '.join(others)} or {last}.")
