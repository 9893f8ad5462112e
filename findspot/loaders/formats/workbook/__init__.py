"""Excel and OpenDocument workbooks."""

import io
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, time, timedelta
from functools import lru_cache
from itertools import chain
from typing import Any
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum

from findspot.errors import BadFile, FindspotError
from findspot.loaders.formats.workbook import ods, xls, xlsx
from findspot.loaders.formats.workbook.looks import CellFormats
from findspot.loaders.formats.workbook.showing import as_shown, in_format, plain
from findspot.loaders.tables.table import Grid
from findspot.loaders.text import quoted
from findspot.record.date_forms import SERIAL_ZERO
from findspot.record.source import Reading
from findspot.util.limits import BROKEN_ZIP, TOO_MANY_CELLS, check_cells, check_zip


def parse(data: bytes, reading: Reading) -> list[Grid]:
    """Return a table for each sheet, with its cells as the sheet shows them."""
    try:
        archive = ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
        if archive:
            check_zip(archive, len(data))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [meta.name for meta in book.sheets_metadata if meta.typ == SheetTypeEnum.WorkSheet]
        is_ods = archive is not None and "content.xml" in archive.namelist()
        sheets = [book.get_sheet_by_name(name, load_merged_cells=not is_ods) for name in names]
    except (CalamineError, *BROKEN_ZIP) as error:
        if "Cell limit" in str(error):
            raise BadFile(TOO_MANY_CELLS) from error
        raise BadFile(
            "It is not a workbook that can be opened. It may be damaged or locked by a password, "
            "or be an archive or a document. Save it as xlsx or CSV, or give an archive the "
            "suffix .zip."
        ) from error
    if archive and any(x.startswith(("xl/media/", "Pictures/")) for x in archive.namelist()):
        reading.notes.append(
            "The pictures inside it were not read. Save them as files, and give their paths in an "
            "`image` column."
        )
    filled = [sheet for sheet in sheets if sheet.height]
    for sheet in filled:
        check_cells(*(last + 1 for last in sheet.end or (0, 0)))
    values = [sheet.to_python(skip_empty_area=False) for sheet in filled]
    # A date before 1900 comes as a time of day.
    is_early = any(time in map(type, chain.from_iterable(rows)) for rows in values)
    try:
        if not archive:
            looks = xls.looks(data, is_early)
        else:
            looks = ods.looks(archive) if is_ods else xlsx.looks(archive, is_early)
    except FindspotError:
        raise
    except Exception as error:  # Each parser has its own errors for damage, and xlrd has any.
        raise BadFile(
            "The formats of its cells cannot be read. Open it, and save it again as xlsx or CSV."
        ) from error
    for name, look in looks.items():
        if look.uncalculated:
            reading.notes.append(
                f"In {quoted(name)}, formulas such as that in {look.uncalculated[0]} were saved "
                "with no result, and read as empty. Open the workbook, and save it again."
            )
    grids = []
    for sheet, rows in zip(filled, values, strict=True):
        look = looks.get(sheet.name) or CellFormats(merged=[] if is_ods else None)
        grids.append(_grid(sheet, rows, look, f"{sheet.name}, " if filled[1:] else ""))
    return grids


def _restore_early_days(values: list[list[Any]], look: CellFormats) -> None:
    """Put back the dates before 1900, which the reader of values loses.

    LibreOffice counts days back from 1900, and without Excel's 29 February of that year.
    """
    if min(look.serials.values(), default=0) < 0:
        zero = datetime(1904, 1, 1) if look.is_1904 else datetime(*SERIAL_ZERO)
        for (row, column), serial in look.serials.items():
            with suppress(OverflowError, IndexError):
                values[row][column] = zero + timedelta(seconds=round(serial * 86400))


def _grid(sheet: CalamineSheet, values: list[list[Any]], look: CellFormats, prefix: str) -> Grid:
    _restore_early_days(values, look)
    cells = [[value if type(value) is str else plain(value) for value in row] for row in values]
    ways: list[tuple[list[tuple[int, int, str]], Callable[[object, str], str]]]
    ways = [(look.codes, in_format), (look.texts, as_shown)]
    for places, show in ways:
        show = lru_cache(maxsize=2**16)(show)
        for row, column, how in places:
            is_inside = 0 <= row < len(values) and 0 <= column < len(values[row])
            if is_inside and not isinstance(value := values[row][column], bool):
                cells[row][column] = shown = show(value, how)
                if isinstance(value, str):
                    values[row][column] = shown
    typed = {
        cell
        for row, texts in zip(values, cells, strict=True)
        for value, cell in zip(row, texts, strict=True)
        if value is not cell
    }
    # A cell that is merged down several rows speaks for each of them.
    merged = sheet.merged_cell_ranges if look.merged is None else look.merged
    for (top, left), (bottom, _) in merged:
        for texts in cells[top + 1 : bottom + 1]:
            texts[left : left + 1] = cells[top][left : left + 1]
    rows = [(f"{prefix}row {number}", texts) for number, texts in enumerate(cells, start=1)]
    return Grid([row for row in rows if "".join(row[1]).strip()], sheet.name, typed)
