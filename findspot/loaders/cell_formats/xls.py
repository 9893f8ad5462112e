"""The number formats of an xls workbook's cells."""

import io

import xlrd

from findspot.loaders.cell_formats.looks import Look
from findspot.loaders.cell_formats.showing import BUILT_IN, matters


def looks(data: bytes) -> dict[str, Look]:
    with xlrd.open_workbook(
        file_contents=data,
        formatting_info=True,
        on_demand=True,
        ignore_workbook_corruption=True,
        logfile=io.StringIO(),
    ) as book:
        known = BUILT_IN | {
            id: each.format_str for id, each in book.format_map.items() if each.format_str
        }
        codes = [known.get(style.format_key, "") for style in book.xf_list]
        used = {style for style, code in enumerate(codes) if matters(code)}
        return {
            sheet.name: Look(
                [
                    (row, column, codes[cell.xf_index])
                    for row, cells in enumerate(sheet.get_rows())
                    for column, cell in enumerate(cells)
                    if cell.xf_index in used
                ]
            )
            for sheet in (book if used else ())
        }
