"""Finding the records of a known format in JSON, whatever wraps them."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from findspot.errors import BadFile
from findspot.loaders.text import clean
from findspot.record.claim import Value
from findspot.record.source import Reading
from findspot.util.limits import LONGEST_TEXT

Item = dict[str, Any]


class Located(NamedTuple):
    """A part of a JSON file, with the way to it."""

    locator: str
    item: Any


def records_in(parts: Iterable[Located], is_record: Callable[[Item], bool]) -> Iterator[Located]:
    """Yield the outermost objects that pass the test, such as those under `data` or `results`."""
    for part in parts:
        if isinstance(part.item, dict) and is_record(part.item):
            yield part if part.locator else part._replace(locator="the record")
        else:
            yield from records_in(inside(part), is_record)


def inside(part: Located) -> Iterator[Located]:
    """Yield the objects and lists that are directly inside one."""
    inner: Iterable[tuple[str, Any]] = part.item.items() if isinstance(part.item, dict) else ()
    if isinstance(part.item, list):
        inner = ((f"item {number}", each) for number, each in enumerate(part.item, start=1))
    for name, each in inner:
        if isinstance(each, dict | list):
            yield Located(f"{part.locator}, {clean(name)}".removeprefix(", "), each)


def listed(value: Any) -> list[Any]:
    """Return a property's values. Publishers give one bare as often as in a list."""
    values = value if isinstance(value, list) else [value]
    return [each for each in values if each not in (None, "", [], {})]


def texts(value: Any) -> list[str]:
    """Return those of a property's values that are words or numbers."""
    found = [clean(each) for each in listed(value) if isinstance(each, str)]
    if any(len(text) > LONGEST_TEXT for text in found):
        raise BadFile(f"A text in it is longer than the limit of {LONGEST_TEXT:,} characters.")
    return [*dict.fromkeys(filter(None, found))]


def in_words(name: str) -> str:
    """Return `birth date` for `birthDate` or `birth_date`."""
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|[_.]", " ", clean(name)).lower().split())


def amount(text: str) -> Value:
    """Return the number that a text is. One such as 1.000,50 stays as it is written."""
    is_grouped = re.fullmatch(r"-?\d{1,3}(?:,\d{3})+(?:\.\d+)?", text)
    with suppress(ValueError):
        if math.isfinite(number := float(text.replace(",", "") if is_grouped else text)):
            return int(number) if number.is_integer() and abs(number) < 2**53 else number
    return text


def note_unread(reading: Reading, what: Iterable[str]) -> None:
    """Say which of a file's properties made no claim."""
    if names := sorted({*what}, key=lambda name: (name.casefold(), name)):
        reading.notes.append(f"Not read: {', '.join(names)}.")
