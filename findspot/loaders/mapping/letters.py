"""A list of letters, with any list of its correspondents, as Palladio's users keep them."""

import re
from collections.abc import Sequence

from findspot.loaders.inputs import Input, unread

WRITER = re.compile(r"(?:letter)?(?:author|sender|writer)(?:name)?")
READER = re.compile(r"(?:letter)?(?:recipient|addressee)(?:name)?")


def read_letters(files: Sequence[Input]) -> None:
    """Read those files as their proposed mappings would, since the headings leave no doubt."""
    alone = [sheet for sheet in unread(files) if not sheet.file.sheets[1:]]
    names: set[str] = set()
    for sheet in alone:
        if sheet.grid.find(lambda keys: all(any(map(x.fullmatch, keys)) for x in (WRITER, READER))):
            _as_proposed(sheet.file, "letters")
            claims = sheet.file.reading.claims
            names.update(end.name for claim in claims for end in claim.ends)
    for sheet in (own for own in alone if names and not own.is_read):
        if 2 * len(names.intersection(cells[0] for _, cells in sheet.grid.rows)) > len(names):
            _as_proposed(sheet.file, "correspondents")


def _as_proposed(file: Input, what: str) -> None:
    # Only a mapping needs pydantic, which is slow to import.
    from findspot.loaders.mapping.guesses import guess
    from findspot.loaders.mapping.plan import MappableTable
    from findspot.loaders.mapping.proposal import mapping_of
    from findspot.loaders.mapping.sheets import apply_own

    table, options = MappableTable(file.sheets[0].grid), file.reading.options
    plan = guess(table)
    if any(link.predicate != "wrote to" for link in plan.links) and what == "letters":
        return
    file.reading.options = options._replace(mapping=mapping_of([(table, plan)], is_alone=True))
    with file.failing():
        apply_own(file)
    file.reading.options = options
    file.reading.notes.append(f"It was read as a list of {what}. A mapping can say more.")
