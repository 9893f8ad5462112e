"""CSV, TSV and their kin."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from findspot.loaders.table import Grid
from findspot.loaders.text import decode, unfenced
from findspot.record.source import Reading

# Names hold commas far more often than the others, so a tie goes against the comma.
SEPARATORS = "\t;|,"
SAMPLE_ROWS = 200
# A row as a notebook prints it: ['Wolf', 'eats', 'Grandma'],
LISTED = re.compile(r"""^\s*[\[(]+(['"].*['"])[\])]+,?\s*\Z""")
SENTENCE_END = re.compile(r"[a-z\d)]{3}[.!?]['’”]?(?:$| [A-Z])")
EXCEL_HINT = re.compile(r'"?sep=(.)"?[\r\n]*', re.IGNORECASE)

csv.field_size_limit(2**31 - 1)


def parse(data: bytes, reading: Reading) -> list[Grid]:
    lines = _unwrapped(list(io.StringIO(unfenced(decode(data, reading)), newline="")))
    if hint := lines and EXCEL_HINT.fullmatch(lines[0]):
        lines[0] = "\n"
    separator = hint[1] if hint else max(SEPARATORS, key=lambda mark: _fit(lines, mark))
    width, _ = _usual_width(_sample(lines, separator))
    rows = [
        (f"row {number}", cells)
        for number, cells in enumerate(_records(lines, separator, width), start=1)
        if "".join(cells).strip()
    ]
    return [Grid(rows)]


def is_table(data: bytes) -> bool:
    """Prose has commas too, but not as many in each line, and its lines end as sentences do."""
    lines = _unwrapped(unfenced(decode(data, Reading("", "", None, []))).splitlines(keepends=True))
    separator = max(SEPARATORS, key=lambda mark: _fit(lines, mark))
    sample = [cells for cells in _sample(lines, separator) if "".join(cells).strip()]
    width, even = _usual_width(sample)
    cells = [cell for row in sample if len(row) == width for cell in row]
    if 2 * even <= len(sample) - (2 if even > 1 else 0) or not cells:
        return False
    sentences = sum(bool(SENTENCE_END.search(cell)) for cell in cells)
    is_wordy = sum(len(cell.split()) for cell in cells) > 4 * len(cells)
    return separator in "\t|" or not (sentences and (is_wordy or 2 * sentences >= even))


def _unwrapped(lines: list[str]) -> list[str]:
    sample = lines[:SAMPLE_ROWS]
    if 2 * sum(bool(LISTED.match(line)) for line in sample) > len(sample):
        return [LISTED.sub(r"\1\n", line) for line in lines]
    return lines


def _fit(lines: Sequence[str], separator: str) -> tuple[int, int, int]:
    """The right separator gives rows of one width, and leaves no quotes behind."""
    sample = _sample(lines, separator)
    width, rows = _usual_width(sample)
    return rows, -sum(cell.count('"') for cells in sample for cell in cells), min(width, 3)


def _sample(lines: Sequence[str], separator: str) -> list[list[str]]:
    return list(islice(_records(lines[: 50 * SAMPLE_ROWS], separator, None), SAMPLE_ROWS))


def _usual_width(sample: Sequence[Sequence[str]]) -> tuple[int, int]:
    widths = Counter(len(cells) for cells in sample if len(cells) > 1)
    return max(widths.items(), key=lambda pair: (pair[1], -abs(pair[0] - 3)), default=(1, 0))


def _records(lines: Sequence[str], separator: str, width: int | None) -> Iterator[list[str]]:
    """Each record's cells. A quote that never closes spoils its own line and no other."""
    start = 0
    while start < len(lines):
        first = start
        rest = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                if width and len(cells) > width and first + reader.line_num == start + 1:
                    loose = _split_loosely(lines[start], separator)
                    cells = loose if len(loose) == width else cells
                start = first + reader.line_num
                yield cells
        except csv.Error:
            yield _split_loosely(lines[start], separator)
            start += 1


def _split_loosely(line: str, separator: str) -> list[str]:
    """Quotes of either kind wrap a cell only where they stand at both of its ends."""
    mark = re.escape(separator)
    cell = rf""" *(?:"((?:[^"]|"")*)" *|('.*?') *|([^{mark}]*)){mark}"""
    return [
        double.replace('""', '"') or single or bare
        for double, single, bare in re.findall(cell, line.rstrip("\r\n") + separator)
    ]
