"""The English nouns for things that are collected, sold and stolen."""

from importlib.resources import files

NOUNS = frozenset(files(__package__).joinpath("things.txt").read_text("utf-8").split())


def is_thing(words: str) -> bool:
    """Return whether some words end in such a noun. A named collection is its owner."""
    *others, last = words.lower().split() or [""]
    forms = last, last.removesuffix("s"), last.removesuffix("es")
    return not NOUNS.isdisjoint(forms) and not (others and last == "collection")
