"""Counts and lists in words."""

from collections.abc import Sequence

LONGEST_LABEL = 30


def first_of(items: Sequence[str], most: int, separator: str = ", ") -> str:
    """Return the first few, and how many more there are."""
    more = f" and {len(items) - most:,} more" if items[most:] else ""
    return separator.join(items[:most]) + more


def count(number: int, noun: str) -> str:
    plural = f"{noun[:-1]}ies" if noun.endswith("y") else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"


def shortened(name: str, longest: int = LONGEST_LABEL) -> str:
    return name if len(name) <= longest else f"{name[: longest - 1]}…"


def numbered(name: str, number: str | None) -> str:
    """Return an object's name with its accession or stock number, if it has one."""
    return f"{name} ({number})" if number and number != name.strip("“”") else name


def in_words(predicate: str) -> str:
    """Return a predicate as it stands in a sentence: `sold to` for `sold_to` or `SOLD_TO`."""
    words = predicate.replace("_", " ").strip() or predicate
    return words.lower() if words.isupper() and "_" in predicate else words


def sentence(subject: object, predicate: str, target: object, is_value: bool = False) -> str:
    """Return a link as a sentence, or a value after its entity and its heading."""
    words = in_words(predicate)
    return f"{subject}, {words}: {target}" if is_value else f"{subject} {words} {target}"


def year_text(year: int | None) -> str:
    """Return a year as historians write it. The year 0 is 1 BC."""
    return "?" if year is None else f"{1 - year} BC" if year < 1 else str(year)
