"""JSON and JSON Lines. A list of objects is a table, and their keys are its headings."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

from findspot.errors import BadFile
from findspot.loaders.formats import follow_the_money
from findspot.loaders.formats.json_records import Located, inside, records_in
from findspot.loaders.formats.museums import linked_art
from findspot.loaders.formats.museums import records as museum
from findspot.loaders.formats.node_link import plain_network
from findspot.loaders.tables.headings import ENDS
from findspot.loaders.tables.table import Grid, Record
from findspot.loaders.text import decode, heading_key, quoted, storable
from findspot.record.source import Reading, Rejected
from findspot.util.limits import PairLimit, check_cells, containers, nested

Reader = Callable[[Sequence[Located], Reading], None]

IN_LINES = ("jsonl", "ndjson", "ijson", "ftm")
END_HEADINGS = {heading for pair in ENDS for heading in pair}


def parse(data: bytes, reading: Reading) -> list[Grid]:
    """Return a table for each list in the JSON, or add the claims of a format that is known."""
    return parse_text(decode(data, reading), reading)


def parse_as_table(data: bytes, reading: Reading) -> list[Grid]:
    return parse_text(decode(data, reading), reading, as_table=True)


def parse_text(text: str, reading: Reading, *, as_table: bool = False) -> list[Grid]:
    """Parse decoded JSON. With `as_table`, the records of an API are rows for a mapping."""
    numbers: set[str] = set()

    def as_written(number: str) -> str:
        numbers.add(number)
        return number

    decoder = json.JSONDecoder(
        parse_int=as_written, parse_float=as_written, parse_constant=lambda _: None, strict=False
    )
    try:
        parts = [Located("", nested(decoder.decode, text))]
    except json.JSONDecodeError as error:
        is_lines = (reading.options.format or reading.title).lower().endswith(IN_LINES)
        if not (is_lines or re.match(r"\s*[{\[].*[}\]]\s*\n\s*[{\[]", text)):
            place = f"line {error.lineno}, column {error.colno}"
            raise BadFile(f"It is not valid JSON at {place}: {error.msg}.") from error
        parts = [Located(*line) for line in _lines(text, decoder, reading)]
    lists: Mapping[str, Sequence[tuple[str, Any]]] = {"": parts}
    known = _known(text, parts)
    if known and not (as_table and known[0] is not linked_art.read):
        read, records = known
        strays = _strays(parts, {id(item) for _, item in records})
        reading.rejected += [Rejected(at, "It holds no record of this format.") for at in strays]
        read(records, reading)
        return []
    if known and len(known[1]) == 1:
        lists = {"": known[1]}
    elif parts and not parts[0].locator:
        lists = _lists(plain_network(parts[0].item), reading)
    return [
        _grid("nodes" if name.endswith(".nodes") else name, items, numbers, reading)
        for name, items in lists.items()
    ]


def _known(text: str, parts: Sequence[Located]) -> tuple[Reader, list[Located]] | None:
    """Return the reader of the format that the JSON is in, and its records, if it is in one."""
    if linked_art.is_in(text) and (found := [*records_in(parts, linked_art.is_record)]):
        return linked_art.read, found
    if '"schema"' in text and (found := [*records_in(parts, follow_the_money.is_entity)]):
        return follow_the_money.read, found
    found = [*records_in(parts, museum.is_record)]
    # Objects beside other tables, such as a network's links, are a table too.
    if not found or museum.are_rows(found) or any(_strays(parts, {id(x) for _, x in found})):
        return None
    return museum.read, found


def _strays(parts: Sequence[Located], records: set[int]) -> Iterator[str]:
    """Yield the place of each line, item or table that stands among the records, and holds none."""
    found = [any(records_in([part], lambda item: id(item) in records)) for part in parts]
    for part, holds_any in zip(parts, found, strict=True):
        is_table = isinstance(part.item, list) and containers(part.item) and "@" not in part.locator
        if not holds_any and (is_table or re.search(r"(?:item|line) \d+$", part.locator)):
            yield part.locator
        elif holds_any and id(part.item) not in records:
            yield from _strays([*inside(part)], records)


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
