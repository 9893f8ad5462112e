"""CSV, TSV and their kin."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from findspot.errors import BadFile
from findspot.loaders.tables.headings import COMMON_HEADINGS, ENDS, EXTRAS, PREDICATE
from findspot.loaders.tables.table import Grid
from findspot.loaders.text import decode, heading_key
from findspot.record.source import Reading, Rejected

# Names hold commas far more often than the others, so a tie goes against the comma.
SEPARATORS = "\t;|,"
SAMPLE_ROWS, TITLE_ROWS = 200, 5
EXCEL_HINT = re.compile(r'"?sep=(.)"?[\r\n]*', re.IGNORECASE)
PYTHON_LIST = re.compile(r"""\s*[\[(]+(['"]).*\1, *['"].*['"][\])]+,?\s*""")
# One tab after a list's number or a speaker's name does not make a row.
TABBED = re.compile(r"[^\s.:)•–-] *\t+ *\S|\S *\t.*\t")
KNOWN_HEADINGS = COMMON_HEADINGS.union(PREDICATE, *ENDS, *EXTRAS.values())
# Under these headings, a cell of several lines is no surprise.
PROSE = re.compile(
    r"provenan|provenienz|history|text|body|content|message|article|transcript|quot|excerpt|"
    r"passage|note|remark|comment|descri|address|inscription|bibliography|summary"
)
STRAY_QUOTE = (
    "A quote opens in this row and closes in row {}, and each line between them looks like a row, "
    "so each was read as one. If they are one cell, join its lines."
)

csv.field_size_limit(2**31 - 1)


def parse(data: bytes, reading: Reading) -> list[Grid]:
    """Return the one table of a delimited text."""
    lines = list(io.StringIO(decode(data, reading), newline=""))
    if lines and PYTHON_LIST.fullmatch(lines[0]):
        raise BadFile("Its lines are lists in brackets. Save them as CSV or as JSON.")
    if hint := lines and EXCEL_HINT.fullmatch(lines[0]):
        lines[0] = "\n"
    separator = reading.options.delimiter or (hint[1] if hint else _separator(lines, reading))
    sample = _sample(lines, separator)
    width, _ = _usual_width(sample)
    headings = next((cells for cells in sample if len(cells) == width), [])
    rows = _rows(lines, separator, headings, reading)
    return [Grid([(f"row {n}", cells) for n, cells in rows if "".join(cells).strip()])]


def is_table(text: str) -> bool:
    """Return whether plain text is tab-separated, or starts with headings that we know."""
    lines = _first_lines(text)
    top = [line.replace('"', "") for line in lines[:TITLE_ROWS]]
    rows = (line.split(mark) for line in top for mark in SEPARATORS)
    return _is_tabbed(lines) or any(map(are_headings, rows))


def is_regular(text: str) -> bool:
    """Return whether each line has one separator twice or more, as triples with no header would."""
    lines = _first_lines(text)
    is_sentence = any(line.rstrip().endswith((".", "?", "!")) for line in lines[:1])
    is_parted = any(all(line.count(mark) >= 2 for line in lines) for mark in SEPARATORS)
    return is_parted and not is_sentence


def _first_lines(text: str) -> list[str]:
    return list(islice(filter(str.strip, io.StringIO(text, newline="")), SAMPLE_ROWS))


def are_headings(cells: Sequence[str]) -> bool:
    """Return whether two cells are usual headings, and the rest are as short as headings are."""
    if len(cells) < 2 or any(len(cell.split()) > 4 for cell in cells):
        return False
    # A sentence's last word keeps its full stop, and so is no heading.
    keys = [heading_key(cell) for cell in cells if not cell.rstrip().endswith(".")]
    return len(KNOWN_HEADINGS.intersection(keys)) >= 2


def _is_tabbed(lines: Sequence[str]) -> bool:
    filled = [line for line in lines[:SAMPLE_ROWS] if line.strip()]
    return 2 * sum(bool(TABBED.search(line)) for line in filled) > len(filled)


def _separator(lines: Sequence[str], reading: Reading) -> str:
    """Return the separator that gives known headings, rows of one width and no stray quotes."""
    if not (reading.options.format or reading.title.lower()).endswith("csv") and _is_tabbed(lines):
        return "\t"

    def fit(separator: str) -> tuple[bool, int, int, int]:
        sample = _sample(lines, separator)
        width, rows = _usual_width(sample)
        is_headed = any(len(row) == width and are_headings(row) for row in sample[:TITLE_ROWS])
        stray_quotes = sum(cell.count('"') for row in sample for cell in row)
        return is_headed, rows, -stray_quotes, min(width, 3)

    opening = "".join(lines[:SAMPLE_ROWS])
    present = [mark for mark in SEPARATORS if mark in opening] or [","]
    return max(present, key=fit) if present[1:] else present[0]


def _sample(lines: Sequence[str], separator: str) -> list[list[str]]:
    sample: list[list[str]] = []
    start = 0
    while start < len(lines) and len(sample) < SAMPLE_ROWS:
        cells, end = next(_records(lines, separator, start))
        if '"' in lines[start] and '"' in (alone := _split(lines[start], separator)):
            cells, end = alone, start + 1
        sample.append(cells)
        start = end
    return sample


def _usual_width(sample: Sequence[Sequence[str]]) -> tuple[int, int]:
    widths = Counter(len(cells) for cells in sample if len(cells) > 1)
    return max(widths.items(), key=lambda pair: (pair[1], -abs(pair[0] - 3)), default=(1, 0))


def _rows(
    lines: Sequence[str], separator: str, headings: Sequence[str], reading: Reading
) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's number and cells. Neither a ditto mark nor a stray quote joins rows."""
    width, number, start = len(headings), 0, 0
    prose = {at for at, heading in enumerate(headings) if _heads_prose(heading)}
    records, doubted = _records(lines, separator, 0), []
    while start < len(lines):
        cells, end = next(records)
        number += 1
        is_odd = (end > start + 1 or len(cells) != width) and '"' in lines[start]
        if is_odd and len(_split(lines[start], separator)) == width:
            alone = [_split(line, separator) for line in lines[start:end]]
            opened = next((at for at, cell in enumerate(alone[0]) if cell[:1] == '"'), None)
            if opened is not None and _are_rows(alone[1:], width):
                is_ditto = alone[0][opened] == '"' and '"' in alone[-1]
                if opened in prose and len(cells) == width and not _closes_alike(alone, opened):
                    doubted.append(number)
                else:
                    if alone[1:] and not is_ditto:
                        reason = STRAY_QUOTE.format(number + len(alone) - 1)
                        reading.rejected.append(Rejected(f"row {number}", reason))
                    cells, end = alone[0], start + 1
                    records = _records(lines, separator, end)
        yield number, cells
        start = end
    if doubted:
        reading.notes.append(
            f"A quoted cell in row {', '.join(map(str, doubted[:10]))} has lines that look like "
            "rows. If they are, delete the quote that opens it."
        )


def _heads_prose(heading: str) -> bool:
    return len(heading.split()) <= 4 and bool(PROSE.search(heading_key(heading)))


def _are_rows(lines: Sequence[Sequence[str]], width: int) -> bool:
    """Return whether most of these lines, if there are any, are as wide as the table."""
    fits = [len(cells) == width for cells in lines if "".join(cells).strip()]
    return not fits or 2 * sum(fits) > len(fits)


def _closes_alike(lines: Sequence[Sequence[str]], column: int) -> bool:
    """Return whether the first line and the last both have a ditto mark in this column."""
    return all(cells[column : column + 1] == ['"'] for cells in (lines[0], lines[-1]))


def _records(lines: Sequence[str], separator: str, start: int) -> Iterator[tuple[list[str], int]]:
    """Yield each record's cells and the line after it.

    A quote that never closes spoils one line.
    """
    while start < len(lines):
        first = start
        rest = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                yield cells, (start := first + reader.line_num)
        except csv.Error:
            yield _split(lines[start], separator), (start := start + 1)


def _split(line: str, separator: str) -> list[str]:
    """Return one line's cells, where quotes wrap a cell only if they stand at both of its ends."""
    mark = re.escape(separator)
    cell = rf' *(?:(") *|"((?:[^"]|"")*)" *|([^{mark}]*)){mark}'
    return [
        ditto or wrapped.replace('""', '"') or bare
        for ditto, wrapped, bare in re.findall(cell, line.rstrip("\r\n") + separator)
    ]
