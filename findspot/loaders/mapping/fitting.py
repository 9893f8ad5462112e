"""A mapping's column names, found among a table's headings."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from findspot.errors import BadFile
from findspot.loaders.formats import delimited
from findspot.loaders.mapping.rules import COLUMN, TableRules, Template, hint
from findspot.loaders.tables.dittos import DASHES
from findspot.loaders.tables.headings import PREDICATE
from findspot.loaders.tables.table import Grid, Table
from findspot.loaders.text import clean, heading_key, quoted
from findspot.record.claim import TYPE
from findspot.record.source import Reading
from findspot.util.limits import file_bytes

Group = int | None
"""The number of a column in a numbered group, as in `buyer_2`."""


class MissingColumns(BadFile):
    """A table lacks columns that the mapping names."""

    def __init__(self, message: str, missing: int = 1) -> None:
        super().__init__(message)
        self.missing = missing


class Columns:
    """The text that each template makes of each row of one table."""

    def __init__(self, table: Table, rules: TableRules) -> None:
        self.table = table
        names = {name for template in rules.templates() for name in template.columns}
        self._places = {name: _places(name, table.headings) for name in names}
        self.used = {index for places in self._places.values() for index in places.values()}
        self._cells = {index: self._column(index, rules) for index in self.used}
        self._texts: dict[tuple[Template, Group], list[str]] = {}
        self.gaps: dict[int, dict[str, None]] = {}
        """For each row, why templates that had some of their cells gave nothing."""

    def indices(self, template: Template) -> list[int]:
        return [index for name in template.columns for index in self._places[name].values()]

    def groups(self, *templates: Template | None) -> Sequence[Group]:
        names = [name for template in templates if template for name in template.columns]
        return sorted({n for name in names for n in self._places[name] if n is not None}) or [None]

    def texts(self, template: Template, group: Group) -> list[str]:
        if (template, group) not in self._texts:
            self._texts[template, group] = self._fill(template, group)
        return self._texts[template, group]

    def all_texts(self, template: Template) -> list[str]:
        columns = (dict.fromkeys(self.texts(template, group)) for group in self.groups(template))
        return [part for text in chain(*columns) for part in parts(template, text)]

    def _column(self, index: int, rules: TableRules) -> list[str]:
        missing: set[str] = set()
        for name, words in rules.missing.items():
            if not name or index in _places(name, self.table.headings).values():
                missing.update(words)
        return self.table.column(index, DASHES | missing)

    def _cells_of(self, name: str, group: Group) -> list[str]:
        index = self._places[name].get(None, self._places[name].get(group))
        return [""] * len(self.table.rows) if index is None else self._cells[index]

    def _fill(self, template: Template, group: Group) -> list[str]:
        texts, gaps = [""] * len(self.table.rows), {}
        for choice in template.choices:
            names, pattern = COLUMN.findall(choice), COLUMN.sub("{}", choice)
            if not names:
                return [text or choice for text in texts]
            columns = [self._cells_of(name, group) for name in names]
            for row, cells in enumerate(zip(*columns, strict=True)):
                if all(cells):
                    texts[row] = texts[row] or pattern.format(*cells)
                elif any(cells):
                    empty = quoted(names[cells.index("")])
                    gaps[row] = f"{empty} is empty, so {template.place} is left out."
        for row, reason in gaps.items():
            if not texts[row]:
                self.gaps.setdefault(row, {})[reason] = None
        return texts


def parts(template: Template, text: str) -> list[str]:
    """Return a cell's values in their places, so that two cells can be read side by side."""
    return list(map(clean, text.split(template.split))) if template.split else [text]


def fit(rules: TableRules, grid: Grid, folder: Path) -> Columns:
    """Return the columns under the first row that has all the mapping's, or its `headings`."""
    wanted = {name: template for template in rules.templates() for name in template.columns}
    wanted |= {name: Template((), place="`missing`") for name in rules.missing if name}

    def absent(headings: Sequence[str]) -> list[str]:
        return [name for name in wanted if not _places(name, headings)]

    candidates = (index for index, _ in grid.top())
    usual = grid.likely_header()
    best = min(candidates, key=lambda n: (len(absent(_headings(grid, n))), n != usual))
    table = grid.under(best)
    if rules.headings and absent(table.headings):
        table = _headed(grid, rules.headings, folder)
    _check_braces(rules, table.headings)
    if missing := absent(table.headings):
        name, more = missing[0], ", ".join(map(quoted, missing[1:6]))
        raise MissingColumns(
            f"It has no column {quoted(name)}, which {wanted[name].place} names. "
            f"{hint(name, table.headings)}{f' It also lacks {more}.' if more else ''}",
            len(missing),
        )
    for name in wanted:
        if table.headings.count(name) > 1:
            raise BadFile(f"Two columns are headed {quoted(name)}. Rename one of them.")
    return Columns(table, rules)


def _headings(grid: Grid, index: int) -> list[str]:
    return Grid(grid.rows[index : index + 1]).under(0).headings


def _headed(grid: Grid, headings: str | Sequence[str], folder: Path) -> Table:
    if isinstance(headings, str):
        try:
            data = file_bytes(folder / headings)
        except OSError as error:
            cause = f"Cannot read its headings from {folder / headings}: {error.strerror}."
            raise MissingColumns(cause) from error
        rows = delimited.parse(data, Reading(headings, "", None, []))[0].rows
        headings = rows[0][1] if rows else []
    ((width, _),) = Counter(len(cells) for _, cells in grid.rows).most_common(1)
    # A workbook does not store empty columns at the end of a sheet.
    if width < len(headings) and not grid.sheet:
        raise MissingColumns(
            f"It has {width} columns, and the mapping has {len(headings)} headings."
        )
    return grid.headed(headings)


def _check_braces(rules: TableRules, headings: Sequence[str]) -> None:
    """Refuse fixed words that are also a heading, as they nearly always lack their braces."""
    # An artist's type may well be "Artist" beside a column of artists.
    types = (entity.type for entity in rules.entities.values())
    free = [claim.predicate for claim in rules.claims]
    free += (kind for kind in types if kind and TYPE not in kind.choices[0].lower())
    for template in rules.templates():
        word = template.choices[0]
        is_meant = template in free and heading_key(word) not in PREDICATE
        if not (template.columns or is_meant) and _places(word, headings):
            raise BadFile(
                f"{template.place} is the fixed text {quoted(word)}. "
                f'For the column, write "{{{word}}}".'
            )


def _places(name: str, headings: Sequence[str]) -> dict[Group, int]:
    """Return where a column is. A `#` that is in no heading stands for the numbers of a group."""
    if name in headings:
        return {None: headings.index(name)}
    key, keys = heading_key(name), list(map(heading_key, headings))
    if key in keys:
        return {None: keys.index(key)}
    numbered = re.compile(r"(\d+)".join(map(re.escape, key.split("#", 1))))
    return {int(found[1]): n for n, each in enumerate(keys) if (found := numbered.fullmatch(each))}
