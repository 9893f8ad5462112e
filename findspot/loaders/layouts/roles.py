"""Whether a table holds triples, and which column is which."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from findspot.loaders.tables import headings, spells
from findspot.loaders.tables.date_column import are_dates
from findspot.loaders.tables.dittos import NOTHING
from findspot.loaders.tables.number_column import are_numbers
from findspot.loaders.tables.stances import is_stance
from findspot.loaders.tables.table import Grid, Table
from findspot.loaders.text import clean, heading_key
from findspot.record import money

SAMPLE_ROWS = 1000
CORE = ("subject", "predicate", "object")
WAYS = {"", "directed", "undirected", "mixed", "mutual"}
OF_A_TIE = {"", "id", "tags", "description", *headings.TIE_NAMES, *headings.TIE_WEIGHTS}.union(
    headings.DIRECTIONS, *(x for role, x in headings.EXTRAS.items() if role != "currency")
)
VERBAL = re.compile(
    r"_|^[a-z]+:|^/|^p\d+$|^\w{3,}ed\b| (?:to|from|by|in|of|with|at|for|on|as)$"
    r"|^(?:is|was|has|had|knows|knew|owns|sells|sold|buys|bought|met|meets|made|paid|gave|"
    r"holds|held|found|stole|wrote|visits|employs|funds|likes|loves)\b",
    re.IGNORECASE,
)


class Layout(NamedTuple):
    """A table of triples, with the role of each column."""

    table: Table
    columns: dict[str, int]
    """The place of each role that the table has: subject, predicate, object, date and so on."""

    @property
    def is_edge_list(self) -> bool:
        """Whether it is headed as Gephi's edges are, and so may refer to nodes by their ids."""
        return self.table.keys[self.columns["subject"]] in headings.TIE_STARTS


def find_layout(grid: Grid) -> Layout | None:
    """Return the table and its columns' roles, if it holds triples."""
    for index, keys in grid.top():
        if columns := _named_ends(keys):
            layout = Layout(grid.under(index), columns)
            # `from` and `to` also head periods.
            is_from = keys[columns["subject"]] == "from"
            if is_from and are_dates(layout.table.column(columns["subject"])):
                return None
            _add_extras(layout)
            return layout
    return _without_header(grid)


def missing_role(grid: Grid) -> str | None:
    """Return the one column that a table lacks, if it is otherwise headed as triples."""
    for _, keys in grid.top():
        absent = [role for role in CORE if role not in keys]
        if len(absent) == 1:
            return absent[0]
    return None


def _named_ends(keys: Sequence[str]) -> dict[str, int] | None:
    predicate = headings.first_column(keys, headings.PREDICATE)
    for subject, target in headings.ENDS:
        if subject in keys and target in keys:
            columns = {"subject": keys.index(subject), "object": keys.index(target)}
            # After the predicate, a source is the work cited, and the subject is missing.
            if (subject, target) == ("source", "object") and (predicate or 0) < keys.index(subject):
                continue
            if predicate is not None:
                return {**columns, "predicate": predicate}
            if (subject, target) in (("source", "target"), ("startid", "endid")):
                return columns
            # With an object or a price, From and To head a ledger, which needs a mapping.
            if subject in headings.TIE_STARTS and {*keys} <= {subject, target, *OF_A_TIE}:
                return columns
    return None


def _add_extras(layout: Layout) -> None:
    table, columns = layout
    if (index := _direction(table)) is not None:
        columns["direction"] = index
    if layout.is_edge_list and columns.get("predicate") == columns.get("direction"):
        columns.pop("predicate", None)
    free = [key if index not in columns.values() else "" for index, key in enumerate(table.keys)]
    if "predicate" not in columns:
        for name in (name for name in headings.TIE_NAMES if name in free):
            words = {word.casefold() for word in table.column(free.index(name))}
            if words - WAYS:
                columns["predicate"] = free.index(name)
                break
    for role, names in headings.EXTRAS.items():
        if (index := headings.first_column(free, names)) is not None:
            columns[role] = index
    priced = (n for n, key in enumerate(free) if key and _is_of_prices(table, n))
    if (index := next((n for n in priced if n not in columns.values()), None)) is not None:
        columns["price"] = index
    else:
        columns.pop("currency", None)
    if "quote" not in columns and layout.is_edge_list and "description" in free:
        columns["quote"] = free.index("description")
    if "weight" not in columns and layout.is_edge_list:
        index = headings.first_column(free, headings.TIE_WEIGHTS)
        if index is not None and are_numbers(table.column(index)):
            columns["weight"] = index
    index = headings.first_column(free, spells.HEADINGS)
    if "date" not in columns and index is not None:
        spells.unroll(table, index)
        columns |= {"spells": index, "date": len(free), "until": len(free) + 1}
    if "stance" not in columns:
        # Whatever its heading, a column of stances must not be passed over.
        for index in range(len(free)):
            if index == columns.get("citation") or index not in columns.values():
                words = set(table.column(index)) - {"", *NOTHING}
                if words and 2 * sum(map(is_stance, words)) >= len(words):
                    columns["stance"] = index
        if "citation" in columns and columns["citation"] == columns.get("stance"):
            del columns["citation"]


