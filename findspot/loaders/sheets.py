"""What each table of a load is: mapped, an export, mail, triples, or the nodes of some ties."""

import re
from collections.abc import Sequence
from dataclasses import replace

from findspot.errors import BadFile
from findspot.loaders.formats.delimited import are_headings
from findspot.loaders.inputs import Input, MappingNeeded, Sheet, unread
from findspot.loaders.layouts.adjacency import as_ties
from findspot.loaders.layouts.catalogue import find_catalogue, read_catalogue
from findspot.loaders.layouts.exported import find_export, read_export
from findspot.loaders.layouts.mail import find_mail, read_mail_table
from findspot.loaders.layouts.networks import read_networks
from findspot.loaders.layouts.offshore import as_network
from findspot.loaders.layouts.prose import find_prose, read_prose
from findspot.loaders.layouts.roles import find_layout, missing_role
from findspot.loaders.layouts.triples import read_triples
from findspot.loaders.mapping.letters import read_letters
from findspot.loaders.text import quoted
from findspot.record.source import LoadOptions, Rejected


def read_sheets(files: Sequence[Input], given: LoadOptions) -> None:
    """Give each file its claims, or its error."""
    if given.mapping or any(file.reading.options.mapping for file in files):
        # Only a mapping needs pydantic, which is slow to import.
        from findspot.loaders.mapping.sheets import apply_mappings

        apply_mappings(given.mapping, files)
    _read_named_prose(files, given.text_column)
    ties = []
    for sheet in unread(files):
        reading = sheet.file.reading
        with sheet.file.failing():
            offshore = as_network(sheet.grid, sheet.file.path.name, reading)
            sheet.grid = offshore or as_ties(sheet.grid, reading) or sheet.grid
            if table := find_export(sheet.grid):
                read_export(table, reading)
            elif table := find_mail(sheet.grid):
                read_mail_table(table, reading)
            elif not (layout := find_layout(sheet.grid)):
                continue
            elif layout.is_edge_list:
                ties.append((sheet, layout))
            else:
                read_triples(layout, reading)
        sheet.is_read = True
    read_networks(ties, unread(files))
    for sheet in unread(files):
        if not _read_prose(sheet, None) and (table := find_catalogue(sheet.grid)):
            sheet.is_read = True
            with sheet.file.failing():
                read_catalogue(table, sheet.file.reading)
    read_letters(files)
    for file in files:
        with file.failing():
            _account_for(file)


def lend_headings(files: Sequence[Input]) -> list[Input]:
    """Put each file of headings, such as `sales-header.csv`, over its rows. Return those files."""
    lenders = []
    for file in files:
        stem, found = re.subn(r"(?i)[\W_]*head(?:er|ing)s?.*", "", file.path.stem)
        if not (found and stem and [len(own.grid.rows) for own in file.sheets] == [1]):
            continue
        [(_, headings)] = file.sheets[0].grid.rows
        for other in files:
            is_near = other.path.parent == file.path.parent and other.path.stem.startswith(stem)
            for sheet in other.sheets if is_near and other is not file else ():
                first = sheet.grid.rows[0][1]
                if len(first) == len(headings) and first != headings:
                    sheet.grid = replace(
                        sheet.grid, rows=[("the headings", headings), *sheet.grid.rows]
                    )
                    other.reading.notes.append(f"Its headings are those of {file.path.name}.")
                    lenders.append(file)
    return lenders


def _read_named_prose(files: Sequence[Input], given: str | None) -> None:
    is_found = False
    for file in files:
        if not (heading := file.reading.options.text_column):
            continue
        if [sheet for sheet in unread([file]) if _read_prose(sheet, heading)]:
            is_found = True
        elif not given and unread([file]):
            file.error = BadFile(
                f"It was last loaded with {quoted(heading)} as its text, and has no such column "
                "now. Set another `text_column=…`."
            )
        else:
            file.reading.options = file.reading.options._replace(text_column=None)
    if given and not is_found and not any(file.has_lost_tables for file in files):
        raise BadFile(f"No table here has a column headed {quoted(given)}.")


def _read_prose(sheet: Sheet, heading: str | None) -> bool:
    with sheet.file.failing():
        if found := find_prose(sheet.grid, heading):
            sheet.is_read = True
            read_prose(*found, sheet.file.reading)
    return sheet.is_read


def _account_for(file: Input) -> None:
    """List the sheets that nothing read, or raise an error if those are the whole file."""
    if not (sheets := unread([file])):
        return
    if len(sheets) < len(file.sheets):
        for sheet in sheets:
            reason = sheet.misfit or "It is not triples, and no mapping describes it."
            place = f"sheet {quoted(sheet.grid.sheet)}, all {len(sheet.grid.rows):,} rows"
            file.reading.rejected.append(Rejected(place, str(reason)))
        return
    grids = [sheet.grid for sheet in sheets]
    if all(are_headings(g.rows[-1][1]) and g.likely_header() == len(g.rows) - 1 for g in grids):
        return
    if sheets[0].misfit:
        raise sheets[0].misfit
    if all(len(cells) < 2 for grid in grids for _, cells in grid.rows):
        raise BadFile(
            "It has one column, and triples need three. If something other than a comma, "
            "semicolon, tab or bar parts them, set `delimiter=…`. A list of names needs a mapping."
        )
    if all(len(grid.rows) < 2 for grid in grids):
        raise BadFile("It has no rows under its first, and that row is not a triple.")
    role = missing_role(grids[0])
    cause = f"It has no “{role}” column" if role else "It is not a table of triples"
    raise MappingNeeded(f"{cause}, so it needs a mapping that says what its columns mean.")
