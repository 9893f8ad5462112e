"""The text of an HTML page and a docx, and the tables of a page."""

import io
import re
import zipfile
from collections.abc import Iterator
from itertools import count
from typing import Any

from findspot.errors import BadFile
from findspot.loaders.formats.html import visible_text
from findspot.loaders.tables.table import Grid, Row
from findspot.loaders.text import decode
from findspot.record.source import Reading
from findspot.util.limits import BROKEN_ZIP, check_zip


def html_text(data: bytes, reading: Reading) -> str:
    # A page may declare any encoding.
    return visible_text(decode(data, reading, among=None)).replace("\n", "\n\n").strip()


def html_tables(data: bytes, reading: Reading) -> list[Grid]:
    """Return each table that holds no other. A cell that spans several rows stands in each."""
    from lxml import html

    page = html.document_fromstring(
        decode(data, reading, among=None).encode(), html.HTMLParser(encoding="utf-8")
    )
    for line_break in page.iter("br"):
        line_break.tail = f"\n{line_break.tail or ''}"
    tables = page.xpath("//table[not(.//table)]")
    if not tables:
        raise BadFile('It is a web page with no table. To read its text, set `format="html"`.')
    return [
        Grid([*_html_rows(table)], f"table {number}" if tables[1:] else "")
        for number, table in enumerate(tables, start=1)
    ]


def _html_rows(table: Any) -> Iterator[Row]:
    spanned: dict[int, tuple[str, int]] = {}
    for number, row in enumerate(table.iter("tr"), start=1):
        cells = {at: text for at, (text, last) in spanned.items() if last >= number}
        for cell in row.xpath("td|th"):
            at = next(place for place in count() if place not in cells)
            down, across = (_span(cell.get(way, "")) for way in ("rowspan", "colspan"))
            for place in range(at, at + across):
                cells[place] = cell.text_content().strip() * (place == at)
                spanned[place] = cells[place], number + down - 1
        if any(cells.values()):
            yield f"row {number}", [cells.get(at, "") for at in range(max(cells) + 1)]


def _span(text: str) -> int:
    return max(1, int(text)) if re.fullmatch(r"\d{1,3}", text, re.ASCII) else 1


def docx_text(data: bytes, _: Reading) -> str:
    """Return the paragraphs of a docx, and then its footnotes and endnotes."""
    from docx.oxml import parse_xml

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_zip(archive, len(data))
            notes = sorted({"word/footnotes.xml", "word/endnotes.xml"} & {*archive.namelist()})
            parts = [parse_xml(archive.read(name)) for name in ("word/document.xml", *notes)]
    except (KeyError, SyntaxError, *BROKEN_ZIP) as error:
        raise BadFile("It is a docx that is damaged, or locked by a password.") from error
    # A paragraph's own text would leave out tracked insertions.
    paragraphs = (p.xpath("./w:r | ./*/w:r") for part in parts for p in part.iter("{*}p"))
    return "\n\n".join(filter(None, ("".join(run.text for run in runs) for runs in paragraphs)))
