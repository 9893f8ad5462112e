"""Excel and OpenDocument workbooks."""

import io
import zipfile
from datetime import date, datetime, time
from decimal import Decimal

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum

from findspot.errors import FindspotError
from findspot.limits import BROKEN_ZIP, TOO_MANY_CELLS, check_cells, check_zip
from findspot.loaders.table import Grid
from findspot.record.source import Reading


def parse(data: bytes, reading: Reading) -> list[Grid]:
    try:
        if data.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                check_zip(archive, len(data))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [meta.name for meta in book.sheets_metadata if meta.typ == SheetTypeEnum.WorkSheet]
        # The reader cannot tell which of an OpenDocument's cells are merged.
        merges = b"META-INF/manifest.xml" not in data
        sheets = [book.get_sheet_by_name(name, load_merged_cells=merges) for name in names]
    except (CalamineError, *BROKEN_ZIP) as error:
        if "Cell limit" in str(error):
            raise FindspotError(TOO_MANY_CELLS) from error
        raise FindspotError(
            "It is not a workbook that can be opened. It may be damaged or locked by a password, "
            "or be an archive or a document. Save it as xlsx or CSV."
        ) from error
    filled = [sheet for sheet in sheets if sheet.height]
    return [_grid(sheet, merges, f"{sheet.name}, " if filled[1:] else "") for sheet in filled]


def _grid(sheet: CalamineSheet, merges: bool, prefix: str) -> Grid:
    check_cells(*(last + 1 for last in sheet.end or (0, 0)))
    values = sheet.to_python(skip_empty_area=False)
    # A cell that is merged down several rows speaks for each of them.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges if merges else ():
        for row in values[top + 1 : bottom + 1]:
            row[left : left + 1] = values[top][left : left + 1]
    typed = {_text(value) for row in values for value in row if not isinstance(value, str)}
    rows = [(f"{prefix}row {n}", list(map(_text, row))) for n, row in enumerate(values, start=1)]
    return Grid([row for row in rows if "".join(row[1]).strip()], sheet.name, typed)


def _text(value: object) -> str:
    """A cell as its sheet shows it: the stock number 7 is not `7.0`."""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{Decimal(f'{value:.15g}'):f}"
    if isinstance(value, datetime) and value.time() != time():
        return value.isoformat(" ", "seconds")
    if isinstance(value, date):
        return value.isoformat()[:10]
    return str(value).upper() if isinstance(value, bool) else str(value)
