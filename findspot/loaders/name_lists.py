"""A list of names, as a text file or a spreadsheet has it."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path

from findspot.errors import BadFile
from findspot.loaders.text import clean, decode, heading_key
from findspot.record.source import Reading
from findspot.util.limits import file_bytes

FORENAME = re.compile(r"(?:first|given|fore|vor)names?|prénom")
NAME = re.compile(
    r"(?:(?:full|last|family|sur|nach|watch(?:ed|list)?|redflag|dealers?|firm|person)?name[sn]?|nom)"
    r"(?:of\w+|towatch)?|dealers?|persons?|people|part(?:y|ies)|firms?|collectors?|entit(?:y|ies)|"
    r"watch(?:ed|list)?|redflags?"
)
TITLE_ROWS = 5


def read_names(path: Path) -> list[str]:
    """Return the names under a heading such as "Name" or, with none, in the first column."""
    from findspot.loaders import formats

    data = file_bytes(path)
    if re.match(formats.OFFICE, data):
        grids = formats.parse(data, Reading(path.name, "", None, []))
        if not grids:
            raise BadFile(f"{path} is not a list of names. Save it as text, CSV or a workbook.")
        return _names([[*map(clean, cells)] for _, cells in grids[0].rows])
    lines = [line for line in decode(data).splitlines() if line.strip() and line.strip()[0] != "#"]
    marks = "\t;," if formats.suffix_of(path) == "csv" else "\t"
    mark = next((mark for mark in marks if any(mark in line for line in lines[:1])), marks[-1])
    rows = [next(csv.reader([line], delimiter=mark)) for line in lines]
    if mark == "," and ((start := _heading(rows)) is None or len(rows[start]) < 2):
        # With no columns to go by, a comma and a space are those of "Keller, Anna".
        rows = [[",".join(row[:2])] if row[1:] and row[1][:1] == " " else row for row in rows]
    return _names(rows)


def names_in(lines: Sequence[str]) -> list[str]:
    """Return each line's name without its quotes. A line that starts with # has none."""
    names = (" ".join(line.strip(' \t,;"').split()) for line in lines)
    return [name for name in names if name and name[0] != "#"]


def _heading(rows: Sequence[Sequence[str]]) -> int | None:
    top = enumerate(rows[:TITLE_ROWS])
    return next((at for at, row in top if any(map(NAME.fullmatch, map(heading_key, row)))), None)


def _names(rows: Sequence[Sequence[str]]) -> list[str]:
    if (start := _heading(rows)) is None:
        return names_in([next(filter(_has_letters, row), "") for row in rows])
    keys = [*map(heading_key, rows[start])]
    columns = [
        at
        for pattern in (FORENAME, NAME)
        for at in [at for at, key in enumerate(keys) if pattern.fullmatch(key)][:1]
    ]
    parts = ([row[at] for at in columns if at < len(row)] for row in rows[start + 1 :])
    return names_in([*filter(_has_letters, map(" ".join, parts))])


def _has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))
