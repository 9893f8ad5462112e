"""A benchmark's folder of train, valid and test triples, read into graphs."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from findspot.errors import BadFile
from findspot.record.graph import NO_EVENT, Floats, Graph
from findspot.record.when import Day
from findspot.util.limits import file_bytes


class Split(NamedTuple):
    """Three graphs over the same entities and predicates."""

    train: Graph
    valid: Graph
    test: Graph


class _Statement(NamedTuple):
    """One line of a split."""

    subject: str
    predicate: str
    object: str
    day: float


def read_split(folder: Path) -> Split:
    """Read a split's graphs. Ids are taken exactly as written, and none is a placeholder."""
    parts = [_statements(folder / f"{name}.tsv") for name in Split._fields]
    rows = [row for part in parts for row in part]
    keys = sorted({key for row in rows for key in (row.subject, row.object)})
    predicates = sorted({row.predicate for row in rows})
    entity = {key: index for index, key in enumerate(keys)}
    predicate = {name: index for index, name in enumerate(predicates)}
    described = {row["id"]: row for row in _table(folder / "entities.tsv", "id")}
    attributes, numbers = _literals(folder / "literals.tsv", entity)
    whole = Graph(
        keys=tuple(keys),
        names=tuple(described.get(key, {}).get("label") or key for key in keys),
        # A `types` column can state test facts, so it is never read.
        types=("",) * len(keys),
        descriptions=tuple(described.get(key, {}).get("description", "") for key in keys),
        placeholder=np.zeros(len(keys), dtype=bool),
        predicates=tuple(predicates),
        symmetric=np.zeros(len(predicates), dtype=bool),
        triples=np.array([(entity[s], predicate[p], entity[o]) for s, p, o, _ in rows]),
        spans=np.array([(row.day, row.day) for row in rows]),
        events=np.full(len(rows), NO_EVENT),
        attributes=attributes,
        numbers=numbers,
        excluded=np.empty((0, 3), dtype=np.int64),
    )
    part_of = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
    return Split(*(whole.with_rows(part_of == index) for index in range(len(parts))))


def _lines(path: Path) -> list[tuple[int, list[str]]]:
    try:
        lines = re.split(r"\r\n?|\n", file_bytes(path).decode("utf-8-sig"))
    except OSError as error:
        raise BadFile(
            f"Cannot read {path}: {error.strerror}. "
            "A split is a folder with train.tsv, valid.tsv and test.tsv."
        ) from error
    except UnicodeDecodeError as error:
        raise BadFile(f"{path} is not UTF-8 text.") from error
    return [(number, line.split("\t")) for number, line in enumerate(lines, 1) if line.strip()]


def _statements(path: Path) -> list[_Statement]:
    statements = []
    for number, cells in _lines(path):
        if len(cells) not in (3, 4) or not all(cells[:3]):
            raise BadFile(
                f"{path}, line {number}: expected a head, a relation, a tail "
                "and perhaps a date, with tabs between them."
            )
        subject, predicate, target, date, *_ = [*cells, ""]
        try:
            day = Day.from_iso(date).number if date else np.nan
        except ValueError as error:
            raise BadFile(
                f"{path}, line {number}: “{date}” is not a date such as 2014-05-13."
            ) from error
        statements.append(_Statement(subject, predicate, target, day))
    if not statements:
        raise BadFile(f"{path} holds no triples.")
    return statements


def _table(path: Path, *columns: str) -> list[dict[str, str]]:
    """Return the rows of an optional file that has a header."""
    lines = [cells for _, cells in _lines(path)] if path.exists() else []
    rows = [dict(zip(lines[0], cells, strict=False)) for cells in lines[1:]]
    if not all(column in row for row in rows for column in columns):
        raise BadFile(f"{path} needs a header, and in each row: {', '.join(columns)}.")
    return rows


def _literals(path: Path, entity: dict[str, int]) -> tuple[tuple[str, ...], Floats]:
    rows = [row for row in _table(path, "entity", "attribute", "value") if row["entity"] in entity]
    column = {name: index for index, name in enumerate(sorted({row["attribute"] for row in rows}))}
    numbers = np.full((len(entity), len(column)), np.nan)
    for row in rows:
        try:
            numbers[entity[row["entity"]], column[row["attribute"]]] = float(row["value"])
        except ValueError as error:
            raise BadFile(f"{path}: “{row['value']}” is not a number.") from error
    return tuple(column), numbers
