"""The options of a load, checked before any file is read."""

from pathlib import Path
from typing import Any

from findspot.errors import FindspotError
from findspot.loaders.formats import FORMATS, MAIL
from findspot.loaders.mapping.file import Mapping
from findspot.loaders.text import quoted
from findspot.record.dates import DateOrder
from findspot.record.source import LoadOptions
from findspot.util.limits import settings_text

DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}


def checked(
    mapping: Path | None = None,
    date_order: str | None = None,
    century: int | None = None,
    text_column: str | None = None,
    format: str | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
) -> LoadOptions:
    """The options as a source keeps them. A mistake in one raises an error that names it."""
    if mapping:
        Mapping.from_file(mapping)
    if century is not None and not (isinstance(century, int) and 100 <= century <= 2100):
        raise FindspotError("A century is given by its first year, such as 1800.")
    return LoadOptions(
        mapping=settings_text(mapping) if mapping else None,
        date_order=_among([*map(str, DateOrder)], date_order, "order of dates"),
        century=century,
        text_column=text_column or None,
        format=_among([*FORMATS, *MAIL], format and format.removeprefix("."), "format"),
        delimiter=_delimiter(delimiter) if delimiter else None,
        encoding=_encoding(encoding) if encoding else None,
    )


def described(options: dict[str, Any]) -> str:
    """The options in a few words."""
    names = {mark: name for name, mark in DELIMITERS.items()}
    return ", ".join(
        name if name == "mapping" else f"{name.replace('_', ' ')} ({names.get(value, value)})"
        for name, value in options.items()
    )


def _among(choices: list[str], word: str | None, kind: str) -> str | None:
    if word and word.lower() not in choices:
        raise FindspotError(
            f"No {kind} is called {quoted(word)}. Choose from {', '.join(choices)}."
        )
    return word.lower() if word else None


def _delimiter(word: str) -> str:
    mark = (DELIMITERS | {r"\t": "\t", "pipe": "|"}).get(word.lower(), word)
    if len(mark) > 1 or mark in '"\r\n':
        raise FindspotError(
            f"{quoted(word)} cannot be a delimiter. Give one character other than a quote, "
            f"or one of {', '.join(DELIMITERS)}."
        )
    return mark


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise FindspotError(
            f"No encoding is called {quoted(name)}. Some that are: utf-8, utf-16, windows-1252, "
            "windows-1250, mac-roman."
        ) from None
    return name
