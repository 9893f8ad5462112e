"""The number formats of an xls workbook's cells."""

import io

import xlrd

from findspot.loaders.formats.workbook.looks import MARCH_1900, CellFormats
from findspot.loaders.formats.workbook.showing import BUILT_IN, is_date, matters


def looks(data: bytes, with_serials: bool) -> dict[str, CellFormats]:
    """Return each sheet's formats, by its name."""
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
        dated = {style for style, code in enumerate(codes) if with_serials and is_date(code)}
        found = {}
        for sheet in book if used or dated else ():
            look = found[sheet.name] = CellFormats(is_1904=bool(book.datemode))
            for row, cells in enumerate(sheet.get_rows()):
                for column, cell in enumerate(cells):
                    style, value = cell.xf_index, cell.value
                    if style in used:
                        look.codes.append((row, column, codes[style]))
                    if style in dated and isinstance(value, float) and value < MARCH_1900:
                        look.serials[row, column] = value
        return found
