"""Networks that are written as a matrix, as lists of neighbours or as bare pairs.

Each becomes a list of ties under the usual headings.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from unicodedata import normalize

from findspot.loaders.layouts.roles import SAMPLE_ROWS, VERBAL
from findspot.loaders.tables.headings import COMMON_HEADINGS
from findspot.loaders.tables.table import FENCE, TOTAL, Grid, Row
from findspot.loaders.text import clean, heading_key
from findspot.record.keys import fold
from findspot.record.source import Reading, Rejected

NUMBER = re.compile(r"[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d+)?")
YEAR = re.compile(r"(?:1\d|20)\d\d(?:-\d\d){0,2}")
MARKS = {"x", "✓", "✔", "true", "yes"}
BLANKS = {"", "-", "–", "—", ".", "na", "n/a", "nan", "false", "no"}
TITLE_ROWS = 5


def as_ties(grid: Grid, reading: Reading) -> Grid | None:
    """Return the list of ties that a table is, if it is a network in one of these forms."""
    top = _data(grid.rows[:SAMPLE_ROWS])
    if not (sample := [cells for _, cells in _bare(top)]):
        return None
    titles = len([*takewhile(lambda cells: not cells[1:], sample[:TITLE_ROWS])])
    if (start := _matrix_start(top)) is not None:
        found = _matrix(_data(grid.rows)[start:], reading)
    elif sample[titles:] and _are_pairs(sample[titles:]):
        found = _pairs(_bare(_data(grid.rows))[titles:], reading)
    elif not grid.sheet and _are_neighbours(sample):
        found = _neighbours(_bare(_data(grid.rows)), reading)
    else:
        return None
    return Grid(found, grid.sheet, grid.typed)


def _data(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if not (TOTAL.fullmatch(row[1][0]) or FENCE.fullmatch(row[1][0]))]


def _bare(rows: Sequence[Row]) -> list[Row]:
    """Return the rows that are no comments, with numbers that only spaces part as cells."""
    found = []
    for locator, cells in rows:
        cells = [*map(clean, cells)]
        while cells and not cells[-1]:
            cells.pop()
        if cells and not re.match(r"[#%](?!\d)", cells[0]):
            is_spaced = not cells[1:] and all(map(NUMBER.fullmatch, cells[0].split()))
            found.append((locator, cells[0].split() if is_spaced else cells))
    return found


def _ties(rows: Sequence[Row], third: str, *, is_undirected: bool = False) -> list[Row]:
    direction = ["Undirected"] * is_undirected
    headings = ["Source", "Target", third, *["Direction"] * is_undirected]
    return [("the headings", headings), *((at, [*own, ""][:3] + direction) for at, own in rows)]


def _strength(cell: str) -> str | None:
    """Return a cell's weight, which is empty for no tie, or None if it is no cell of a matrix."""
    word = normalize("NFKC", clean(cell)).casefold()
    if NUMBER.fullmatch(word):
        number = float(word.replace(",", "."))
        return f"{number:.15g}" if number else ""
    return "1" if word in MARKS else "" if word in BLANKS else None


def _column_labels(rows: Sequence[Row]) -> list[str]:
    """Return the headings over a matrix's cells. R writes none for the corner."""
    headings = [*map(clean, rows[0][1])]
    is_cornerless = len(headings) + 1 == len(rows[1][1]) and headings[0]
    return headings if is_cornerless else headings[1:]


def _matrix_start(top: Sequence[Row]) -> int | None:
    """Return the row of a matrix's headings, if the table is one."""
    for start in range(min(TITLE_ROWS, len(top) - 2)):
        rows = top[start:]
        cells = [cell for _, own in rows[1:20] for cell in own[1:]]
        labels = [*filter(None, _column_labels(rows))]
        if len({*labels}) < 2 or 8 * sum(_strength(own) is None for own in cells) > len(cells):
            continue
        named = {fold(clean(own[0])) for _, own in rows[1:]}
        heads = {fold(own) for own in labels[: SAMPLE_ROWS - 1] if not TOTAL.fullmatch(own)}
        is_square = 5 * len(named & heads) >= 4 * max(len(named), len(heads))
        # People by the events that they were at. With a heading of their own, it is any table.
        is_of_two_kinds = not clean(rows[0][1][0]) and _are_marks(rows, labels)
        if (is_square and _has_corner(rows)) or is_of_two_kinds:
            return start
    return None


def _has_corner(rows: Sequence[Row]) -> bool:
    """Return whether the first row can be headings, and is no tie between numbered nodes."""
    corner = clean(rows[0][1][0])
    return not NUMBER.fullmatch(corner) or len(rows[0][1]) + 1 == len(rows[1][1])


def _are_marks(rows: Sequence[Row], labels: Sequence[str]) -> bool:
    pairs = (pair for _, own in rows[1:] for pair in zip(labels, own[1:], strict=False))
    cells = {cell for label, cell in pairs if not TOTAL.fullmatch(label)}
    is_named = not any(NUMBER.fullmatch(clean(own[0])) for _, own in rows[1:])
    return is_named and {*map(_strength, cells)} == {"", "1"}


