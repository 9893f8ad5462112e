"""The words that an OpenDocument spreadsheet shows for its numbers, and its merged cells."""

from zipfile import ZipFile

from findspot.loaders.formats.workbook.looks import CellFormats, Place, walk
from findspot.util.limits import check_cells

CELLS = ("table:table-cell", "table:covered-table-cell")
FORMATTED = ("float", "percentage", "currency", "date", "time")


def looks(archive: ZipFile) -> dict[str, CellFormats]:
    """Return each sheet's formats, by its name."""
    reader = _Reader()
    with archive.open("content.xml") as stream:
        walk(stream, reader.start, reader.end, reader.text)
    return reader.looks


class _Reader:
    """The state of a walk through content.xml."""

    def __init__(self) -> None:
        self.looks: dict[str, CellFormats] = {}
        self._look, self._merged = CellFormats(), list[tuple[Place, Place]]()
        self._rows = self._columns = range(0)
        self._words: list[str] | None = None
        self._depth = 0
        """Within a cell. Its own paragraph is at 1, and that of a comment deeper."""
        self._is_shown = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._depth:
            if self._depth == 1:
                self._is_shown = tag == "text:p"
            elif tag == "text:s":
                self.text(" ")
            self._depth += 1
        elif tag in CELLS:
            self._depth, self._is_shown = 1, False
            self._columns = _after(self._columns, attributes.get("table:number-columns-repeated"))
            self._words = [] if attributes.get("office:value-type") in FORMATTED else None
            if (height := int(attributes.get("table:number-rows-spanned", 1))) > 1:
                top, left = self._rows.start, self._columns.start
                self._merged.append(((top, left), (top + height - 1, left)))
        elif tag == "table:table-row":
            self._rows = _after(self._rows, attributes.get("table:number-rows-repeated"))
            self._columns = range(0)
        elif tag == "table:table":
            self._rows, self._merged = range(0), []
            self._look = CellFormats(merged=self._merged)
            self.looks[attributes.get("table:name", "")] = self._look

    def text(self, words: str) -> None:
        if self._depth > 1 and self._is_shown and self._words is not None:
            self._words.append(words)

    def end(self, _: str) -> None:
        if self._depth == 1 and self._words:
            check_cells(self._rows.stop, self._columns.stop)
            shown = "".join(self._words)
            self._look.texts += ((r, c, shown) for r in self._rows for c in self._columns)
        self._depth = max(self._depth - 1, 0)


def _after(before: range, repeats: str | None) -> range:
    return range(before.stop, before.stop + int(repeats or 1))
