"""What a search for paths gives."""

from typing import NamedTuple


class Step(NamedTuple):
    facts: list[tuple[int, int, int]]
    """Those that join two neighbours on a path."""
    window: tuple[float, float] | None = None
    """In time order: the first and the last day on which the other steps let this one fall."""


class Search(NamedTuple):
    paths: list[list[Step]]
    is_whole: bool
    """False if it stopped short of the number asked for, while there may be more."""
