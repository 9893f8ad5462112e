"""Lists of ties, each with the tables of nodes that name its ends."""

from collections.abc import Callable, Sequence

from findspot.errors import BadFile
from findspot.loaders.inputs import Sheet
from findspot.loaders.layouts.nodes import Nodes, find_nodes
from findspot.loaders.layouts.offshore import NODE
from findspot.loaders.layouts.roles import Layout
from findspot.loaders.layouts.triples import identified, read_triples
from findspot.loaders.tables.headings import id_space
from findspot.loaders.text import quoted
from findspot.record.keys import Mention

ENDS = ("subject", "object")


def read_networks(ties: Sequence[tuple[Sheet, Layout]], others: Sequence[Sheet]) -> None:
    """Read each list of ties, and those of the other tables that hold its nodes."""
    tables: dict[Sheet, Nodes] = {}
    for sheet in others:
        with sheet.file.failing():
            if (ties or sheet.grid.sheet == "nodes") and (table := find_nodes(sheet.grid)):
                tables[sheet] = Nodes(table)
    paired = {sheet for sheet in tables if sheet.grid.sheet == "nodes" or tables[sheet].is_marked}
    for sheet, layout in ties:
        with sheet.file.failing():
            _part_ends(layout)
            sides = [_marked(sheet, layout, role, tables) for role in ENDS]
            if not all(sides):
                sides = [_by_uri(layout, tables) or _nearest(sheet, layout, tables)] * 2
            paired.update(*sides)
            subject_of, object_of = (
                _naming(sheet, _ends(layout, role), [tables[other] for other in side])
                for role, side in zip(ENDS, sides, strict=True)
            )
            read_triples(layout, sheet.file.reading, subject_of, object_of)
    for sheet in filter(paired.__contains__, tables):
        with sheet.file.failing():
            tables[sheet].read(sheet.file.reading)
        sheet.is_read = True


def _part_ends(ties: Layout) -> None:
    """Make a row for each of the ends that Kumu's tables list in one cell, as in "Lenz|Orn"."""
    table, at = ties.table, ties.columns["object"]
    if table.keys[at] == "to":
        table.rows = [
            (locator, [*cells[:at], end, *cells[at + 1 :]])
            for locator, cells in table.rows
            for end in cells[at].split("|")
        ]


def _ends(ties: Layout, *roles: str) -> set[str]:
    return {end for role in roles for end in ties.table.column(ties.columns[role])} - {""}


def _naming(sheet: Sheet, ends: set[str], tables: Sequence[Nodes]) -> Callable[[str], Mention]:
    known = {id: mention for nodes in tables for id, mention in nodes.mentions.items()}
    if tables and (absent := ends - known.keys()):
        note = f"Ends that are not among its nodes, such as {quoted(min(absent))}, go by their ids."
        sheet.file.reading.notes.append(note)
    known |= {id: identified(id, id, id) for id in ends - known.keys() if _is_uri(id)}
    return lambda id: known.get(id) or Mention.named(id)


def _is_uri(id: str) -> bool:
    return id.startswith(NODE.format(""))


def _by_uri(ties: Layout, tables: dict[Sheet, Nodes]) -> list[Sheet]:
    """Return every table with some of the ends, if those mean the same in any file."""
    ends = _ends(ties, *ENDS)
    return [own for own in tables if all(map(_is_uri, ends)) and ends & tables[own].mentions.keys()]


def _marked(sheet: Sheet, ties: Layout, role: str, tables: dict[Sheet, Nodes]) -> list[Sheet]:
    """Return the tables for one end of ties headed for Neo4j, which has one for each label."""
    column = ties.columns[role]
    marked = [
        other
        for other, nodes in tables.items()
        if nodes.is_marked and nodes.id_space == id_space(ties.table.headings[column])
    ]
    near = [other for other in marked if other.file.path.parent == sheet.file.path.parent] or marked
    ids = [id for other in near for id in tables[other].mentions]
    is_headed_so = ties.table.keys[column] in ("startid", "endid")
    return near if is_headed_so and len(ids) == len({*ids}) else []


def _nearest(sheet: Sheet, ties: Layout, tables: dict[Sheet, Nodes]) -> list[Sheet]:
    """Return the table of nodes that the ties refer to: the nearest that has most of their ends."""
    ends, path = _ends(ties, *ENDS), sheet.file.path

    def nearness(other: Sheet) -> tuple[bool, bool, bool]:
        stem = path.stem.lower().replace("edge", "node").replace("link", "node")
        near = other.file.path
        return near == path, near.parent == path.parent, near.stem.lower() == stem

    fitting = [
        other
        for other, nodes in tables.items()
        # A graph file's nodes are its own.
        if (other.file is sheet.file or other.grid.sheet != "nodes")
        and 2 * len(ends & nodes.mentions.keys()) > len(ends)
    ]
    best = max(map(nearness, fitting), default=None)
    nearest = [other for other in fitting if nearness(other) == best]
    if len(nearest) > 1:
        choices = " and ".join(other.grid.sheet or other.file.path.name for other in nearest)
        raise BadFile(f"{choices} could each hold its nodes. Load one pair.")
    are_ids = "startid" in ties.table.keys or all(end.removeprefix("n").isdigit() for end in ends)
    if ends and are_ids and not nearest:
        sheet.file.reading.notes.append(
            "Its ends look like ids. If a table of nodes names them, load the two together."
        )
    return nearest
