"""A table of objects and their pictures."""

import re
from collections import Counter

from findspot.loaders.layouts.triples import identified
from findspot.loaders.pictures import is_picture_column, looks_like_a_picture
from findspot.loaders.tables.dittos import DASHES
from findspot.loaders.tables.headings import attribute_name, first_column
from findspot.loaders.tables.object_headings import PARTIES
from findspot.loaders.tables.table import Grid, Table
from findspot.loaders.text import quoted
from findspot.record.claim import NAME, TYPE, Claim
from findspot.record.documents import object_key
from findspot.record.keys import Mention, fold
from findspot.record.kinds import OBJECT
from findspot.record.source import Reading

# Many objects share a title, so only a name joins a row to what other files say.
NAMES = ("name", "entity", "object", "objectname", "label")
TITLES = ("title", "objecttitle")
LINKED = re.compile(
    r"findspot|(?:find|production)?place|site|country|culture|maker|artist|painter|creator|"
    r"workshop|dealer|collector|owner|museum|gallery|collection"
)


def find_catalogue(grid: Grid) -> Table | None:
    """Return the table, if it has a column of pictures and none for the sides of a dealing."""
    table = grid.find(lambda keys: any(map(is_picture_column, keys)))
    if not table or any(re.search(PARTIES, key) for key in table.keys):
        return None
    columns = (table.column(at) for at, key in enumerate(table.keys) if is_picture_column(key))
    return table if any(any(map(looks_like_a_picture, own)) for own in columns) else None


def read_catalogue(table: Table, reading: Reading) -> None:
    """Add each row's object, with links to those whom it plainly names, and its other cells."""
    columns = [table.column(index, DASHES) for index in range(len(table.headings))]
    named, titled = first_column(table.keys, NAMES), first_column(table.keys, TITLES)
    pictured = next(at for at, key in enumerate(table.keys) if is_picture_column(key))
    table.report(reading, range(len(columns)))
    ids, names, titles = (
        [""] * len(table.rows) if at is None else columns[at]
        for at in (table.id_column(), named, titled)
    )
    bearers = Counter(name for name, _ in {*zip(map(fold, names), ids, strict=True)} if name)
    # Where two ids share a name, the column only describes, and even a rare word names no one.
    are_names = max(bearers.values(), default=1) == 1
    # A table of names and photographs may be one of people.
    is_of_objects = titled is not None or any(key.startswith("object") for key in table.keys)
    twins, said = Counter[str](), set[Claim]()
    for row, (locator, _) in enumerate(table.rows):
        cells = {at: column[row] for at, column in enumerate(columns) if column[row]}
        id, name = ids[row], names[row]
        if name:
            own = Mention.named(name) if are_names else identified(id, name, name)
        elif id and not (titles[row] or id.isdigit()):
            own = Mention.named(id)
        else:
            key = object_key([(table.headings[at], cell) for at, cell in cells.items()], twins)
            own = Mention(key, titles[row] or cells.get(pictured) or f"{reading.title}, {locator}")
        claims = [Claim(own, NAME, value=own.name)]
        claims += [Claim(own, TYPE, value=OBJECT)] * is_of_objects
        for at in cells.keys() - {named if name else titled}:
            predicate = attribute_name(table.headings[at])
            if LINKED.fullmatch(table.keys[at]):
                claims.append(Claim(own, f"has {predicate.lower()}", Mention.named(cells[at])))
            else:
                claims.append(Claim(own, predicate, value=cells[at]))
        # Each of an object's pictures may have a row of its own.
        reading.claims += (claim._replace(locator=locator) for claim in claims if claim not in said)
        said.update(claims)
    linked = [quoted(table.headings[at]) for at, x in enumerate(table.keys) if LINKED.fullmatch(x)]
    links = f"{', '.join(linked)} became links" if linked else "No column became a link"
    reading.notes.append(f"It was read as a list with pictures. {links}; a mapping can add more.")
