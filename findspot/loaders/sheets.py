"""What each table of a load is: mapped, an export, mail, triples, or the nodes of some ties."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from findspot.errors import FindspotError
from findspot.loaders.exported import find_export, read_export
from findspot.loaders.layout import Layout, find_layout, missing_role
from findspot.loaders.mail.tables import find_mail, read_mail_table
from findspot.loaders.mapping.file import Mapping
from findspot.loaders.mapping.fitting import Misfit, fit
from findspot.loaders.mapping.proposal import propose
from findspot.loaders.mapping.rows import read_mapped
from findspot.loaders.nodes import Nodes
from findspot.loaders.prose import find_prose, read_prose
from findspot.loaders.table import Grid
from findspot.loaders.text import quoted
from findspot.loaders.triples import read_triples
from findspot.record.dates import DateOrder
from findspot.record.keys import Mention
from findspot.record.source import Reading, Rejected


class MappingNeeded(FindspotError):
    """A table is not triples, and no mapping says what its columns mean."""


@dataclass(eq=False)
class Sheet:
    path: Path
    reading: Reading
    grid: Grid
    is_read: bool = False
    misfit: Misfit | None = None


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except FindspotError as error:
        raise type(error)(f"Cannot load {path}. {error}") from error


def read_sheets(
    sheets: Sequence[Sheet],
    mapping: Mapping | None,
    order: DateOrder | None,
    text_column: str | None,
    proposals: Path | None,
) -> None:
    if mapping:
        _read_mapped(sheets, mapping, order)
    if text_column and not _read_prose(_unread(sheets), text_column):
        raise FindspotError(f"No table here has a column headed {quoted(text_column)}.")
    ties = []
    for sheet in _unread(sheets):
        with blaming(sheet.path):
            if table := find_export(sheet.grid):
                read_export(table, sheet.reading, order)
            elif table := find_mail(sheet.grid):
                read_mail_table(table, sheet.reading, order)
            elif not (layout := find_layout(sheet.grid)):
                continue
            elif layout.is_edge_list:
                ties.append((sheet, layout))
            else:
                read_triples(layout, sheet.reading, order)
        sheet.is_read = True
    _read_networks(ties, _unread(sheets), order)
    _read_prose([sheet for sheet in _unread(sheets) if not sheet.misfit], None)
    for sheet in _unread(sheets):
        _account_for(sheet, sheets, order, proposals)


def _unread(sheets: Sequence[Sheet]) -> list[Sheet]:
    return [sheet for sheet in sheets if not sheet.is_read]


def _read_prose(sheets: Sequence[Sheet], heading: str | None) -> bool:
    for sheet in sheets:
        if found := find_prose(sheet.grid, heading):
            read_prose(*found, sheet.reading)
            sheet.is_read = True
    return any(sheet.is_read for sheet in sheets)


def _read_mapped(sheets: Sequence[Sheet], mapping: Mapping, order: DateOrder | None) -> None:
    for sheet in sheets:
        if rules := mapping.for_sheet(sheet.grid.sheet or sheet.path.stem):
            with blaming(sheet.path):
                try:
                    columns = fit(rules, sheet.grid, sheet.path.parent)
                except Misfit as misfit:
                    sheet.misfit = misfit
                    if mapping.sheets:
                        raise
                else:
                    read_mapped(rules, columns, sheet.reading, order)
                    sheet.is_read = True
    if any(sheet.is_read for sheet in sheets) and not mapping.sheets:
        return
    mapping.check_sheets([sheet.grid.sheet or sheet.path.stem for sheet in sheets])
    if misfits := [(sheet.misfit, sheet.path) for sheet in sheets if sheet.misfit]:
        closest, path = min(misfits, key=lambda pair: pair[0].missing)
        raise FindspotError(f"Cannot load {path}. {closest}")
    if not sheets:
        raise FindspotError("A mapping is for tables, and none of these files holds one.")


def _read_networks(
    ties: Sequence[tuple[Sheet, Layout]], others: Sequence[Sheet], order: DateOrder | None
) -> None:
    tables = {
        sheet: nodes
        for sheet in others
        if (ties or sheet.grid.sheet == "nodes") and (nodes := Nodes.find(sheet.grid))
    }
    paired = {sheet for sheet in tables if sheet.grid.sheet == "nodes"}
    for sheet, layout in ties:
        partner = _partner(sheet, layout, tables)
        if partner:
            paired.add(partner)
        with blaming(sheet.path):
            mention = tables[partner].mention if partner else Mention.named
            read_triples(layout, sheet.reading, order, mention)
    for sheet in filter(paired.__contains__, tables):
        with blaming(sheet.path):
            tables[sheet].read(sheet.reading, order)
        sheet.is_read = True


def _partner(sheet: Sheet, ties: Layout, tables: dict[Sheet, Nodes]) -> Sheet | None:
    """The table of nodes that the ties refer to: the nearest that has most of their ends."""
    ends = {end for role in ("subject", "object") for end in ties.table.column(ties.columns[role])}
    ends.discard("")

    def nearness(other: Sheet) -> tuple[bool, bool, bool]:
        stem = sheet.path.stem.lower().replace("edge", "node").replace("link", "node")
        in_folder = other.path.parent == sheet.path.parent
        return other.path == sheet.path, in_folder, other.path.stem.lower() == stem

    fitting = [
        other
        for other, nodes in tables.items()
        if 2 * len(ends & nodes.mentions.keys()) > len(ends)
        # A graph file's nodes are its own.
        and (other.path == sheet.path or other.grid.sheet != "nodes")
    ]
    nearest = [other for other in fitting if nearness(other) == max(map(nearness, fitting))]
    if len(nearest) > 1:
        choices = " and ".join(other.grid.sheet or other.path.name for other in nearest)
        raise FindspotError(f"{choices} could each hold the nodes of {sheet.path}. Load one pair.")
    if not nearest and ends and all(end.removeprefix("n").isdigit() for end in ends):
        sheet.reading.notes.append(
            "Its ends look like ids. If a table of nodes names them, load the two together."
        )
    return nearest[0] if nearest else None


def _account_for(
    sheet: Sheet, sheets: Sequence[Sheet], order: DateOrder | None, proposals: Path | None
) -> None:
    """A sheet beside others that loaded is listed, but a whole file stops the load."""
    own = [other for other in sheets if other.reading is sheet.reading]
    if any(other.is_read for other in own):
        reason = sheet.misfit or "It is not triples, and no mapping describes it."
        place = f"sheet {quoted(sheet.grid.sheet)}, all {len(sheet.grid.rows):,} rows"
        sheet.reading.rejected.append(Rejected(place, str(reason)))
        return
    with blaming(sheet.path):
        if sheet.misfit:
            raise sheet.misfit
        if all(len(cells) < 2 for other in own for _, cells in other.grid.rows):
            raise FindspotError(
                "It has one column, and triples need three, with commas, semicolons or tabs "
                "between them. A list of names needs a mapping."
            )
        role = missing_role(sheet.grid)
        cause = f"It has no “{role}” column" if role else "It is not a table of triples"
        advice = propose(sheet.path, [other.grid for other in own], order, proposals)
        raise MappingNeeded(
            f"{cause}, so it needs a mapping that says what its columns mean. "
            f"Nothing was loaded.\n{advice}"
        )