def _is_of_prices(table: Table, index: int) -> bool:
    heading = table.headings[index]
    is_paid = money.is_named_as_money(heading) and not money.NOT_PAID.search(heading.lower())
    return is_paid and are_numbers(table.column(index), heading)


def _direction(table: Table) -> int | None:
    """Return the column that says which ties are undirected."""
    for index, key in enumerate(table.keys):
        if key in headings.DIRECTIONS:
            words = {word.casefold() for word in table.column(index)}
            if words - {""} and (words <= WAYS or key.endswith("directed")):
                return index
    return None


def _without_header(grid: Grid) -> Layout | None:
    """Return the layout of three full columns with predicates in the middle, if there is one."""
    top = Grid(grid.rows[:SAMPLE_ROWS])
    widest = max(len(cells) for _, cells in top.rows)
    sample = [list(map(clean, cells)) for _, cells in top.headed([""] * widest).rows]
    sample = [cells for cells in sample if sum(map(bool, cells)) >= 3]
    filled = Counter(index for cells in sample for index, cell in enumerate(cells) if cell)
    full = sorted(index for index in filled if filled[index] > len(sample) / 2)
    is_sparse = 3 * len(sample) < min(len(grid.rows) - 5, SAMPLE_ROWS)
    if len(full) < 3 or missing_role(grid) or is_sparse:
        return None
    columns = dict(zip(CORE, full, strict=False))
    fourth = full[2] + 1
    if are_dates(cell for cells in sample for cell in cells[fourth : fourth + 1]):
        columns["date"] = fourth
    triples = [[cells[index] for index in full[:3]] for cells in sample if len(cells) > full[2]]
    if not _are_triples(triples):
        return None
    # With more columns it could be any table, so its predicates must plainly be verbs.
    verbs = [bool(VERBAL.search(predicate)) for _, predicate, _ in triples]
    is_plain = len(full) <= 6 and verbs[0] and 2 * sum(verbs) > len(verbs)
    if set(full) - set(columns.values()) and not is_plain:
        return None
    layout = Layout(grid.headed([""] * (max(*full, *columns.values()) + 1)), columns)
    _add_extras(layout)
    return layout


def _are_triples(rows: Sequence[Sequence[str]]) -> bool:
    predicates = Counter(row[1] for row in rows)
    verbal = sum(count for word, count in predicates.items() if _could_be_predicate(word))
    if 2 * verbal <= len(rows):
        return False
    # Where the middle column names those in the others, it holds no predicates.
    ends = {end for subject, _, target in rows for end in (subject, target)}
    naming = sum(n for word, n in predicates.items() if word in ends and not VERBAL.search(word))
    if 2 * naming > len(rows):
        return False
    (subject, predicate, target), *rest = rows
    if predicates[predicate] > 1:
        return True
    # The first row's middle word stands alone, so that row may be headings.
    familiar = sum(heading_key(cell) in headings.COMMON_HEADINGS for cell in rows[0])
    stands_out = (
        not _could_be_predicate(predicate)
        or (subject.islower() and target.islower() and not any(row[0].islower() for row in rest))
        or (not any(map(str.isdigit, target)) and all(row[2][:1].isdigit() for row in rest))
    )
    return familiar < 2 and not (stands_out and rest)


def _could_be_predicate(word: str) -> bool:
    if not any(map(str.isalpha, word)) or word[0].isdigit() or "@" in word:
        return False
    return not word[0].isupper() or bool(VERBAL.search(word))
