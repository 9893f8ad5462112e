"""JSON and JSON Lines. A list of objects is a table, and their keys are its headings."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import Any

from findspot.errors import BadFile
from findspot.loaders.formats.node_link import plain_network
from findspot.loaders.tables.headings import ENDS
from findspot.loaders.tables.table import Grid, Record
from findspot.loaders.text import decode, heading_key, quoted, storable
from findspot.record.source import Reading, Rejected
from findspot.util.limits import PairLimit, check_cells, nested

END_HEADINGS = {heading for pair in ENDS for heading in pair}


def parse(data: bytes, reading: Reading) -> list[Grid]:
    """Return a table for each list in the JSON."""
    text = decode(data, reading)
    numbers: set[str] = set()

    def as_written(number: str) -> str:
        numbers.add(number)
        return number

    decoder = json.JSONDecoder(
        parse_int=as_written, parse_float=as_written, parse_constant=lambda _: None, strict=False
    )
    try:
        lists = _lists(plain_network(nested(decoder.decode, text)), reading)
    except json.JSONDecodeError as error:
        is_lines = (reading.options.format or reading.title).lower().endswith(("jsonl", "ndjson"))
        if not (is_lines or re.match(r"\s*[{\[].*[}\]]\s*\n\s*[{\[]", text)):
            place = f"line {error.lineno}, column {error.colno}"
            raise BadFile(f"It is not valid JSON at {place}: {error.msg}.") from error
        lists = {"": list(_lines(text, decoder, reading))}
    return [
        _grid("nodes" if name.endswith(".nodes") else name, items, numbers, reading)
        for name, items in lists.items()
    ]


def _lines(text: str, decoder: json.JSONDecoder, reading: Reading) -> Iterator[tuple[str, Any]]:
    for number, line in enumerate(re.split(r"\r\n?|\n", text), start=1):
        try:
            if line.strip():
                yield f"line {number}", nested(decoder.decode, line)
        except json.JSONDecodeError as error:
            reading.rejected.append(Rejected(f"line {number}", f"It is not JSON: {error.msg}."))


def _lists(document: Any, reading: Reading) -> dict[str, list[tuple[str, Any]]]:
    """Return the document's list, or those that it wraps, such as `nodes` and `links`."""
    if isinstance(document, list):
        return {"": [(f"item {number}", item) for number, item in enumerate(document, start=1)]}
    named = _flat(document) if isinstance(document, dict) else ()
    fields = {storable(name): value for name, value in named}
    lists = {
        name: [(f"{name}, item {number}", item) for number, item in enumerate(items, start=1)]
        for name, items in fields.items()
        if isinstance(items, list) and any(isinstance(item, dict | list) for item in items)
    }
    if lists and (others := [quoted(name) for name in fields if name not in lists]):
        reading.notes.append(f"Keys not used: {', '.join(others)}.")
    return lists or {"": [("item 1", document)]}


def _grid(name: str, items: Sequence[tuple[str, Any]], numbers: set[str], reading: Reading) -> Grid:
    kind = dict if any(isinstance(item, dict) for _, item in items) else list
    reading.rejected += [
        Rejected(locator, "It is not an object with keys.")
        for locator, item in items
        if not isinstance(item, kind)
    ]
    kept: list[tuple[str, Any]] = [pair for pair in items if isinstance(pair[1], kind)]
    if kind is list:
        return Grid([(locator, list(map(_text, item))) for locator, item in kept], name, numbers)
    return Grid.of_records(_records(kept), name, numbers)


def _records(items: Sequence[tuple[str, dict[str, Any]]]) -> list[Record]:
    """Return a record for each item, or for each of the subjects and objects that it lists."""
    pairs, cells, listed = PairLimit(), 0, []
    for locator, item in items:
        fields = dict(_flat(item))
        ends = [
            [(name, text) for text in dict.fromkeys(map(_text, value))]
            for name, value in fields.items()
            if value and isinstance(value, list) and heading_key(name) in END_HEADINGS
        ]
        if ends:
            pairs.count(locator, *map(len, ends))
            check_cells(1, cells := cells + prod(map(len, ends)) * len(fields))
        listed.append((locator, {name: _text(value) for name, value in fields.items()}, ends))
    return [
        (locator, record | dict(chosen))
        for locator, record, ends in listed
        for chosen in product(*ends)
    ]


def _flat(item: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in item.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return "; ".join(map(_text, value))
    return "" if value is None else json.dumps(value, ensure_ascii=False)
