"""A call's result as one table of CSV, in which no cell is a formula."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, cast

from findspot.case.citations import CitedFact, ClaimRow, citation
from findspot.case.outputs import check_output as check_output
from findspot.case.outputs import writing_output
from findspot.exporters.spreadsheets import csv_text
from findspot.presentation.wording import stated
from findspot.util.results import flat_rows

Row = Mapping[str, Any]


def as_csv(result: Any, keys: Sequence[str] = ()) -> str:
    """Return a list as CSV or, of any other result, the tables under these keys.

    Where there are several, a column called `table` tells them apart. A key that holds one plain
    value is a column of every row.
    """
    tables = [key for key in keys if isinstance(result[key], list | dict)]
    common = {key: result[key] for key in keys if key not in tables}
    rows = [
        ({"table": key} if tables[1:] else {}) | common | dict(row)
        for key in tables
        for row in _rows(result[key])
    ]
    return csv_text([dict(_cells(row)) for row in (rows if keys else _rows(result))])


def save_csv(text: str, file: Path, overwrite: bool) -> None:
    """Write CSV with the byte-order mark, without which Excel garbles every accent."""
    with writing_output(file, overwrite) as draft:
        draft.write_text(text, encoding="utf-8-sig", newline="")


def _rows(table: list[Any] | Row) -> list[Row]:
    if isinstance(table, list):
        return flat_rows(table)
    if all(isinstance(row, dict) for row in table.values()):
        return [{"name": name, **row} for name, row in table.items()]
    return [table]


def _cells(row: Row) -> Iterator[tuple[str, object]]:
    for column, value in row.items():
        if isinstance(value, dict):
            yield from ((f"{column}.{key}", _cell(part)) for key, part in value.items())
        else:
            yield column, _cell(value)


def _cell(value: Any) -> object:
    """Return a plain value as it is, and a nested one as a readable line."""
    if isinstance(value, list):
        mark = " | " if value and isinstance(value[0], list) else "; "
        return mark.join(str(_cell(part)) for part in value)
    if not isinstance(value, dict):
        return value
    if value.keys() >= CitedFact.__required_keys__:
        return stated(cast(CitedFact, value))
    if value.keys() >= ClaimRow.__required_keys__:
        return citation(cast(ClaimRow, value))
    return "(" + ", ".join(f"{k}: {_cell(x)}" for k, x in value.items() if x is not None) + ")"