def _matrix(rows: Sequence[Row], reading: Reading) -> list[Row]:
    spelt = {fold(clean(own[0])): clean(own[0]) for _, own in rows[1:]}
    labels = [spelt.get(fold(own), own) for own in _column_labels(rows)]
    weights: dict[tuple[str, str], tuple[str, str]] = {}
    for locator, (first, *cells) in rows[1:]:
        if not (name := clean(first)):
            reading.rejected.append(Rejected(locator, "It has no name in its first cell."))
        for number, (label, cell) in enumerate(zip(labels, cells, strict=False), start=2):
            if cell in ("0", "") or not (name and label) or name == label:
                continue
            place, weight = f"{locator}, column {number}", _strength(cell)
            if weight is None:
                reading.rejected.append(Rejected(place, f"“{clean(cell)}” is no number or mark."))
            elif weight and not TOTAL.fullmatch(label):
                weights[name, label] = place, weight
    is_weighted = any(own != "1" for _, own in weights.values())
    is_symmetric = all(weights.get((b, a), "  ")[1] == own[1] for (a, b), own in weights.items())
    is_undirected = is_symmetric or _is_half_empty(rows, labels)
    ties, seen = [], set()
    for pair, (place, weight) in weights.items():
        if not (is_symmetric and pair[::-1] in seen):
            ties.append((place, [*pair, weight * is_weighted]))
            seen.add(pair)
    way = "have no direction" if is_undirected else "run from a row to a column"
    weighted = ", and its numbers are their weights" * is_weighted
    reading.notes.append(f"It was read as a matrix. Its ties {way}{weighted}.")
    return _ties(ties, "Weight", is_undirected=is_undirected)


def _is_half_empty(rows: Sequence[Row], labels: Sequence[str]) -> bool:
    """Return whether one side of the diagonal is filled in, and the other has not even a zero."""
    place, sides = {label: at for at, label in enumerate(labels)}, Counter[bool]()
    for _, (first, *cells) in rows[1:]:
        if (own := place.get(clean(first))) is not None:
            sides.update(at > own for at, cell in enumerate(cells) if cell.strip() and at != own)
    return len(sides) == 1 and 2 * sides.total() >= len(labels) * (len(labels) - 1)


def _are_pairs(rows: Sequence[Sequence[str]]) -> bool:
    """Return whether each row is two of one set of nodes, with perhaps a number or a date."""
    if not all(len(own) in (2, 3) and own[0] and own[1] for own in rows):
        return False
    thirds = {own[2] for own in rows if own[2:] and own[2].casefold() not in BLANKS}
    if not all(NUMBER.fullmatch(own) or YEAR.fullmatch(own) for own in thirds):
        return False
    firsts, seconds = ({own[at] for own in rows} for at in (0, 1))
    if any(map(VERBAL.search, seconds - firsts)) and thirds:
        return False
    # Headings would stand nowhere else.
    others = {name for own in rows[1:] for name in own[:2]}
    is_first_a_tie = (
        (rows[0][2:] and rows[0][2] in thirds)
        or NUMBER.fullmatch(rows[0][0])
        or others.intersection(rows[0])
    )
    # Ids for subject, predicate and object have their nodes in the first column and the third.
    return bool(is_first_a_tie) and len(firsts & seconds) > len(firsts & (thirds - seconds))


def _pairs(rows: Sequence[Row], reading: Reading) -> list[Row]:
    thirds = [own[2] for _, own in rows if own[2:]]
    third = "Date" if thirds and all(map(YEAR.fullmatch, thirds)) else "Weight"
    each = f", with its {third.lower()}" * bool(thirds)
    reading.notes.append(f"It has no headings. Each row was read as a tie{each}.")
    reading.rejected += (Rejected(at, "It has over three cells.") for at, own in rows if own[3:])
    return _ties([(at, [*own, ""]) for at, own in rows if not own[3:]], third)


def _are_neighbours(rows: Sequence[Sequence[str]]) -> bool:
    """Return whether rows of many lengths, with no verbs, name those who head other rows."""
    lengths = Counter(map(len, rows))
    if len(lengths) < 3 or 3 * max(lengths.values()) > 2 * len(rows):
        return False
    heads, others = {own[0] for own in rows}, [name for own in rows for name in own[1:]]
    is_once_each = 10 * len(heads) > 9 * len(rows)
    is_linked = 5 * sum(name in heads for name in others) >= len(others) and all(others)
    return is_once_each and is_linked and not any(VERBAL.search(x[1]) for x in rows if x[1:])


def _neighbours(rows: Sequence[Row], reading: Reading) -> list[Row]:
    first, rest = rows[0][1], {name for _, own in rows[1:] for name in own}
    is_headed = rest.isdisjoint(first) and heading_key(first[0]) in {*COMMON_HEADINGS, "node"}
    ties = {(own[0], name): at for at, own in rows[is_headed:] for name in own[1:] if name}
    is_mutual = all(pair[::-1] in ties for pair in ties)
    kept = [(at, [*pair]) for pair, at in ties.items() if not is_mutual or pair[0] <= pair[1]]
    linked = {name for pair in ties for name in pair}
    alone = (at for at, own in rows[is_headed:] if own[0] not in linked)
    reading.rejected += (Rejected(at, "It has no neighbour, and so no tie.") for at in alone)
    reading.notes.append("Each row was read as a node and its neighbours.")
    return _ties(kept, "Weight", is_undirected=is_mutual)
